import type { InboxPage, Notification } from "../generated/types.js";

/** Where a reader is in an inbox. It is plain JSON, to be saved. */
export interface Cursor {
  seq: number;
  /** That of the notification at `seq`, if it was seen. By it the server tells a history that a restore has undone. */
  order?: number | undefined;
}

export function cursorAt({ seq, order }: Notification): Cursor {
  return { seq, order };
}

/** Where a reader is after a page that was asked for at `before`. After a rewind, that may be further back. */
export function cursorAfter({ notifications, next, gap }: InboxPage, before: Cursor): Cursor {
  const last = notifications.at(-1);
  if (last?.seq === next) return cursorAt(last);
  return next === before.seq && !gap ? before : { seq: next };
}
