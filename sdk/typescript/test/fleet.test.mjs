// History, states, devices and links.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PATIENCE, startServer } from "./server.mjs";

const START = Date.now() - 3_600_000;
const minute = (count) => new Date(START + count * 60_000).toISOString();
const each = async (listing, field) => (await listing.all()).map((item) => item[field]);

/** The van's tracker stood in the yard for ten minutes, and then drove north. */
async function stage(context) {
  const { admin } = await startServer(context);
  await admin.patchSpace({ track_retention_s: 86400 });
  await admin.putPlace("yard", { geometry: { type: "Point", coordinates: [5, 1] }, radius_m: 100 });
  await admin.putUser("van", {});
  await admin.putDevice("van", "tracker", { priority: 1 });
  for (const [count, lat] of Object.entries({ 0: 1, 10: 1, 15: 1.01 })) {
    await admin.reportLocation("van", { lat, lon: 5, at: minute(count), device: "tracker" });
  }
  return admin;
}

test("a history comes in pages or as a file", PATIENCE, async (context) => {
  const admin = await stage(context);
  assert.deepEqual(await each(admin.getTrack("van", { from: minute(0), limit: 2 }), "lat"), [1, 1, 1.01]);
  assert.equal((await admin.getLocation("van", { at: minute(11) })).lat, 1);
  assert.deepEqual(await each(admin.listStops("van"), "places"), [["yard"]]);
  assert.deepEqual(await each(admin.listTrips("van"), "duration_s"), [300]);
  assert.deepEqual(await each(admin.listVisits({ user: "van" }), "duration_s"), [900]);

  const gpx = await admin.downloadTrack("van", { format: "gpx", to: minute(11) });
  assert.equal((await gpx.text()).match(/<trkpt/g).length, 2);
  assert.equal((await (await admin.downloadTrack("van", { format: "geojson" })).json()).features.length, 3);
  assert.match(await (await admin.downloadStops("van", { format: "csv" })).text(), /,yard/);
  assert.match(await (await admin.downloadTrips("van", { format: "csv" })).text(), /,yard,/);
  assert.match(await (await admin.downloadVisits({ format: "csv" })).text(), /\nvan,yard,/);
});

test("a van is found, watched and shown by a link", PATIENCE, async (context) => {
  const admin = await stage(context);
  assert.deepEqual(await each(admin.listLocations({ lat: 1.01, lon: 5, within_m: 10 }), "user"), ["van"]);
  await admin.putUser("office", { role: "service" });
  await admin.putSubscription("office", "away", { type: "state", holds: "NOT A_CONTAINS(user.places, ('yard'))" });
  assert.deepEqual(await each(admin.listStates("office"), "user"), ["van"]);

  const { id, token } = await admin.makeLink("van", { destination: { place: "yard" } });
  const customer = admin.with({ token });
  assert.equal(Math.round((await customer.viewLink()).distance_m), 1112);
  await admin.revokeLink("van", id);
  await assert.rejects(customer.viewLink(), { status: 401 });
});
