// The console's fleet screens, and what the app tells a driver.

import { readFileSync } from "node:fs";
import { seriousFaults } from "./support/axe";
import { button, expect, field, fill, go, section, submit, test } from "./support/fixtures";
import { DEPOT, stockFleet } from "./support/fleet";

const rows = (page, name) => page.getByRole("table", { name, exact: true }).locator("tbody tr");

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

test("a dispatcher makes the four rules, and sees who breaks one", async ({ server, open }) => {
  const { admin } = server;
  await stockFleet(server);
  const page = await open(server.consoleLink());
  await go(page, "Rules");
  await button(page, "New rule: Speeding").click();
  await fill(page, { "Faster than": "50", Unit: "mph", "For at least (seconds)": "0", Vehicles: "vans" });
  await fill(page, { "The new recipient's id": "bike" });
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("“bike” is taken");
  await fill(page, { "The new recipient's id": "dispatch" });
  expect(await seriousFaults(page)).toEqual([]);
  await button(page, "Save").click();
  await expect(section(page, "How dispatch is told")).toBeVisible();
  await submit(page, "New rule: Idling", { "Except in places of kind": "depot", Vehicles: "bikes" }, "Save");
  await submit(page, "New rule: Silence", { Vehicles: "bikes" }, "Save");
  await submit(page, "New rule: Late", { "Not at": "O'Neill", By: "17:30", Vehicles: "bikes" }, "Save");
  await expect(rows(page, "rules")).toContainText([
    "Still for 15 min, except in a place of kind depot",
    "Not at O'Neill from 17:30 to 22:00, on Mon, Tue, Wed, Thu, Fri",
    "No report for 10 min",
    "Faster than 50 mph",
  ]);
  await submit(page, "Edit silence", { "No report for more than (minutes)": "45", Name: "quiet" }, "Save");
  await submit(page, "Delete idling", {}, "Delete");
  expect(await admin.list("/users/dispatch/subscriptions")).toMatchObject([
    { id: "late", holds: "NOT A_CONTAINS(user.places, ('O''Neill'))", schedule: { windows: [{ from: "17:30" }] } },
    { id: "quiet", holds: "user.silent_s > 2700", who: { group: "bikes" } },
    { id: "speeding", holds: "user.context.speed_mps > 22.352" },
  ]);

  await go(page, "Vehicles");
  await fill(page, { Group: "vans" });
  await expect(rows(page, "vehicles")).toContainText(["Van 1", "Van 2"]);
  await admin.post("/users/van2/location", { ...DEPOT, context: { speed_mps: 26.8, battery: 12 } });
  await expect(rows(page, "vehicles").last()).toContainText(/Van 2speeding.* ago60 mph12%Main depot/);
  await button(page, "Battery").click();
  await expect(rows(page, "vehicles")).toContainText(["Van 2", "Van 1"]);
  expect(await seriousFaults(page)).toEqual([]);
});

test("a dispatcher replays a day, reads timesheets, and gives out a link", async ({ server, open }) => {
  const day = await stockFleet(server);
  const page = await open(server.consoleLink(), { permissions: ["clipboard-read", "clipboard-write"] });
  await go(page, "Timesheets");
  await expect(rows(page, "visits")).toHaveCount(2);
  await fill(page, { "Kind of place": "customer" });
  await expect(rows(page, "totals by vehicle")).toHaveText(["Van 1121 min"]);
  expect((await saved(page, "Save as CSV")).trim().split("\n")).toEqual([
    expect.stringContaining("place"),
    expect.stringContaining("O'Neill"),
  ]);
  expect(await seriousFaults(page)).toEqual([]);

  await page.getByRole("link", { name: "Van 1" }).click();
  await expect(field(page, "Day (UTC)")).toHaveValue(day);
  await expect(rows(page, "stops and trips")).toContainText([
    /Stop 109:00 – 09:10.*Main depot/,
    "2.4 km to O'Neill",
    /Stop 209:20 – 09:40.*O'Neill/,
  ]);
  await button(page, "Show 09:20 on the map").click();
  await page.getByRole("slider").press("ArrowRight");
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", "09:21:00");
  await button(page, "Play").click();
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", "09:41:00");
  await expect(page.getByRole("img", { name: "The vehicle" })).toBeVisible();
  expect((await saved(page, "Track as GPX")).match(/<trkpt/g)).toHaveLength(42);
  expect(await seriousFaults(page)).toEqual([]);

  await submit(page, "New device", { Id: "tracker", Priority: "2", "External id": "8675309" }, "Save");
  expect(await server.admin.list("/users/van1/devices")).toMatchObject([{ priority: 2, external_id: "8675309" }]);

  await button(page, "New link").click();
  await fill(page, { Heading: "Order 1042", Destination: "Coordinates…", "Latitude, longitude": "51.5005, -0.0995" });
  await button(page, "Make").click();
  await button(page, "Copy").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  const customer = await open(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(customer.getByRole("status")).toHaveText("2.8 km away");
  await button(page, "Close").click();
  await submit(page, "Revoke Order 1042", {}, "Revoke");
  await expect(customer.getByRole("status")).toContainText("This link has ended");
  await expect(customer.getByRole("img")).toHaveCount(0);
});

test("turning history on keeps the space's settings, and the app tells a driver", async ({ server, open }) => {
  const { admin } = server;
  await admin.put("", { timezone: "Asia/Tokyo" });
  const [ann, bob] = [await admin.enrol("ann"), await admin.enrol("bob", { track_retention_s: 7200 })];
  const staff = await open(server.consoleLink());
  await go(staff, "Vehicles");
  await submit(staff, "Turn on history", { "Keep it for (days)": "14" }, "Save");
  expect(await admin.get("")).toMatchObject({ timezone: "Asia/Tokyo", track_retention_s: 14 * 86_400 });

  const driver = await open(server.appLink(ann));
  await expect(field(driver, "Use GPS")).toBeVisible();
  await expect(driver.getByText(/^Location history is on/)).toContainText("kept for 14 days");

  await bob.put("/users/me/shares/boss", { users: ["ann"], history: true });
  await admin.put("/users/bob/subscriptions/low", { type: "state", holds: "user.context.battery < 20" });
  await bob.post("/users/me/location", { ...DEPOT, context: { battery: 5 } });
  const other = await open(server.appLink(bob));
  await go(other, "Inbox");
  await expect(other.getByRole("list", { name: "Inbox" })).toContainText("You: “low” began");
  await other.goto(`${server.url}/#privacy`);
  await expect(section(other, "The venue")).toContainText("kept for 2 hours");
  await expect(section(other, "Who can see you now")).toContainText("ann, with your location history");
});
