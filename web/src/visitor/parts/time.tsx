import type { JSX } from "preact";
import { words } from "../words";

export function formatTime(at: string): string {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(
    words.locale,
    isToday ? { timeStyle: "short" } : { dateStyle: "medium", timeStyle: "short" },
  );
}

export function Time({ at }: { at: string }): JSX.Element {
  return <time dateTime={at}>{formatTime(at)}</time>;
}
