// Alerts in the app: the resident's page, the banner, the inbox and pushes.

import { seriousFaults } from "./support/axe";
import { fromNow, HILLTOP, IN_RIVERSIDE, LOOPBACK, RIVERSIDE, serveSms, stockCounty, warn } from "./support/county";
import { button, expect, field, fill, go, section, submit, test, title } from "./support/fixtures";
import { stock } from "./support/museum";
import { servePushes, shownPushes } from "./support/push";

const banner = (page) => page.getByRole("complementary").getByRole("region", { name: "Alerts" });

test("by one link a resident picks her home on the map, and is warned by text message", async ({ server, open }) => {
  const sms = await serveSms();
  await server.restart(sms.flags);
  await server.admin.put("", { guests: true });
  await server.admin.put("/subscriptions/alerts", { topic: "alerts/#" });
  await server.admin.put("/places/riverside", { name: "Riverside", ...RIVERSIDE });
  const page = await open(`${server.url}/#alerts`);
  await expect(page.getByRole("navigation").getByRole("link")).toHaveText(["Alerts", "Inbox"]);

  await button(page, "Add an address").click();
  await expect(page.locator(".map-pin")).toBeVisible();
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toHaveText("Show where the address is first.");
  await page.locator(".map canvas").click();
  await button(page, "Save").click();
  await expect(section(page, "Your addresses")).toContainText(/Home10\.00\d+, 20\.00\d+/);
  await expect(page.getByText("Alerts can't reach you yet")).toBeVisible();

  await submit(page, "Add a phone number", { "Phone number": "+1 202 555 0123" }, "Send me a code");
  await expect.poll(() => sms.texts).toHaveLength(1);
  await fill(page, { Code: /\d{6,}/.exec(sms.texts[0])[0] });
  await button(page, "Confirm").click();
  await expect(page.getByText("You are signed up.")).toBeVisible();

  await warn(server, "fire", { title: "Fire", area: HILLTOP });
  const translations = { es: { title: "Inundación" } };
  await warn(server, "flood", { title: "Flood", area: RIVERSIDE, priority: "critical", translations });
  await warn(server, "water", { title: "Boil water", places: ["riverside"] });
  const cards = section(page, "In force for you").getByRole("article");
  await expect(cards).toHaveText([/Emergency.*Flood.*For Home/, /Boil water.*For Home/]);
  await expect(section(page, "In force elsewhere")).toContainText("Fire");
  await expect.poll(() => sms.texts.slice(1)).toEqual(["Flood", "Boil water"].map(expect.stringContaining));
  expect(await seriousFaults(page)).toEqual([]);

  await page.goto(server.url);
  await button(page, "Language").click();
  await button(page, "Español Model-translated").click();
  await expect(section(page, "En vigor para ti")).toContainText(/Inundación.*Para Home/);
});

test("an address is typed, taken from the phone or a named place, and removed", async ({ server, open }) => {
  await stockCounty(server);
  await warn(server, "flood", { title: "Flood", area: RIVERSIDE });
  const geolocation = { latitude: 10.005, longitude: 20.025, accuracy: 10 };
  const page = await open(`${server.url}/#alerts`, { geolocation, permissions: ["geolocation"] });
  const [dialog, mine] = [page.getByRole("dialog"), section(page, "In force for you")];
  await button(page, "Add an address").click();
  await page.getByText("Other ways").click();
  await fill(dialog, { "Latitude, longitude": "95, 20" });
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("Type two numbers");
  await button(page, "Use where I am now").click();
  await expect(field(page, "Latitude, longitude")).toHaveValue("10.00500, 20.02500");
  await fill(dialog, { Name: "School", "A named place": "Riverside" });
  await button(page, "Save").click();
  await expect(mine).toContainText(/Flood.*For School/);
  await button(page, "Remove School").click();
  await expect(mine).toContainText("Add an address to see");
  await button(page, "Undo").click();
  await expect(mine).toContainText("For School");
});

test("the banner stands while the alert does, names its room, and folds up", async ({ server, open }) => {
  await stock(server);
  await server.admin.put("/subscriptions/alerts", { topic: "alerts/#" });
  const page = await open(server.roomLink("Sea Room"));
  await expect(title(page)).toHaveText("Sea Room");
  const smoke = { title: "Smoke", places: ["Sea Room"] };
  await warn(server, "smoke", { ...smoke, text: "Go north" });
  await expect(banner(page)).toContainText(/Smoke.*For Sea Room.*Go north/);
  await go(page, "Inbox");
  await expect(page.getByLabel(/unread/)).toBeHidden();
  await page.goto(server.roomLink("Clay Room"));
  await expect(banner(page)).toContainText("For Sea Room · You are not there now");

  await banner(page).getByRole("button").click();
  await page.reload();
  await expect(banner(page)).toHaveText("Smoke");
  expect((await banner(page).boundingBox()).height).toBeLessThan(48);
  await warn(server, "smoke", { ...smoke, text: "Go south" });
  await expect(banner(page)).toContainText("Go south");
  await go(page, "Inbox");
  expect(await seriousFaults(page)).toEqual([]);

  await server.admin.post("/publications/smoke/cancel", { text: "It was toast" });
  await expect(banner(page)).toBeHidden();
  const rows = [/Called off: Smoke.*It was toast/, /Alert updated.*Called off.*Go south/, /Called off.*Go north/];
  await expect(page.locator(".notices > li")).toHaveText(rows);
  await page.reload();
  await expect(page.locator(".notices > li")).toHaveText(rows);
});

test("the banner outlasts a lost connection, and goes at the alert's expiry", async ({ server, open }) => {
  await server.admin.put("/subscriptions/alerts", { topic: "alerts/#" });
  const ann = await server.admin.enrol("ann");
  await ann.put("/users/me/addresses/mum", { name: "Mum's flat", ...IN_RIVERSIDE });
  const flood = { topics: ["alerts"], title: "Flood", area: RIVERSIDE };
  await warn(server, "flood", flood);
  const page = await open(server.appLink(ann), { serviceWorkers: "block" });
  await expect(banner(page)).toContainText("For Mum's flat");
  await page.route("**/v1/**", (route) => route.abort());
  await page.reload();
  await expect(banner(page)).toContainText("Flood");
  await page.unrouteAll();

  await warn(server, "flood", { ...flood, expires_at: fromNow(2) });
  await page.reload();
  await go(page, "Inbox");
  await expect(page.locator(".notices > li").first()).toContainText("Ended");
  await expect(banner(page)).toBeHidden();
});

test("a push replaces the last one of its alert, and a critical one stays on screen", async ({ server, open }) => {
  await server.restart(LOOPBACK);
  await stockCounty(server);
  const page = await open(`${server.url}/#alerts`, { permissions: ["notifications"] });
  await servePushes(page);
  await field(page, "Notifications on this device").click();
  const [{ id }] = await server.admin.list("/users");
  await expect.poll(() => server.admin.list(`/users/${id}/channels`)).toHaveLength(1);
  const shows = (words) =>
    expect.poll(() => shownPushes(page)).toEqual([{ words: expect.stringMatching(words), requireInteraction: true }]);
  await warn(server, "fire", { title: "Fire", text: "Go north", priority: "critical" });
  await shows(/Go north/);
  await warn(server, "fire", { title: "Fire", text: "Go south", priority: "critical" });
  await shows(/Go south/);
  await server.admin.post("/publications/fire/cancel", { text: "It is out" });
  await shows(/Fire.*It is out/s);
});
