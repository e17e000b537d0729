// What holds for both pages.

import { execFileSync } from "node:child_process";
import { button, expect, field, fill, go, section, submit, test, title } from "./support/fixtures";
import { square, stock } from "./support/museum";

const HTML = `<img src=x onerror="alert(1)"><b>"bold"</b>'&amp;`;
const APP_SCREENS = ["here", "explore", "feed", "group", "inbox", "interests", "privacy"];
const CONSOLE_SCREENS = [
  "map",
  "alerts",
  "activity",
  "codes",
  "works",
  "tours",
  "moderation",
  "publications",
  "subscriptions",
  "users",
];

/** The page does both, since the browser may not yet know the new address when it is told to reload. */
async function reloadAt(page, screen) {
  const reload = (hash) => [history.replaceState(null, "", `#${hash}`), setTimeout(() => location.reload())];
  await Promise.all([page.waitForEvent("load"), page.evaluate(reload, screen)]);
}

test("the demo's two links are signed in, and people move", async ({ demo, open }) => {
  const [app, desk] = [await open(demo.appLink), await open(demo.consoleLink)];
  await expect(title(app)).toHaveText("Night Room");
  await go(app, "Group");
  await expect(section(app, "Sketching club").locator("bdi.tag")).toHaveCount(4);
  await expect(section(desk, "Arrivals and departures")).toContainText("entered");
  for (const page of [app, desk]) expect(page.url()).not.toContain("token");
});

test("text made of HTML stays text everywhere", async ({ server, open }) => {
  const { admin } = server;
  const id = encodeURIComponent(HTML);
  await admin.put(`/places/${id}`, { name: HTML, kind: HTML, geometry: square(20, 10) });
  const user = await admin.enrol(HTML, { name: HTML });
  await user.put(`/users/me/subscriptions/${id}`, { type: "content" });
  const group = await user.post("/groups", { name: HTML });
  await user.put("/users/me/shares/all", { groups: [group.id] });
  const said = { title: HTML, text: HTML, places: [HTML] };
  await admin.put(`/publications/${id}`, { ...said, topics: ["art"], attrs: { artists: [HTML], dated: HTML } });
  await admin.put("/publications/alert", { ...said, topics: ["alerts", HTML] });
  await admin.put(`/subscriptions/${id}`, { topic: HTML });
  await user.post(`/publications/${id}/comments`, { text: HTML });
  await admin.put(`/tours/${id}`, { title: HTML, stops: [{ publication: HTML }] });
  await user.post(`/publications/${id}/flags`, { reason: HTML });
  await user.post("/users/me/location", { lon: 20.0005, lat: 10.0005 });

  const [app, desk] = [await open(server.appLink(user)), await open(server.consoleLink())];
  await expect(app).toHaveTitle(`${HTML} · Waypost`);
  await expect(desk.getByRole("navigation")).toBeVisible();
  const others = CONSOLE_SCREENS.filter((screen) => screen !== "activity");
  for (const [page, screens] of [
    [app, [...APP_SCREENS, `item?id=${id}`, `explore?artist=${id}`]],
    [desk, [...others, `user?id=${id}`]],
  ]) {
    for (const screen of screens) {
      await reloadAt(page, screen);
      await expect(page.locator("main"), screen).toContainText(HTML);
      await expect(page.locator(".loading")).toHaveCount(0);
      await expect(page.locator("b, img[onerror]"), screen).toHaveCount(0);
    }
  }
  await go(desk, "Map");
  await expect(async () => {
    await desk.locator(".map canvas").hover();
    await desk.mouse.move(0, 0);
    await desk.locator(".map canvas").hover();
    await expect(desk.locator(".maplibregl-popup")).toHaveText(HTML, { timeout: 1000 });
  }).toPass();
});

test("the policy stops a script that does get into the page", async ({ server, page }) => {
  await page.goto(server.url);
  const blocked = await page.evaluate(() => {
    document.body.insertAdjacentHTML("beforeend", '<img src="data:," onerror="window.hasRun = true">');
    return new Promise((found) =>
      addEventListener("securitypolicyviolation", (event) => found(event.effectiveDirective)),
    );
  });
  expect([blocked, await page.evaluate(() => window.hasRun)]).toEqual(["script-src-attr", undefined]);
});

test("every screen says when it is loading, has failed, or is empty", async ({ server, open }) => {
  const ann = await server.admin.enrol("ann");
  for (const [link, screens] of [
    [server.appLink(ann), APP_SCREENS],
    [server.consoleLink(), CONSOLE_SCREENS],
  ]) {
    const page = await open(link, { serviceWorkers: "block" });
    await expect(page.getByRole("navigation")).toBeVisible();
    if (screens === CONSOLE_SCREENS) await server.admin.call("DELETE", "/users/ann");
    for (const screen of screens) {
      let fail = () => {};
      const failing = new Promise((done) => {
        fail = done;
      });
      await page.route("**/v1/**", (route) =>
        failing.then(() => route.fulfill({ status: 500, json: { code: "internal", detail: "broken" } })),
      );
      await reloadAt(page, screen);
      await expect(page.locator("main .loading").first(), screen).toBeVisible();
      fail();
      await expect(page.getByRole("alert").first(), screen).toContainText(/broken/i);
      await expect(button(page, "Try again").first(), screen).toBeVisible();
      await page.unrouteAll({ behavior: "ignoreErrors" });
      await page.reload();
      await expect(page.locator(".empty").first(), screen).toBeVisible();
    }
  }
});

test("a visitor's first load is under 150 KiB", async ({ server, page }) => {
  await stock(server);
  const sizes = [];
  page.context().on("requestfinished", (request) => request.serviceWorker() || sizes.push(request.sizes()));
  await page.goto(server.roomLink("Sea Room"));
  await expect(section(page, "2 works")).toBeVisible();
  const kib =
    (await Promise.all(sizes)).reduce((sum, each) => sum + each.responseBodySize + each.responseHeadersSize, 0) / 1024;
  console.log(`first load: ${kib.toFixed(1)} KiB`);
  expect(kib).toBeGreaterThan(10);
  expect(kib).toBeLessThan(150);
});

test("over plain HTTP the app names what needs HTTPS, and over HTTPS it has it", async ({ server, open }) => {
  await stock(server);
  const openByName = () => open(server.roomLink("Sea Room").replace("127.0.0.1", "museum.test"));
  const plain = await openByName();
  await submit(plain, "Leave a note", { Message: "It works" }, "Post");
  await button(plain, "Change room").click();
  await expect(field(plain, "Use GPS")).toHaveAccessibleDescription(/GPS needs HTTPS/);
  await button(plain, "Close").click();
  await go(plain, "Inbox");
  await expect(plain.getByText(/needs HTTPS/)).toHaveCount(2);

  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=museum.test -keyout key.pem -out cert.pem";
  execFileSync("openssl", request.split(" "), { cwd: server.folder, stdio: "pipe" });
  const tls = ["--tls-cert", `${server.folder}/cert.pem`, "--tls-key", `${server.folder}/key.pem`];
  await server.restart([...tls, "--member-text-bytes", "65536"]);
  const [secure, writer] = [await openByName(), await openByName()];
  await go(secure, "Inbox");
  await expect(field(secure, "Notify me when the app is closed")).toBeEnabled();
  // Far more than one TLS record, so a frame that was left in a buffer would never arrive.
  await button(writer, "Leave a note").click();
  await fill(writer, { Message: `${"word ".repeat(10_000)}the end` });
  await button(writer, "Post").click();
  await expect(secure.getByRole("list", { name: "Inbox" })).toContainText(/the end.*It works/);
});
