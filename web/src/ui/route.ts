// The route is the address's fragment, `#screen?name=value` or `#name=value`. A fragment reaches no server's log.

import { batch, signal } from "@preact/signals";

export interface Route {
  screen: string;
  params: Record<string, string | undefined>;
}

function read(): Route {
  const [, screen = "", query] = /^#(?:([^?=]*)(?:\?|$))?(.*)$/s.exec(location.hash) ?? [];
  return { screen, params: Object.fromEntries(new URLSearchParams(query)) };
}

/** Names the history's current entry, so that Back can be told from a new visit to the same address. */
function entryId(canGoBack: boolean): number {
  if (!history.state?.entry) history.replaceState({ entry: Math.random(), canGoBack }, "");
  return history.state.entry;
}

export const route = signal(read());
export const entry = signal(entryId(false));

/** By history entry: how far its screen was scrolled when it was left. */
const scrolls = new Map<number, number>();

export const lastScroll = (): number => scrolls.get(entry.peek()) ?? 0;

function follow(canGoBack: boolean): void {
  scrolls.set(entry.peek(), scrollY);
  batch(() => {
    [route.value, entry.value] = [read(), entryId(canGoBack)];
  });
}

// A link to the present address replaces the entry, and fires only `popstate`.
for (const event of ["popstate", "hashchange"]) {
  addEventListener(event, () => history.state?.entry === entry.peek() || follow(true));
}

/** Whether the entry before this one is the page's own. In a tab that a scanned code opened, it is not. */
export const canGoBack = (): boolean => history.state?.canGoBack ?? false;

export function href(screen: string, params: Route["params"] = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => !!entry[1]);
  return given.length > 0 ? `#${screen}?${new URLSearchParams(given)}` : `#${screen}`;
}

export function go(screen: string, params?: Route["params"]): void {
  location.hash = href(screen, params);
}

/** Leaves no entry in the history. */
export function replace(screen: string, params?: Route["params"]): void {
  const couldGoBack = canGoBack();
  history.replaceState(null, "", href(screen, params));
  follow(couldGoBack);
}
