// What the shared scenarios leave out: the socket, and the live map.

import assert from "node:assert/strict";
import { cpSync, renameSync, rmSync } from "node:fs";
import { test } from "node:test";
import { enrol, PATIENCE, startServer } from "./server.mjs";

async function startReader(context) {
  const server = await startServer(context);
  const ann = await enrol(server, "ann");
  await ann.putSubscription("me", "all", { type: "content" });
  const publish = async (...titles) => {
    for (const title of titles) await server.admin.postPublication({ topics: ["news"], title });
  };
  const options = { via: "socket", signal: context.signal };
  return { server, ann, publish, options };
}

async function take(events, count) {
  const taken = [];
  while (taken.length < count) {
    const { notification, rewound, cursor } = (await events.next()).value;
    taken.push(`${cursor.seq} ${notification?.items[0].title ?? (rewound ? "rewound" : "gap")}`);
  }
  return taken;
}

test("a socket resumes after a kill, is rewound by a restore, and ends with its token", PATIENCE, async (context) => {
  const { server, ann, publish, options } = await startReader(context);
  const events = ann.notifications(options)[Symbol.asyncIterator]();
  await publish("a");
  assert.deepEqual(await take(events, 1), ["1 a"]);

  const waiting = take(events, 2);
  await server.kill();
  cpSync(server.data, `${server.data}.copy`, { recursive: true });
  await server.start();
  await publish("lost 1", "lost 2");
  assert.deepEqual(await waiting, ["2 lost 1", "3 lost 2"]);

  await server.kill();
  rmSync(server.data, { recursive: true });
  renameSync(`${server.data}.copy`, server.data);
  await server.start();
  await publish("b", "c", "d");
  assert.deepEqual(await take(events, 4), ["1 rewound", "2 b", "3 c", "4 d"]);

  await server.admin.revokeToken("ann", (await server.admin.listTokens("ann")).items[0].id);
  await assert.rejects(events.next(), { status: 401, code: "unauthorized" });
});

test("a socket that may not read the inbox says why", PATIENCE, async (context) => {
  const { server, ann, options } = await startReader(context);
  await assert.rejects(ann.with({ token: "wrong" }).inboxPages(options).next(), { status: 401 });
  await assert.rejects(ann.inboxPages({ ...options, user: "ben" }).next(), { status: 403 });
  await assert.rejects(server.admin.inboxPages({ ...options, user: "ben" }).next(), { status: 404 });
});

test("a socket brings read marks, and ends at its signal", PATIENCE, async (context) => {
  const { ann, publish } = await startReader(context);
  await publish("a");
  const stop = new AbortController();
  const pages = ann.inboxPages({ via: "socket", signal: stop.signal });
  assert.equal((await pages.next()).value.read_seq, 0);
  await ann.markRead("me", { seq: 1 });
  assert.equal((await pages.next()).value.read_seq, 1);
  const waiting = pages.next();
  stop.abort();
  assert.equal((await waiting).done, true);
});

test("a socket's reader who falls far behind misses nothing", PATIENCE, async (context) => {
  const { ann, publish, options } = await startReader(context);
  const events = ann.notifications(options)[Symbol.asyncIterator]();
  const titles = Array.from({ length: 130 }, (_, index) => `number ${index + 1}`);
  await publish(titles[0]);
  const first = await take(events, 1);
  await publish(...titles.slice(1));
  const expected = titles.map((title, index) => `${index + 1} ${title}`);
  assert.deepEqual([...first, ...(await take(events, titles.length - 1))], expected);
  await events.return();
});

test("the live map starts afresh on each connection", PATIENCE, async (context) => {
  const server = await startServer(context);
  const ann = await enrol(server, "ann");
  await server.admin.putPlace("Süd", {});
  await ann.reportLocation("me", { place: "Süd" });
  const updates = server.admin.liveMap({ signal: context.signal });
  for (const isLast of [false, true]) {
    assert.deepEqual((await updates.next()).value, { isFresh: true, moves: [] });
    assert.deepEqual((await updates.next()).value.moves[0].places, ["Süd"]);
    if (!isLast) await server.kill().then(server.start);
  }
  await ann.reportLocation("me", { gone: true });
  assert.deepEqual((await updates.next()).value, { isFresh: false, moves: [{ user: "ann", gone: true }] });
  await updates.return();
});
