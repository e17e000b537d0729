// The alerts that she was sent and that are still in force, and the addresses that they may concern.

import { computed, effect } from "@preact/signals";
import { type AlertInForce, type Item, ifMissing, type Waypost } from "waypost";
import { keep, recall } from "../../ui/stored";
import { ALERTS, isUnder } from "../filters";
import { space } from "../space";
import { hasExpired } from "./posts";
import { api } from "./session";
import { Shared } from "./shared";
import { whereabouts } from "./whereabouts";

const STORED_AS = `alerts.${space}`;
const MARGIN_MS = 300;
/** `setTimeout` can't wait for weeks. */
const LONGEST_WAIT_MS = 3_600_000;

export const isAlert = (item: Item): boolean => item.topics.some((topic) => isUnder(topic, ALERTS));

/** A drill comes after every real alert. */
const urgencyOf = ({ item }: AlertInForce): number =>
  item.drill ? -1 : ["normal", "high", "critical"].indexOf(item.priority ?? "normal");

export const addresses = new Shared(() => api().listAddresses("me").all());

export const alerts = new Shared(async () => {
  const items = (await api().listAlerts("me")).items.sort((one, other) => urgencyOf(other) - urgencyOf(one));
  const withoutAreas = items.map(({ area: _, ...alert }) => alert);
  keep("localStorage", STORED_AS, withoutAreas);
  return items;
});

/**
 * Most urgent first. The server says when an alert has ended, since a phone's clock may be wrong. While the server
 * can't be reached, its last answer stands, less what has expired since.
 */
export const inForce = computed((): AlertInForce[] | undefined => {
  if (!alerts.error) return alerts.value;
  return (alerts.value ?? recall<AlertInForce[]>("localStorage", STORED_AS))?.filter(({ item }) => !hasExpired(item));
});

/** No notification says that an alert has expired, or that she has left its room. */
export function followAlerts(): void {
  const rooms = computed(() => whereabouts.value?.places.join() ?? "");
  rooms.subscribe(alerts.reload);
  effect(() => {
    // An expiry that is already past by this clock is asked about again, at growing intervals.
    const waits = inForce.value?.flatMap(({ item }) =>
      item.expires_at ? Math.abs(Date.parse(item.expires_at) - Date.now()) : [],
    );
    const timer = setTimeout(alerts.reload, Math.min(LONGEST_WAIT_MS, ...(waits ?? [])) + MARGIN_MS);
    return () => clearTimeout(timer);
  });
}

/** The space may have no shared subscription to alerts. */
export async function subscribeToAlerts(client: Waypost = api()): Promise<void> {
  if (await client.getSubscription("me", ALERTS).catch(ifMissing)) return;
  await client.putSubscription("me", ALERTS, { type: "content", topic: `${ALERTS}/#` });
}
