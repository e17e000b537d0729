// How old someone's last report is.

import type { JSX } from "preact";
import { useBeat } from "../../ui/load";
import { words } from "../words";

const MINUTE_MS = 60_000;
/** A newer report counts as now. It also allows for a phone's clock that is a little off. */
const LIVE_MS = 5 * MINUTE_MS;

export const isLive = (at: string): boolean => Date.now() - Date.parse(at) < LIVE_MS;

/** Such as "3 hours ago". */
export function formatAge(at: string): string {
  const [minutes, relative] = [(Date.now() - Date.parse(at)) / MINUTE_MS, new Intl.RelativeTimeFormat(words.locale)];
  if (minutes < 60) return relative.format(-Math.floor(minutes), "minute");
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? relative.format(-hours, "hour") : relative.format(-Math.floor(hours / 24), "day");
}

/** Where someone is, or was and when. */
export function LastSeen({ where, at }: { where: string; at: string }): JSX.Element {
  useBeat(MINUTE_MS / 2);
  if (isLive(at)) return <bdi class="tag">{where}</bdi>;
  return <span class="meta">{words.group.lastSeen({ where, age: formatAge(at) })}</span>;
}
