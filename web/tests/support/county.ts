// A made-up county, its CAP messages, and the outside services that its alerts use.

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { square } from "./museum";

export const LOOPBACK = ["--outbound-allow", "127.0.0.1/32"];
export const IN_RIVERSIDE = { lon: 20.005, lat: 10.005 };
export const RIVERSIDE = { geometry: square(20, 10, 0.01) };
export const HILLTOP = { geometry: square(20.02, 10, 0.01) };

export async function stockCounty({ admin }) {
  await admin.put("", { guests: true });
  await admin.put("/places/riverside", { name: "Riverside", ...RIVERSIDE });
  await admin.put("/places/hilltop", { name: "Hilltop", ...HILLTOP });
}

export const fromNow = (seconds) => new Date(Date.now() + seconds * 1000).toISOString();

/** Publishes an alert, or changes it and tells those who got it. */
export const warn = ({ admin }, id, fields) =>
  admin.put(`/publications/${id}?notify=true`, { topics: ["alerts"], ...fields });

/** A warning for Riverside, whose ring is not closed. */
export function capMessage(identifier, headline) {
  const time = (seconds) => fromNow(seconds).replace(/\.\d+Z/, "+00:00");
  return `<alert xmlns="urn:oasis:names:tc:emergency:cap:1.2">
    <identifier>${identifier}</identifier><sender>weather@county.test</sender><sent>${time(-60)}</sent>
    <status>Actual</status><msgType>Alert</msgType><scope>Public</scope>
    <info>
      <category>Met</category><event>Flood</event><urgency>Immediate</urgency><severity>Extreme</severity>
      <certainty>Observed</certainty><expires>${time(3600)}</expires><senderName>County Weather</senderName>
      <headline>${headline}</headline><instruction>Move to higher ground.</instruction>
      <area><areaDesc>The river meadows</areaDesc><polygon>10,20 10,20.01 10.01,20.01 10.01,20</polygon></area>
    </info>
  </alert>`;
}

async function serve(handle) {
  const service = createServer(handle).listen(0, "127.0.0.1").unref();
  await once(service, "listening");
  return `http://127.0.0.1:${service.address().port}`;
}

/** An agency's Atom feed at `/feed`, with one message. Any other path fails. */
export async function serveAgency(message) {
  const url = await serve(({ url: path }, response) => {
    const entry = `<entry><id>1</id><link type="application/cap+xml" href="${url}/message"/></entry>`;
    const body = { "/feed": `<feed xmlns="http://www.w3.org/2005/Atom">${entry}</feed>`, "/message": message }[path];
    response.writeHead(body ? 200 : 503).end(body);
  });
  return url;
}

/** Stands in for Twilio. Gives the server's flags, and the texts that were sent. */
export async function serveSms() {
  const texts = [];
  const url = await serve(async (request, response) => {
    texts.push(new URLSearchParams(await text(request)).get("Body"));
    response.writeHead(201).end("{}");
  });
  const account = ["--twilio-account", "AC1", "--twilio-token", "secret", "--twilio-from", "+12025550100"];
  return { texts, flags: [...account, "--twilio-url", url] };
}
