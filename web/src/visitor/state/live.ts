// Keeps what the app shows in step with the server.

import { effect, signal } from "@preact/signals";
import { missingFields, switches } from "../interests";
import { addresses, alerts, followAlerts, subscribeToAlerts } from "./alerts";
import { groups, shares } from "./groups";
import { openInbox, recheckPosts, unreadCount } from "./inbox";
import { myPosts, spaceRecord } from "./posts";
import { isResident } from "./resident";
import { api } from "./session";
import { isActiveTab } from "./tabs";
import { ratings, subscriptions } from "./tastes";
import { places, resumeGps, whereabouts } from "./whereabouts";

/** Not all that changes in a room is a notification. */
const REFRESH_MS = 30_000;
/** A burst of notifications causes one refresh. */
const SETTLE_MS = 300;

/** A screen asks again when this changes. */
export const version = signal(0);
let [isPending, isLive] = [false, false];

export function refresh(): void {
  if (isPending) return;
  isPending = true;
  setTimeout(() => {
    isPending = false;
    version.value++;
    for (const each of [alerts, addresses, whereabouts, groups, shares, subscriptions, spaceRecord, myPosts])
      each.reload();
    recheckPosts();
  }, SETTLE_MS);
}

export function goLive(): void {
  for (const each of [addresses, places, whereabouts, groups, shares, subscriptions, ratings, spaceRecord, myPosts])
    each.reload();
  if (isLive) return;
  isLive = true;
  followAlerts();
  resumeGps();
  // If this fails, the next start tries again.
  narrowSubscriptions().catch(() => {});
  openInbox((hasReconnected) => {
    if (hasReconnected) for (const each of [places, ratings]) each.reload();
    refresh();
  });
  setInterval(() => isActiveTab.peek() && refresh(), REFRESH_MS);
  effect(() => void navigator.setAppBadge?.(unreadCount.value).catch(() => {}));
}

async function narrowSubscriptions(): Promise<void> {
  for (const each of await api().listSubscriptions("me").all()) {
    const patch = missingFields(each);
    if (patch) await api().patchSubscription("me", each.id, patch);
  }
}

/** Someone with no interests yet still gets the notes that are left for them. A resident gets only alerts. */
export async function welcome(client = api()): Promise<void> {
  if (isResident.peek()) return subscribeToAlerts(client);
  const { id, ...notes } = switches.notes;
  const existing = await client.listSubscriptions("me").all(1);
  if (existing.length === 0) await client.putSubscription("me", id, notes);
}
