// What the link shows, kept up to date. The token stays in the fragment, so that a reload works, and is sent only in a header.

import { signal } from "@preact/signals";
import { hasStatus, type LinkView } from "waypost";
import { route } from "../ui/route";
import { connect } from "../ui/server";
import { space } from "../visitor/space";

const REFRESH_MS = 5000;
const TIMEOUT_MS = 10_000;

export interface Point {
  lat: number;
  lon: number;
}

export interface LinkState {
  /** The last answer. It is kept while the server can't be reached, and dropped when the link ends. */
  view?: LinkView | undefined;
  trouble?: "incomplete" | "ended" | "offline";
}

const { token = "" } = route.peek().params;
const isToken = /^[\w.~-]+$/.test(token);

export const api = connect({ space, token: isToken ? token : undefined, timeoutMs: TIMEOUT_MS, retries: { tries: 1 } });
export const link = signal<LinkState>(isToken ? {} : { trouble: "incomplete" });

export function pointOf({ lat, lon }: { lat?: number | null; lon?: number | null } = {}): Point | undefined {
  return typeof lat === "number" && typeof lon === "number" ? { lat, lon } : undefined;
}

let isAsking = false;

async function refresh(): Promise<void> {
  const { view, trouble = "offline" } = link.peek();
  if (isAsking || trouble !== "offline") return;
  isAsking = true;
  try {
    link.value = { view: await api.viewLink() };
  } catch (error) {
    link.value = hasStatus(error, 400, 401, 403) ? { trouble: "ended" } : { view, trouble: "offline" };
  }
  isAsking = false;
}

/** Asks again while the page is in view, until the link ends. */
export function follow(): void {
  const refreshIfSeen = (): unknown => document.hidden || refresh();
  refresh();
  setInterval(refreshIfSeen, REFRESH_MS);
  document.addEventListener("visibilitychange", refreshIfSeen);
  addEventListener("online", refreshIfSeen);
}
