import { signal } from "@preact/signals";
import { Client, hasStatus } from "../api/client";
import type { User } from "../api/types";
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

export function api(): Client {
  const { space, token = "" } = session.peek() ?? {};
  return new Client(space, token, () => setSession(undefined));
}

/** For paths that start at `/v1/spaces`. */
export function spacesApi(): Client {
  return new Client(undefined, session.peek()?.token ?? "");
}

export function clusterApi(): Client {
  return new Client(undefined, session.peek()?.token ?? "", undefined, "v1/cluster");
}

export function hasRank(least: Rank): boolean {
  return RANKS.indexOf(session.value?.rank ?? "staff") >= RANKS.indexOf(least);
}

export async function signIn(token: string, space: string): Promise<void> {
  const role = await new Client(space, token).get<User>(["users", "me"]).then(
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

export interface Site {
  public_url?: string;
  map_tiles?: string;
  map_attribution?: string;
}

export const loadSite = (): Promise<Site> => api().get(["site"]);
