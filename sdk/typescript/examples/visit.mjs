// A visitor walks into a room, and is told about the work that she asked for.
//
//   WAYPOST_URL=http://127.0.0.1:7450 WAYPOST_TOKEN="$(cat waypost-data/admin-token)" node visit.mjs

import { ReportQueue, Waypost } from "waypost";

const { WAYPOST_URL: url = "http://127.0.0.1:7450", WAYPOST_TOKEN: token } = process.env;
const museum = new Waypost({ url, token });

await museum.putPlace("example-room", { name: "The Sea Room" });
await museum.putPublication("example-work", {
  topics: ["art"],
  title: "Low Tide",
  places: ["example-room"],
  attrs: { artists: ["Mae O'Hara"] },
});
await museum.putUser("example-visitor", { name: "Ann" });

// Her app has a token of its own.
const ann = museum.with({ token: (await museum.makeToken("example-visitor")).token });
await ann.putSubscription("me", "ohara", { type: "content", filter: "artists = 'Mae O''Hara'" });

const reports = new ReportQueue(ann, { user: "me" });
reports.add({ place: "example-room" });
await reports.flush();

for await (const event of ann.notifications()) {
  if (event.type !== "notification" || event.notification.type !== "content") continue;
  const { place, items } = event.notification;
  console.log(`In ${place}, Ann is told of: ${items.map(({ title }) => title).join(", ")}`);
  break;
}

await museum.deleteUser("example-visitor");
await museum.deletePublication("example-work");
await museum.deletePlace("example-room");
