// The app as a museum's guide: pictures, audio, search, the map and the museum's own look.

import { accentsOf } from "../src/ui/brand";
import { seriousFaults } from "./support/axe";
import { button, expect, field, fill, go, section, submit, test, title } from "./support/fixtures";
import { png, stockGuide, upload } from "./support/guide";
import { square } from "./support/museum";

const link = (within, name) => within.getByRole("link", { name, exact: true });
const tabs = (page) => page.getByRole("navigation").getByRole("link");

test("a room opens on its pictures, and a work has its label, a zoom and audio", async ({ server, open }) => {
  await stockGuide(server);
  const page = await open(server.roomLink("Sea Room"));
  const thumbnail = section(page, "2 works").locator("img");
  await expect(thumbnail).toBeInViewport({ ratio: 1 });
  await expect(thumbnail).toHaveCSS("object-fit", "contain");
  await expect(page.locator(".empty")).toHaveCount(0);

  await link(page, "Low Tide").click();
  await expect(page.locator("main")).toContainText(/Circle of Mae O'Hara.*Irish · 1851–1929.*harbour board.*62\.19\.1/);
  await expect(link(page, "Read more at museum.test")).toHaveAttribute("href", "https://museum.test/works/tide");
  await button(page, "Enlarge the picture").click();
  const enlarged = page.getByRole("dialog").getByRole("img");
  await expect(enlarged).toHaveJSProperty("naturalWidth", 1500);
  await button(page, "Zoom in").click();
  await expect(enlarged).toHaveJSProperty("clientWidth", 780);
  const touch = await page.context().newCDPSession(page);
  for (const [type, reach] of [
    ["touchStart", 40],
    ["touchMove", 60],
    ["touchMove", 80],
  ]) {
    await touch.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [-reach, reach].map((x) => ({ x: 195 + x, y: 400 })),
    });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(enlarged).toHaveJSProperty("clientWidth", 1560);
  await page.keyboard.press("Escape");

  await button(page, "Listen").click();
  await expect.poll(() => page.locator("audio").evaluate((audio) => audio.currentTime)).toBeGreaterThan(0);
  const shown = () =>
    (({ title, artist, artwork }) => [title, artist, artwork.length])(navigator.mediaSession.metadata);
  expect(await page.evaluate(shown)).toEqual(["Low Tide", "Circle of Mae O'Hara", 1]);
  await page.getByText("Transcript").click();
  await expect(page.getByText("Look at the horizon.")).toBeVisible();

  await server.admin.call("PATCH", "/publications/tide", { title: "Ebb", attrs: { url: "javascript:alert(1)" } });
  await page.reload();
  await expect(title(page)).toHaveText("Ebb");
  await expect(page.getByRole("link", { name: "Read more" })).toHaveCount(0);
});

test("a video plays in place, and a file that can't be played is a download", async ({ server, open }) => {
  await stockGuide(server);
  const page = await open(server.roomLink("Sea Room"));
  const film = await page.evaluate(async () => {
    const canvas = document.createElement("canvas");
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm;codecs=vp8" });
    setInterval(() => canvas.getContext("2d").fillRect(Math.random() * 300, 0, 9, 9), 30);
    const parts = [];
    recorder.ondataavailable = ({ data }) => parts.push(data);
    recorder.start(100);
    while (new Blob(parts).size < 2000) await new Promise((wake) => setTimeout(wake, 100));
    return [...new Uint8Array(await new Blob(parts).arrayBuffer())];
  });
  const attachments = [
    await upload(server.admin, Buffer.from(film), "video/webm"),
    await upload(server.admin, Buffer.concat([Buffer.from("ID3"), Buffer.alloc(200, 3)]), "audio/mpeg"),
  ];
  await server.admin.call("PATCH", "/publications/ferry", { attachments });
  await link(page, "The Morning Ferry").click();
  await button(page, "Watch").click();
  await expect(page.locator("video")).toHaveJSProperty("videoWidth", 300);
  await button(page, "Listen").click();
  await expect(button(page, "Download the file")).toBeVisible();
});

test("Here shows the room's present matches, whatever the inbox holds", async ({ server, open }) => {
  await stockGuide(server);
  const ann = await server.admin.enrol("ann");
  await ann.put("/users/me/subscriptions/news", { type: "content", topic: "news" });
  await ann.post("/users/me/location", { place: "Sea Room" });
  const page = await open(server.appLink(ann));
  await link(page, "Interests").click();
  await submit(page, "An artist", { Artist: "Mae O'Hara" }, "Add");
  for (let count = 0; count < 55; count++)
    await server.admin.post("/publications", { topics: ["news"], text: "News", audience: { users: ["ann"] } });
  await ann.post("/users/me/inbox/read", { seq: (await ann.get("/users/me/inbox")).last_seq });
  await go(page, "Here");
  await page.reload();
  const matches = section(page, "Matches your interests");
  await expect(matches).toContainText("Low Tide");
  await server.admin.call("PATCH", "/publications/tide", { places: ["Hall"] });
  await server.admin.call("PATCH", "/publications/jug", { places: ["Sea Room"] });
  await expect(matches).toContainText("Jug with Herons");
  await expect(matches).not.toContainText("Low Tide");
});

test("a room's list gets its next page even if it is refreshed while that loads", async ({ server, open }) => {
  await stockGuide(server);
  await server.admin.put("/subscriptions/alerts", { topic: "alerts/#" });
  const study = { topics: ["art"], title: "Study", places: ["Hall"] };
  await Promise.all(Array.from({ length: 70 }, () => server.admin.post("/publications", study)));
  const page = await open(server.roomLink("Sea Room"), { serviceWorkers: "block" });
  await expect(title(page)).toHaveText("Sea Room");
  const held = [];
  const hold = (route) =>
    route.request().postDataJSON().cursor && held.length === 0 ? held.push(route) : route.continue();
  await page.route("**/query", hold);
  await page.goto(`${server.url}/#room?id=Hall`);
  const rows = page.getByRole("link", { name: "Study" });
  await expect(rows).toHaveCount(50);
  await page.evaluate(() => scrollTo(0, 1e6));
  await expect.poll(() => held.length).toBe(1);

  await server.admin.post("/publications", study);
  await server.admin.post("/publications", { topics: ["alerts"], title: "Mind the step" });
  await expect(section(page, "71 works")).toBeAttached();
  await held[0].continue();
  await expect(rows).toHaveCount(71);
});

test("Back returns to the same place in a list, with its search", async ({ server, open }) => {
  await stockGuide(server);
  const study = (number) => ({
    topics: ["art"],
    title: `Study ${number}`,
    places: ["Hall"],
    attrs: { artists: ["Ada Marsh"] },
  });
  await Promise.all(
    Array.from({ length: 70 }, (_, number) => server.admin.put(`/publications/${number}`, study(number))),
  );
  await Promise.all(
    Array.from({ length: 70 }, () => server.admin.post("/publications", { topics: ["sea"], title: "Study" })),
  );
  const page = await open(server.roomLink("Hall"));
  await expect(title(page)).toHaveText("Hall");
  for (const screen of ["here", "feed?topic=sea", "explore?artist=Ada+Marsh"]) {
    await page.goto(`${server.url}/#${screen}`);
    if (screen.startsWith("explore")) {
      await fill(page, { "Search the works": "study 6" });
      await expect(section(page, "70 works")).toBeHidden();
      await fill(page, { "Search the works": "stud" });
    }
    const rows = page.getByRole("link", { name: "Study" });
    await expect(async () => {
      await page.evaluate(() => scrollTo(0, 1e6));
      expect(await rows.count()).toBe(70);
    }).toPass();
    await rows.nth(60).evaluate((row) => row.scrollIntoView({ block: "center" }));
    const before = await rows.nth(60).boundingBox();
    await rows.nth(60).click();
    await expect(title(page)).toContainText("Study");
    await (screen === "here" ? page.goBack() : button(page, "Back").click());
    await expect.poll(() => rows.nth(60).boundingBox(), screen).toEqual(before);
  }
  await expect(field(page, "Search the works")).toHaveValue("stud");
});

test("Explore finds a number, opens a room in its answer, and hints at backward years", async ({ server, open }) => {
  await stockGuide(server);
  const page = await open(server.roomLink("Sea Room"));
  await go(page, "Explore");
  for (const words of ["62.19.1", "HERON", "maree"]) {
    await fill(page, { "Search the works": words });
    await expect(section(page, "1 work")).toContainText(words === "HERON" ? "Jug with Herons" : "Low Tide");
  }
  await fill(page, { "Search the works": "", "From year": "1900", "To year": "1890" });
  await expect(page.getByText("The first year is after the last")).toBeVisible();
  await expect(page.locator(".work")).toHaveCount(0);
  await button(page, "Swap the years").click();
  await link(page, "Clay Room: 1 work").click();
  await expect(title(page)).toHaveText("Clay Room");
  await expect(section(page, "Matches your search")).toContainText("Jug with Herons");
  expect(await server.admin.list("/locations")).toMatchObject([{ places: ["Sea Room"] }]);
  await button(page, "I am here").click();
  await expect(page.getByText("You are in")).toBeVisible();
  expect(await server.admin.list("/locations")).toMatchObject([{ places: ["Clay Room"] }]);
});

test("the door takes a room's name in any capitals or language, a stop's number and a pasted link", async ({
  server,
  open,
}) => {
  await stockGuide(server);
  for (const [code, heading] of [
    ["clay  ROOM", "Clay Room"],
    ["salle de la mer", "Sea Room"],
    ["102", "Jug with Herons"],
    [server.roomLink("Hall"), "Hall"],
  ]) {
    const page = await open(server.url);
    await fill(page, { "Code or token": code });
    await button(page, "Sign in").click();
    await expect(title(page)).toHaveText(heading);
  }
});

test("the map loads when opened, and shows her floor, her group and an answer's rooms", async ({ server, open }) => {
  await stockGuide(server);
  const [ann, ben] = [await server.admin.enrol("ann"), await server.admin.enrol("ben", { name: "Ben" })];
  const group = await ann.post("/groups", { name: "Club" });
  await ben.post("/groups/join", { code: (await ann.post(`/groups/${group.id}/invitations`)).code });
  await ben.put("/users/me/shares/club", { groups: [group.id] });
  await ben.post("/users/me/location", { place: "Hall" });
  await ann.post("/users/me/location", { place: "Clay Room" });
  const page = await open(server.appLink(ann));
  const hasPlan = () => performance.getEntriesByType("resource").some(({ name }) => name.includes("assets/plan-"));
  await expect(title(page)).toHaveText("Clay Room");
  expect(await page.evaluate(hasPlan)).toBe(false);
  await link(page, "Map").click();
  const plan = section(page, "Map");
  await expect(plan.locator("a")).toHaveText(["Clay Room"]);
  await expect(plan.locator(".person title")).toHaveText(["You are here"]);
  expect(await page.evaluate(hasPlan)).toBe(true);
  await expect(page.getByRole("list", { name: "On the map" })).toContainText("BenHall · Floor 0");
  await button(page, "Floor 0").click();
  await expect(plan.locator(".person title")).toHaveText(["Ben"]);

  await go(page, "Explore");
  await fill(page, { "Search the works": "ferry" });
  await link(page, "Show on the map").click();
  await expect(plan.locator(".marked")).toHaveAccessibleName("Sea Room 1 work");
  await plan.locator(".marked").click();
  await expect(title(page)).toHaveText("Sea Room");
});

test("the app has the museum's name, logo, colour and screens, and large text fits", async ({ server, open }) => {
  await stockGuide(server);
  const [name, logo] = ["Harbour Museum of Art", await upload(server.admin, png(256, 256), "image/png")];
  await server.admin.put("/app", { name, logo, color: "#ffee00" });
  const page = await open(server.roomLink("Sea Room"), { locale: "de", viewport: { width: 320, height: 640 } });
  await expect(page).toHaveTitle(`Sea Room · ${name}`);
  await expect(page.locator("header img")).toHaveJSProperty("naturalWidth", 256);
  await expect(page.locator("link[rel=icon]")).toHaveAttribute("href", /app\/logo$/);
  const manifest = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  expect([manifest.errors, JSON.parse(manifest.data).name]).toEqual([[], name]);
  await expect(section(page, "2 Werke")).toBeVisible();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const channels = accentsOf("#ffee00", colorScheme)
      .accent.match(/\w\w/g)
      .map((hex) => Number.parseInt(hex, 16));
    await expect(tabs(page).first()).toHaveCSS("color", `rgb(${channels.join(", ")})`);
    expect(await seriousFaults(page)).toEqual([]);
  }

  await page.evaluate(() => document.documentElement.style.setProperty("font-size", "200%"));
  for (const screen of ["here", "explore", "tours", "tour?id=water", "item?id=tide", "map"]) {
    await page.goto(`${server.url}/#${screen}`);
    await expect(page.locator(".loading")).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), screen).toBe(320);
  }
  const spilling = (parts) =>
    parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent);
  expect(await page.locator("header, .brand, .tools > *, nav, nav a").evaluateAll(spilling)).toEqual([]);

  await server.admin.call("PATCH", "/app", { screens: ["tours", "explore"], languages: ["en"] });
  await page.goto(`${server.url}/#feed`);
  await page.reload();
  await expect(title(page)).toHaveText("Explore");
  await expect(tabs(page)).toHaveText(["Explore", "Tours"]);
  await expect(page.locator(".tools > *")).toHaveText([/Privacy/]);
});

test("any colour gives readable accents", () => {
  const light = (hex) =>
    hex.match(/\w\w/g).reduce((sum, digits, index) => {
      const value = Number.parseInt(digits, 16) / 255;
      return (
        sum + [0.2126, 0.7152, 0.0722][index] * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)
      );
    }, 0.05);
  const steps = ["00", "33", "66", "99", "cc", "ff"];
  const colors = steps.flatMap((red) => steps.flatMap((green) => steps.map((blue) => `#${red}${green}${blue}`)));
  const ratios = colors.flatMap((color) =>
    Object.entries({ light: ["#f7f5f0", "#ffffff"], dark: ["#131718", "#1d2324"] }).flatMap(([scheme, backs]) => {
      const { accent, tint } = accentsOf(color, scheme);
      return [...backs, tint].map((back) => Math.max(light(accent) / light(back), light(back) / light(accent)));
    }),
  );
  expect(Math.min(...ratios)).toBeGreaterThanOrEqual(4.5);
});

test("a town's app never speaks of rooms, works or artists", async ({ server, open }) => {
  await server.admin.put("", { guests: true });
  await server.admin.put("/places/Harbour", { geometry: square(20, 10) });
  const page = await open(server.url);
  const museumWords = /\b(rooms?|works?|artists?)\b/i;
  await expect(title(page)).toHaveText("Welcome");
  await expect(page.locator("body")).not.toContainText(museumWords, { useInnerText: true });
  await page.goto(server.roomLink("Harbour"));
  await expect(button(page, "Change place")).toBeVisible();
  for (const name of ["Map", "Interests", "Privacy", "Feed", "Group", "Inbox", "Here"]) {
    await page.getByRole("link", { name }).first().click();
    await expect(title(page)).toHaveText(name === "Here" ? "Harbour" : name);
    await expect(page.locator(".loading")).toHaveCount(0);
    expect(await page.locator("body").innerText(), name).not.toMatch(museumWords);
  }
  await expect(tabs(page)).toHaveText(["Here", "Feed", "Group", "Alerts", "Inbox"]);
});
