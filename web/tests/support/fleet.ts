// A small courier firm, whose first van drove yesterday.

import { square } from "./museum";

const MINUTE_MS = 60_000;

export const DEPOT = { lat: 51.5005, lon: -0.0995 };
export const CUSTOMER = { lat: 51.5105, lon: -0.0695 };

/** The van stands at the depot from 09:00 to 09:10, and at the customer's from 09:20 to 09:40. Returns that day. */
export async function stockFleet({ admin }) {
  await admin.call("PATCH", "", { track_retention_s: 30 * 86_400, presence_ttl_s: 7 * 86_400 });
  await admin.put("/places/depot", { name: "Main depot", kind: "depot", geometry: square(-0.1, 51.5) });
  await admin.put("/places/O'Neill", { kind: "customer", geometry: square(-0.07, 51.51) });
  await admin.put("/users/van1", { name: "Van 1", groups: ["vans"] });
  await admin.put("/users/van2", { name: "Van 2", groups: ["vans"] });
  await admin.put("/users/bike", { name: "Bike", groups: ["bikes"] });
  const day = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
  const reports = Array.from({ length: 42 }, (_, minute) => {
    const share = minute > 40 ? 1.2 : Math.min(1, Math.max(0, (minute - 10) / 10));
    const [lat, lon] = ["lat", "lon"].map((axis) => DEPOT[axis] + share * (CUSTOMER[axis] - DEPOT[axis]));
    const at = new Date(Date.parse(`${day}T09:00:00Z`) + minute * MINUTE_MS).toISOString();
    return { user: "van1", lat, lon, at };
  });
  await admin.post("/locations", { reports });
  return day;
}
