import { signal } from "@preact/signals";
import { hasStatus, type Site, type Waypost } from "waypost";
import { connect } from "../ui/server";
import { keep, recall } from "../ui/stored";

const RANKS = ["staff", "service", "administrator"] as const;
export type Rank = (typeof RANKS)[number];

export interface Session {
  token: string;
  space: string;
  rank: Rank;
}

/** It lasts as long as the tab, since this token can do far more than a visitor's. */
export const session = signal(recall<Session>("sessionStorage", "console"));

export function setSession(next: Session | undefined): void {
  keep("sessionStorage", "console", next);
  session.value = next;
}

export function api(): Waypost {
  const { space, token } = session.peek() ?? {};
  return connect({ space, token, onUnauthorized: () => setSession(undefined) });
}

/** A space that does not exist may answer 401, which here signs no one out. */
export function apiOf(space: string): Waypost {
  return connect({ space, token: session.peek()?.token });
}

export function hasRank(least: Rank): boolean {
  return RANKS.indexOf(session.value?.rank ?? "staff") >= RANKS.indexOf(least);
}

export async function signIn(token: string, space: string): Promise<void> {
  const role = await connect({ space, token })
    .getUser("me")
    .then(
      (user) => user.role ?? "member",
      (error: unknown) => {
        // The administrator is no user.
        if (hasStatus(error, 400) && error.message.includes("administrator")) return "administrator" as const;
        throw error;
      },
    );
  if (role === "member")
    throw new Error("this is a member's token; the console is for staff, services and the administrator");
  setSession({ token, space, rank: role });
}

export const loadSite = (): Promise<Site> => api().getSite();
