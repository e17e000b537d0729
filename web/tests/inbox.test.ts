// The inbox across tabs, devices, restarts and pushes.

import { cpSync, renameSync, rmSync } from "node:fs";
import { button, expect, field, fill, go, section, test, title } from "./support/fixtures";
import { stock } from "./support/museum";
import { servePushes, shownPushes } from "./support/push";

async function reader(server) {
  const ann = await server.admin.enrol("ann");
  await ann.put("/users/me/subscriptions/news", { type: "content", topic: "news" });
  return ann;
}

const announce = (server, text) => server.admin.post("/publications", { topics: ["news"], text });

test("what is read in one tab is read in another, and on another device", async ({ server, open }) => {
  const link = server.appLink(await reader(server));
  const [phone, laptop] = [await open(link), await open(link)];
  await expect(title(phone)).toHaveText("Where are you?");
  const tab = await phone.context().newPage();
  // A tab passes on to the others only what arrives once it has its socket.
  await Promise.all([tab.waitForEvent("websocket"), tab.goto(server.url)]);
  await announce(server, "One");
  await announce(server, "Two");
  for (const page of [phone, tab, laptop]) await expect(page.getByLabel("2 unread")).toBeVisible();
  await go(tab, "Inbox");
  for (const page of [phone, tab, laptop]) await expect(page.getByLabel(/unread/)).toBeHidden();
});

test("after restarts under an open page, nothing is missed or shown twice", async ({ server, open }) => {
  const page = await open(server.appLink(await reader(server)));
  await go(page, "Inbox");
  const [shown, sent] = [page.getByRole("list", { name: "Inbox" }).getByRole("link"), []];
  const send = (text) => [sent.unshift(text), announce(server, text)][1];
  for (const round of [1, 2]) {
    await send(`Before ${round}`);
    await server.kill();
    await expect(page.getByText("No connection")).toBeVisible();
    await page.context().setOffline(true);
    await server.start();
    await send(`While away ${round}`);
    await page.context().setOffline(false);
    await expect(page.getByText("No connection")).toBeHidden();
    await send(`After ${round}`);
    await expect(shown).toHaveText(sent);
  }
});

test("when the server goes back to a backup, the page forgets what that undid", async ({ server, open }) => {
  const [ann, data, backup] = [await reader(server), `${server.folder}/data`, `${server.folder}/backup`];
  await announce(server, "Kept");
  await server.kill();
  cpSync(data, backup, { recursive: true });
  await server.start();
  const page = await open(server.appLink(ann));
  await go(page, "Inbox");
  const shown = page.getByRole("list", { name: "Inbox" }).getByRole("link");
  for (const text of ["Lost 1", "Lost 2"]) await announce(server, text);
  await expect(shown).toHaveText(["Lost 2", "Lost 1", "Kept"]);
  await expect(page.getByLabel(/unread/)).toBeHidden();
  await go(page, "Group");
  await expect(title(page)).toHaveText("Group");

  await server.kill();
  rmSync(data, { recursive: true });
  renameSync(backup, data);
  await server.start();
  await announce(server, "New");
  await expect(page.getByLabel("2 unread")).toBeVisible();
  await go(page, "Inbox");
  await expect(shown).toHaveText(["New", "Kept"]);
});

test("an installed app opens while the server is away", async ({ server, open }) => {
  const page = await open(server.appLink(await reader(server)));
  await expect(title(page)).toHaveText("Where are you?");
  await page.evaluate(() => navigator.serviceWorker.ready);
  const { installabilityErrors } = await (await page.context().newCDPSession(page)).send(
    "Page.getInstallabilityErrors",
  );
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  await server.kill();
  await page.reload();
  await expect(page.getByText("No connection")).toBeVisible();
  await server.start();
  await expect(title(page)).toHaveText("Where are you?");
});

test("once push is on, what the server sends is shown by the service worker", async ({ server, open }) => {
  await server.restart(["--outbound-allow", "127.0.0.1/32"]);
  const page = await open(server.appLink(await reader(server)), { permissions: ["notifications"] });
  await servePushes(page);
  await go(page, "Inbox");
  await field(page, "Notify me when the app is closed").click();
  await expect.poll(() => server.admin.list("/users/ann/channels")).toMatchObject([{ type: "webpush", health: "ok" }]);
  // An inbox that is still open would mark it read, and so hold the push back.
  await go(page, "Group");
  await expect(title(page)).toHaveText("Group");

  await announce(server, "The doors are open");
  await expect
    .poll(() => shownPushes(page))
    .toEqual([{ words: expect.stringContaining("The doors are open"), requireInteraction: false }]);
});

test("a visitor deletes their own comment, staff delete any, and an alert takes none", async ({ server, open }) => {
  await stock(server);
  await server.admin.put("/publications/flood", { topics: ["alerts"], title: "Flood" });
  await server.admin.post("/publications/tide/comments", { text: "By the venue" });
  const page = await open(server.roomLink("Sea Room"));
  await expect(title(page)).toHaveText("Sea Room");
  await page.evaluate(() => location.assign("#item?id=tide"));
  await fill(page, { "Your comment": "Mine" });
  await button(page, "Comment").click();
  await button(page, "Delete comment").click();
  await button(page.getByRole("dialog"), "Delete comment").click();
  await expect(section(page, "Comments")).not.toContainText("Mine");
  await page.evaluate(() => location.assign("#item?id=flood"));
  await expect(title(page)).toHaveText("Flood");
  await expect(field(page, "Your comment")).toBeHidden();

  const staff = await open(server.consoleLink());
  await go(staff, "Publications");
  await button(staff, "Comments on tide").click();
  await staff.getByRole("button", { name: /^Delete the comment/ }).click();
  await button(staff.getByRole("dialog").last(), "Delete").click();
  await expect.poll(() => server.admin.list("/publications/tide/comments")).toEqual([]);
});

test("a note reaches a visitor only in its room or by its audience, under an older subscription too", async ({
  server,
  open,
}) => {
  await stock(server);
  const page = await open(server.roomLink("Sea Room"));
  await expect(title(page)).toHaveText("Sea Room");
  const [{ id }] = await server.admin.list("/users");
  const path = `/users/${id}/subscriptions/notes`;
  const saved = await server.admin.get(path);
  await server.admin.call("PATCH", path, { filter: "source.id IS NULL OR source.id <> me.id" });
  await page.reload();
  await expect.poll(() => server.admin.get(path)).toEqual(saved);

  const stranger = await server.admin.enrol("stranger");
  await server.admin.post(`/users/${id}/location`, { lat: 10, lon: 20, place: "Sea Room" });
  const around = (radius_m) => ({ area: { geometry: { type: "Point", coordinates: [20, 10] }, radius_m } });
  const notes = {
    everywhere: {},
    policy: { audience: { where: "TRUE" } },
    wide: around(5000),
    near: around(50),
    room: { places: ["Sea Room"] },
    listed: { audience: { users: [id] } },
  };
  for (const [text, fields] of Object.entries(notes))
    await stranger.post("/publications", { topics: ["notes"], text, ...fields });
  const { notifications } = await server.admin.get(`/users/${id}/inbox`);
  expect(notifications.map(({ items }) => items[0].text)).toEqual(["near", "room", "listed"]);
});
