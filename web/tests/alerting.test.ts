// Alerts in the console.

import { readFileSync } from "node:fs";
import { seriousFaults } from "./support/axe";
import { loseAnswers, textFile } from "./support/console";
import { capMessage, fromNow, IN_RIVERSIDE, LOOPBACK, serveAgency, stockCounty, warn } from "./support/county";
import { button, expect, field, fill, section, submit, test } from "./support/fixtures";

const alertsLink = (server, who) => server.consoleLink(who).replace("#map", "#alerts");
const view = (page, name) => page.getByRole("main").getByRole("link", { name }).click();
const card = (page, name) => page.getByRole("article", { name });
const toldOf = async (user) => (await user.get("/users/me/inbox")).notifications.map(({ items }) => items?.[0]?.title);

async function review(page, opener, values) {
  if (opener) await button(page, opener).click();
  await fill(page.getByRole("dialog"), values);
  await button(page, "Review").click();
}

async function send(page, label) {
  await button(page, label).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

async function resident(server, id, address = IN_RIVERSIDE) {
  const user = await server.admin.enrol(id);
  await user.put("/users/me/addresses/home", address);
  return user;
}

test("an alert is checked, sent, changed and called off, and keeps its figures", async ({ server, open }) => {
  await stockCounty(server);
  const [ann] = [await resident(server, "ann"), await resident(server, "bob", { place: "hilltop" })];
  const page = await open(alertsLink(server));
  const dialog = page.getByRole("dialog");
  await review(page, "New alert", { Title: "Go north", Place: "Riverside", Expires: "2020-01-01T10:00" });
  await expect(dialog.getByRole("alert")).toContainText("The expiry has already passed");
  await button(page, "In 6 h").click();
  await review(page, null, {
    Priority: "Critical: goes first, even in quiet hours",
    "Add a translation": "Spanish",
    "Title in Spanish": "Al norte",
  });
  await expect(dialog).toContainText(/Critical.*Go north.*In Riverside.*1 person now/);
  expect(await seriousFaults(page)).toEqual([]);
  expect(await toldOf(ann)).toEqual([]);
  await send(page, "Send the alert");
  await expect(card(page, "Go north")).toContainText("1 person told, 0 read it.");

  await review(page, "Change", { Title: "Go south" });
  await expect(dialog).toContainText("Readers of Spanish would get the old ones");
  await send(page, "Send the update");
  await submit(page, "Call off", { Title: "All is well" }, "Send the all-clear");
  await expect(page.getByText("No alert is in force.")).toBeVisible();
  expect(await toldOf(ann)).toEqual(["Go north", "Go south", "All is well"]);

  await warn(server, "zzz", { title: "Last year's storm", expires_at: "2020-01-01T10:00:00Z" });
  await view(page, "Past");
  await expect(page.getByRole("article")).toHaveText([/Go south/, /Expired.*Last year's storm/]);
  await expect(card(page, "Go south")).toContainText(/Called off.*All-clear: All is well/);
  await expect(card(page, "Go south").locator('td[data-label="Revision"]')).toHaveText([
    "1: the alert",
    "2: update",
    "3: all-clear",
  ]);
  await expect(card(page, "Go south").locator('td[data-label="In the inbox"]')).toHaveText(["1", "1", "1"]);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(card(page, "Go south"), "Save who got it as CSV").click(),
  ]);
  expect(readFileSync(await file.path(), "utf8")).toContain("ann");
});

test("a change never erases another operator's, or sends a called-off alert again", async ({ server, open }) => {
  await server.admin.put("/subscriptions/alerts", { topic: "alerts/#" });
  const ann = await server.admin.enrol("ann");
  const page = await open(alertsLink(server, await server.admin.enrol("olga", { role: "staff" })), {
    serviceWorkers: "block",
  });
  const dialog = page.getByRole("dialog");
  await expect(page.getByText("No alert is in force.")).toBeVisible();
  await warn(server, "fire", { title: "Fire", text: "Go north" });
  await review(page, "Change", { Title: "Large fire" });
  await warn(server, "fire", { title: "Fire", text: "Go south" });
  await button(page, "Send the update").click();
  await expect(dialog.getByRole("alert")).toContainText(/Someone else changed.*Go south/);
  expect(await toldOf(ann)).toEqual(["Fire", "Fire"]);

  await review(page, null, {});
  const restore = await loseAnswers(page, "**/publications/fire?*");
  await send(page, "Send the update");
  await restore();
  expect(await server.admin.get("/publications/fire")).toMatchObject({ title: "Large fire", text: "Go south" });

  await review(page, "Change", { Title: "Huge fire" });
  await server.admin.post("/publications/fire/cancel", { title: "It is out" });
  await button(page, "Send the update").click();
  await expect(dialog.getByRole("alert")).toContainText("Someone has called this alert off");
  expect(await toldOf(ann)).toEqual(["Fire", "Fire", "Large fire", "It is out"]);
});

test("a drill in a drawn area goes only to staff, and its estimate locates no one", async ({ server, open }) => {
  await server.admin.put("/places/square", {
    geometry: { type: "Point", coordinates: [20.005, 10.005] },
    radius_m: 50,
  });
  const [ann, olga] = [await resident(server, "ann"), await server.admin.enrol("olga", { role: "staff" })];
  await olga.put("/users/me/addresses/home", IN_RIVERSIDE);
  const page = await open(alertsLink(server, olga));
  await button(page, "New alert").click();
  await fill(page, { Title: "Flood", "Send it to": "An area on the map" });
  await button(page, "Circle").click();
  await button(page, "Add a point at the cross").click();
  await button(page, "Review").click();
  await expect(page.getByRole("dialog")).toContainText("Too few people to show");
  await button(page, "Back").click();
  await field(page, "This is a drill").click();
  await button(page, "Review").click();
  await send(page, "Send the drill");
  await expect(card(page, "Flood")).toContainText("Drill");
  expect([await toldOf(olga), await toldOf(ann)]).toEqual([["Flood"], []]);
});

test("CAP comes from a file, with its warnings, and from a source, with its health", async ({ server, open }) => {
  await server.restart(LOOPBACK);
  const ann = await resident(server, "ann");
  const page = await open(alertsLink(server));
  await button(page, "Import CAP").click();
  await field(page, "CAP file").setInputFiles(textFile("empty.xml", "<alert></alert>"));
  await button(page, "Import and send").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
  await field(page, "CAP file").setInputFiles(textFile("flood.xml", capMessage("one", "River flood")));
  await expect(page.getByRole("dialog")).toContainText(/River flood.*The river meadows/);
  await button(page, "Import and send").click();
  await expect(page.getByRole("list", { name: "Warnings" })).toContainText(/clos/);
  await send(page, "Done");
  await expect(card(page, "River flood")).toContainText(/Critical.*In The river meadows.*From County Weather/);

  const agency = await serveAgency(capMessage("two", "Dam break"));
  await view(page, "Sources");
  await submit(page, "New source", { Name: "weather", "Feed's URL": `${agency}/feed` }, "Save");
  await submit(page, "New source", { Name: "quakes", "Feed's URL": `${agency}/down` }, "Save");
  await expect(card(page, "weather")).toContainText(/Working.*1 entry/);
  await expect(card(page, "quakes")).toContainText(/Failing.*503/);
  await view(page, "In force");
  await expect(page.getByText("Alerts from quakes may not be getting through.")).toBeVisible();
  expect(await toldOf(ann)).toEqual(["River flood", "Dam break"]);

  await view(page, "Residents' link");
  await button(page, "Let guests in").click();
  await expect(button(page, "Let guests in")).toBeHidden();
  const phone = await open(await field(page, "Link").inputValue());
  await expect(section(phone, "In force elsewhere")).toContainText("Dam break");
});

test("“Why not?” tells an inbox from a phone", async ({ server, open }) => {
  await server.restart(LOOPBACK);
  await server.admin.put("/subscriptions/alerts", { topic: "alerts/#" });
  for (const id of ["ann", "bob"]) await server.admin.enrol(id);
  const url = await serveAgency("");
  const secret = `whsec_${Buffer.alloc(32, 1).toString("base64")}`;
  await server.admin.put("/users/bob/channels/pager", { type: "webhook", url: `${url}/feed`, secret, default: true });
  await warn(server, "fire", { title: "Fire", expires_at: fromNow(3600) });
  await expect.poll(() => server.admin.list("/users/bob/channels")).toMatchObject([{ sent: 1 }]);
  const page = await open(server.consoleLink().replace("#map", "#why"));
  await fill(page, { User: "ann" });
  await expect(field(page, "Publication")).toHaveValue("fire");
  await button(page, "Explain").click();
  await expect(section(page, "It is in ann's inbox, and has reached no phone")).toContainText("No channel took it");
  await fill(page, { User: "bob" });
  await button(page, "Explain").click();
  await expect(section(page, "It was sent to bob's phone")).toContainText(/pager \(webhook\).*sent/);
});
