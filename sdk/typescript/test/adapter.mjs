// Turns the lines of ../../scenarios into calls of this SDK. It needs `npm run build` first.

import { createInterface } from "node:readline";
import { ReportQueue, Waypost, WaypostError } from "waypost";
import { verifyWebhook, WebhookError } from "waypost/webhook";

const etag = {};
const RETRIES = { tries: 4, firstPauseMs: 10, longestPauseMs: 50, longestRetryAfterMs: 30_000 };

let client, events, queue, lost;
let listening = new AbortController();

const operations = {
  connect({ urls, space, token }) {
    listening.abort();
    etag.value = undefined;
    client = new Waypost({ url: urls, space, token, retries: RETRIES, timeoutMs: 120_000 });
  },
  put_place: ({ id, body }) => client.putPlace(id, body),
  get_place: ({ id }) => client.getPlace(id),
  delete_place: ({ id }) => client.deletePlace(id),
  watch_place: ({ id }) => client.getPlace(id, { etag }),
  patch_place: ({ id, body }) => client.patchPlace(id, body, { etag }),
  delete_comment: ({ publication, id }) => client.deleteComment(publication, id),
  list_places: ({ limit }) => client.listPlaces({ limit }).all(),
  post_publication: ({ body }) => client.postPublication(body),
  admit_guest: ({ body }) => client.admitGuest(body),
  listen({ user, cursor }) {
    listening.abort();
    listening = new AbortController();
    events = client.notifications({ user, cursor, signal: listening.signal })[Symbol.asyncIterator]();
  },
  async next() {
    const { type, notification, rewound, cursor } = (await events.next()).value;
    return type === "gap" ? { gap: { rewound }, cursor } : { notification, cursor };
  },
  queue_open({ user, capacity, saved }) {
    lost = { dropped: 0, refused: [] };
    queue = new ReportQueue(client, {
      user: user ?? undefined,
      capacity,
      saved: saved ?? undefined,
      autoFlush: false,
      onDropped: () => lost.dropped++,
      onRefused: (_, { code }) => lost.refused.push(code),
    });
  },
  queue_add: ({ report }) => queue.add(report),
  queue_save: () => queue.save(),
  async queue_flush() {
    await queue.flush().catch(problemOf);
    return { pending: queue.size, ...lost };
  },
  verify_webhook: verifyWebhook,
};

function problemOf(error) {
  if (!(error instanceof WaypostError || error instanceof WebhookError)) throw error;
  return { status: error.status || null, code: error.code, detail: error.message, pointer: error.pointer ?? null };
}

for await (const line of createInterface(process.stdin)) {
  const { op, ...fields } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ ok: (await operations[op](fields)) ?? null }));
  } catch (error) {
    console.log(JSON.stringify({ error: problemOf(error) }));
  }
}
listening.abort();
