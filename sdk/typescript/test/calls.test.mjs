// What the shared scenarios leave out: bytes, queries, time-outs, and the queue's own sending.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { ReportQueue, Waypost } from "waypost";
import { enrol, PATIENCE, RETRIES, startServer } from "./server.mjs";

async function startMock(context, answer) {
  const mock = createServer(answer).listen(0, "127.0.0.1");
  await once(mock, "listening");
  context.after(() => mock.close().closeAllConnections());
  return new Waypost({ url: `http://127.0.0.1:${mock.address().port}/under`, retries: RETRIES });
}

test("bytes go both ways, and a query has its three forms", PATIENCE, async (context) => {
  const { admin } = await startServer(context);
  const { id } = await admin.postAttachment(Uint8Array.of(0, 255, 1, 2));
  const part = await admin.getAttachment(id, {}, { headers: { range: "bytes=1-2" } });
  assert.deepEqual(new Uint8Array(await part.arrayBuffer()), Uint8Array.of(255, 1));

  for (const [name, hue] of Object.entries({ a: "red", b: "red", c: "blue" })) {
    await admin.putPublication(name, { topics: ["art"], attrs: { hue } });
  }
  const found = admin.queryItems({ topic: "art", limit: 2 });
  assert.equal((await found).total, 3);
  assert.deepEqual((await found.all()).map((item) => item.id).sort(), ["a", "b", "c"]);
  assert.equal(await admin.queryCount({ of: "hue" }), 2);
  assert.deepEqual(await admin.queryValues({}, { of: "hue", top: 1 }), [{ value: "red", count: 2 }]);
});

test("bad input is named before anything is sent", PATIENCE, async (context) => {
  const asked = [];
  const client = await startMock(context, (request, response) => response.end(`${asked.push(request.url)}`));
  for (const id of ["", ".", "..", "\ud800"]) await assert.rejects(client.deletePlace(id), { code: "invalid_field" });
  await assert.rejects(client.with({ token: "a\nb" }).getSpace(), { status: 401 });
  assert.throws(() => client.with({ url: "localhost:7450" }), /does not start with http/);
  for (const url of ["ann:SECRET@host", "http://ann:SECRET/x@host"]) {
    const keepsSecret = (error) => !JSON.stringify([error.message, error]).includes("SECRET");
    assert.throws(() => client.with({ url }), keepsSecret);
  }
  assert.throws(() => new ReportQueue(client).add({ place: "hall" }), /needs a `user`/);
  assert.throws(() => new ReportQueue(client, { user: "me" }).add({ at: "soon" }), /not a time/);
  await client.getPlace("🏛");
  assert.deepEqual(asked, ["/under/v1/spaces/default/places/%F0%9F%8F%9B"]);
});

test("an answer that never ends is timed out, or aborted", PATIENCE, async (context) => {
  const client = await startMock(context, (_, response) => response.write("{"));
  await assert.rejects(client.getSpace({ timeoutMs: 20 }), { status: 0, detail: /within 20 ms/ });
  await assert.rejects(client.getSpace({ signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("a deletion whose answer was lost does not fail for what it deleted", PATIENCE, async (context) => {
  const statuses = [504, 404, 404];
  const client = await startMock(context, (_, response) => response.writeHead(statuses.shift()).end());
  await client.deletePlace("hall");
  await assert.rejects(client.deletePlace("hall"), { status: 404 });
});

test("a queue sends by itself once the server is back, past a limit and a bad report", PATIENCE, async (context) => {
  const server = await startServer(context, "--max-batch-reports", "3");
  const ann = await enrol(server, "ann");
  const places = ["a", "b", "c", "d", "e", "f", "g"];
  for (const place of places) await server.admin.putPlace(place, {});
  await ann.putSubscription("me", "own", { type: "presence", on: ["enter"], who: { users: ["ann"] } });
  await server.kill();

  const [news, refused] = [new EventTarget(), []];
  const queue = new ReportQueue(server.admin, {
    signal: context.signal,
    onError: () => news.dispatchEvent(new Event("failed")),
    onChange: () => queue.size === 0 && news.dispatchEvent(new Event("emptied")),
    onRefused: (_, { code }) => refused.push(code),
  });
  queue.add({ user: "ann", plaice: "a" });
  for (const place of places) queue.add({ user: "ann", place });
  await once(news, "failed");
  await Promise.all([once(news, "emptied"), server.start()]);
  const entered = (await ann.getInbox("me")).notifications.map(({ place }) => place);
  assert.deepEqual([entered, refused], [places, ["unknown_field"]]);
});
