// Who the visitor is. A page holds one session for life, and loads again for another.

import { signal } from "@preact/signals";
import { hasStatus, type User, type Waypost } from "waypost";
import { route } from "../../ui/route";
import { connect } from "../../ui/server";
import { keep, recall } from "../../ui/stored";
import { Mistake } from "../errors";
import { readerLanguage } from "../language";
import { space } from "../space";
import { words } from "../words";
import { forgetTours } from "./saved";

export interface Session {
  token: string;
  user: User;
}

export { space };

const LANGUAGE_TIMEOUT_MS = 3000;
const STORED_AS = `visitor.${space}`;

export const session = signal(recall<Session>("localStorage", STORED_AS));

export function api(): Waypost {
  return connect({ space, token: session.peek()?.token, onUnauthorized: signOut });
}

export function myId(): string | undefined {
  return session.value?.user.id;
}

export function begin(started: Session): void {
  keep("localStorage", STORED_AS, started);
  keep("localStorage", "space", space);
  session.value = started;
}

export function signOut(): void {
  // Another tab may have signed in meanwhile.
  const isStored = recall<Session>("localStorage", STORED_AS)?.token === session.peek()?.token;
  if (isStored)
    for (const name of [STORED_AS, "gps", `alerts.${space}`, `resident.${space}`])
      keep("localStorage", name, undefined);
  if (isStored) forgetTours().finally(() => location.reload());
  else location.reload();
}

/** Gives the session once the server knows which language its items are wanted in. If that fails, the next start tries again. */
export async function inReaderLanguage(current: Session): Promise<Session> {
  if (current.user.language === readerLanguage) return current;
  try {
    const client = connect({ space, token: current.token, timeoutMs: LANGUAGE_TIMEOUT_MS, retries: { tries: 1 } });
    await client.setLanguage("me", { language: readerLanguage });
    return { ...current, user: { ...current.user, language: readerLanguage } };
  } catch {
    return current;
  }
}

/** `undefined` if it is no user's token. */
export async function sessionOf(token: string): Promise<Session | undefined> {
  try {
    return { token, user: await connect({ space, token }).getUser("me") };
  } catch (error) {
    if (hasStatus(error, 400, 401)) return undefined;
    throw error;
  }
}

export async function newGuest(): Promise<Session> {
  try {
    const { id, token } = await connect({ space }).admitGuest({ language: readerLanguage });
    return { token, user: { id, guest: true, role: "member", groups: [], attrs: {}, language: readerLanguage } };
  } catch (error) {
    throw hasStatus(error, 401, 403, 404) ? new Mistake(words.door.noGuests) : error;
  }
}

export async function rename(name: string): Promise<void> {
  const current = session.peek();
  if (!current?.user.guest || !name || name === current.user.name) return;
  begin({ ...current, user: await api().renameGuest("me", { name }) });
}

addEventListener("storage", () => {
  const stored = recall<Session>("localStorage", STORED_AS);
  if (stored?.token === session.peek()?.token) session.value = stored;
  else location.reload();
});

route.subscribe(({ params }) => {
  if (params.space && params.space !== space) location.reload();
});
