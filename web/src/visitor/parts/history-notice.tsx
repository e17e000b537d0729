// Tells a user that their location history is kept, and for how long.

import type { JSX } from "preact";
import { useLoad } from "../../ui/load";
import { Problem } from "../../ui/states";
import { version } from "../state/live";
import { api } from "../state/session";
import { words } from "../words";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** Rounded up, so that it never promises an earlier deletion than the real one. */
function formatPeriod(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size || seconds === size) ?? UNITS[2];
  return Math.ceil(seconds / size).toLocaleString(words.locale, { style: "unit", unit, unitDisplay: "long" });
}

async function loadRetention(): Promise<number> {
  const [user, space] = await Promise.all([api().getUser("me"), api().getSpace()]);
  return user.track_retention_s ?? space.track_retention_s ?? 0;
}

export function HistoryNotice({ isFull = false }: { isFull?: boolean }): JSX.Element | null {
  const { value: seconds, error, reload } = useLoad(loadRetention, null, version.value);
  if (!seconds) return isFull ? <Problem error={error} retry={reload} /> : null;
  return (
    <p class="notice">
      {words.history.isOn({ period: formatPeriod(seconds) })} {isFull && words.history.readers}
    </p>
  );
}
