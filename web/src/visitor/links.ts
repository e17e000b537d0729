/** The screens that a printed code or a shared link may open. Each makes a guest of someone who is not signed in. */
export const LINKED_SCREENS = ["enter", "room", "item", "stop", "tour", "alerts"];

/** The fragment of such a link, scanned or pasted. Its host may be another name of this server, and is not used. */
export function linkIn(text: string): string | undefined {
  const [, fragment, screen = ""] = /^https?:\/\/[^#\s]*(#(\w+)\?\S+)$/.exec(text) ?? [];
  return LINKED_SCREENS.includes(screen) ? fragment : undefined;
}
