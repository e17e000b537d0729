// An inbox as single events.

import type { InboxPage, Notification } from "../generated/types.js";
import type { Transport } from "../transport.js";
import { type Cursor, cursorAt } from "./cursor.js";
import { type InboxOptions, inboxPages } from "./pages.js";

/** Save `cursor` once the event is dealt with. */
export type InboxEvent = { cursor: Cursor } & (
  | { type: "notification"; notification: Notification }
  /** Some have expired unread. Or, if `rewound`, the server was restored: forget those past `cursor.seq`. */
  | { type: "gap"; rewound: boolean }
);

/** It reconnects for ever, and throws only a refusal that waiting can't cure, such as 401, 403 or 404. */
export class Notifications implements AsyncIterable<InboxEvent> {
  /** That of the last event. Another loop over this object goes on from there. */
  cursor: Cursor;

  constructor(
    private readonly transport: Transport,
    private readonly options: InboxOptions,
  ) {
    this.cursor = options.cursor ?? { seq: 0 };
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<InboxEvent, void> {
    for await (const page of inboxPages(this.transport, { ...this.options, cursor: this.cursor })) {
      for (const event of eventsIn(page)) {
        if (this.options.signal?.aborted) return;
        this.cursor = event.cursor;
        yield event;
      }
    }
  }
}

function* eventsIn({ notifications, next, gap, rewound = false }: InboxPage): Generator<InboxEvent> {
  if (gap || rewound) yield { type: "gap", rewound, cursor: { seq: (notifications[0]?.seq ?? next + 1) - 1 } };
  for (const notification of notifications)
    yield { type: "notification", notification, cursor: cursorAt(notification) };
}
