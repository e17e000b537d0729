import { signal } from "@preact/signals";
import { hasStatus, type Site, type Waypost } from "waypost";
import { href, type Route } from "../ui/route";
import { connect, ROOT } from "../ui/server";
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

/** A link into the visitor's app in this space. `base` is the address that visitors use. */
export function appLink(base = ROOT.href, screen = "here", params: Route["params"] = {}): string {
  return base.replace(/\/*$/, "/") + href(screen, { space: session.value?.space, ...params });
}
