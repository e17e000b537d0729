// The console's map.

import { once } from "node:events";
import { createServer } from "node:http";
import { awaitMap, button, expect, fill, go, section, submit, test } from "./support/fixtures";
import { picture, square, stock } from "./support/museum";

/** A point of the map, in pixels from its middle. */
async function onMap(page) {
  const box = await page.locator(".map canvas").boundingBox();
  return (right, down) => [box.x + box.width / 2 + right, box.y + box.height / 2 + down];
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 8 });
  await page.mouse.up();
}

/** A click finds only what has been drawn, and the page can't say when that is. */
async function pick(page, point, name) {
  const otherEditor = page.getByRole("region").filter({ hasNot: page.getByRole("heading", { name }) });
  await expect(async () => {
    if (await button(otherEditor, "Cancel").isVisible()) await button(otherEditor, "Cancel").click();
    if (!(await section(page, name).isVisible())) await page.mouse.click(...point);
    await expect(section(page, name)).toBeVisible({ timeout: 1000 });
  }).toPass();
}

test("an operator draws a fence, sees an enter, and moves a corner", async ({ server, open }) => {
  await stock(server);
  const van = await server.admin.enrol("van");
  await van.post("/users/me/location", { lon: 21, lat: 11 });
  const page = await open(server.consoleLink());
  await expect(page.getByText("1 person in sight")).toBeVisible();
  await awaitMap(page, "Sea Room");
  await button(page, "New place").click();
  await button(page, "Area").click();
  await expect(page.getByText("Click each corner")).toBeVisible();
  const at = await onMap(page);
  for (const corner of [at(-80, -80), at(80, -80), at(80, 80), at(-80, 80), at(-80, -80)])
    await page.mouse.click(...corner, { delay: 20 });
  await fill(page, { Name: "Depot" });
  await button(page, "Save").click();
  await expect(button(page, "Depot")).toBeVisible();

  await van.post("/users/me/location", { lon: 20.0005, lat: 10.0005 });
  await expect(section(page, "Arrivals and departures")).toContainText("van entered Depot");

  const corners = async () => (await server.admin.get("/places/Depot")).geometry.coordinates[0].map(String);
  const before = await corners();
  await pick(page, at(40, 40), "Depot");
  await expect(section(page, "Depot")).toContainText("Drag the shape");
  await drag(page, at(80, 80), at(150, 150));
  await button(page, "Save").click();
  await expect.poll(async () => (await corners()).filter((corner) => !before.includes(corner))).toHaveLength(1);
});

test("a test user with a visitor's interests is dragged, and leaves nothing behind", async ({ server, open }) => {
  await stock(server);
  await server.admin.put("/places/Far Room", { geometry: square(20.002, 10) });
  await (await server.admin.enrol("ann")).put("/users/me/subscriptions/old", {
    type: "content",
    filter: "year_to < 1900",
  });
  const page = await open(server.consoleLink());
  await go(page, "Why not?");
  await fill(page, { User: "ann", Publication: "The Morning Ferry" });
  await button(page, "Explain").click();
  await expect(section(page, "ann has not had it")).toContainText(/old.*filter.*year_to < 1900.*1938/);

  await page.getByRole("link", { name: "Walk the map as they would" }).click();
  await awaitMap(page, "Sea Room");
  await button(page, "Put a test user on the map").click();
  const pin = await page.getByRole("button", { name: "Test user. Drag it" }).boundingBox();
  await drag(page, [pin.x + pin.width / 2, pin.y + pin.height / 2], (await onMap(page))(-200, 0));
  await expect(section(page, "Test user")).toContainText("enter: Sea Room");
  await expect(section(page, "Test user")).toContainText("old: 1 item: Low Tide");
  await button(page, "Remove").click();
  await expect.poll(() => server.admin.list("/users")).toMatchObject([{ id: "ann" }]);
});

test("the tree counts whom staff may see, in places with no shape, across a restart", async ({ server, open }) => {
  await server.admin.put("/places/Wing");
  await server.admin.put("/places/Hall", { parent: "Wing" });
  const [shown, hidden] = [await server.admin.enrol("shown"), await server.admin.enrol("hidden")];
  await shown.put("/users/me/shares/all", { public: true });
  for (const user of [shown, hidden]) await user.post("/users/me/location", { place: "Hall" });
  const page = await open(server.consoleLink(await server.admin.enrol("sam", { role: "staff" })));
  const counts = section(page, "Places").getByRole("img");
  await expect(counts).toHaveText(["1", "1"]);
  await expect(page.getByRole("link", { name: "Users" })).toBeHidden();
  await server.restart();
  await shown.post("/users/me/location", { place: "Wing" });
  await expect(counts).toHaveText(["1", "0"]);
  await fill(page, { "Latitude, longitude": "144.9, 93.2" });
  await button(page, "Go").click();
  await expect(page.getByRole("alert")).toContainText("Type two numbers");
  await fill(page, { "Latitude, longitude": "44.9585, -93.2741" });
  await button(page, "Go").click();
  await expect(page.locator(".maplibregl-ctrl-scale")).toHaveText(/^\d\d\sm$/);
});

test("a level shows its own places", async ({ server, open }) => {
  await server.admin.put("/places/Foyer", { geometry: square(20, 10), level: 0 });
  await server.admin.put("/places/Terrace", { geometry: square(20, 10), level: 1 });
  const page = await open(server.consoleLink());
  await button(page, "Level 1").click();
  await awaitMap(page, "Terrace");
  await pick(page, (await onMap(page))(40, 40), "Terrace");
});

test("a setting adds a tile server, and its credit", async ({ server, open }) => {
  const tiles = createServer().listen(0, "127.0.0.1").unref();
  await once(tiles, "listening");
  const [otherHost, asked] = [`127.0.0.1:${tiles.address().port}`, []];
  const { buffer } = await picture(await open(server.url));
  tiles.on("request", (request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "access-control-allow-origin": "*", "content-type": "image/jpeg" }).end(buffer);
  });
  await server.restart(["--map-tiles", `http://${otherHost}/{z}/{x}/{y}.jpg`, "--map-attribution", "© <b>Mappers</b>"]);
  const page = await open(server.consoleLink(), { otherHost });
  await expect(page.getByText("© <b>Mappers</b>")).toBeVisible();
  await expect.poll(() => asked[0] ?? "").toMatch(/^\/\d+\/\d+\/\d+\.jpg$/);
});

test("a found zone is not moved by panning, nor replaced by a new room, and the room gets a code", async ({
  server,
  open,
}) => {
  await stock(server);
  const before = await server.admin.get("/places/Sea Room");
  const page = await open(server.consoleLink());
  await awaitMap(page, "Sea Room");
  const at = await onMap(page);
  const dragAndSave = async (isMoved) => {
    await button(page, "Sea Room").click();
    await expect(page.getByText("Drag the shape's points")).toBeVisible();
    if (isMoved) await button(page, "Move the whole shape").click();
    await drag(page, at(40, 40), at(120, 90));
    await button(page, "Save").click();
    await expect(section(page, "Places")).toBeVisible();
    return server.admin.get("/places/Sea Room");
  };
  expect(await dragAndSave(false)).toEqual(before);
  const moved = await dragAndSave(true);
  expect(moved.geometry).not.toEqual(before.geometry);

  await button(page, "Sea Room").click();
  await expect(section(page, "Sea Room")).toBeVisible();
  await button(page, "New place").click();
  await button(page, "Circle").click();
  await button(page, "Add a point at the cross").click();
  await fill(page, { Name: "Annex", "Add a translation": "French", "Name in French": "Annexe" });
  await button(page, "Save").click();
  await expect(button(page, "Annex")).toBeVisible();
  expect(await server.admin.get("/places/Sea Room")).toEqual(moved);
  await go(page, "QR codes");
  await expect(page.locator(".sign")).toHaveText([/Annex.*Annexe/, /Clay Room/, /Sea Room/]);
});

test("a test user is removed after a reload, and deleting a room says how many works it has", async ({
  server,
  open,
}) => {
  await stock(server);
  await server.admin.put("/places/Clay Room", { parent: "Sea Room" });
  const page = await open(server.consoleLink());
  await awaitMap(page, "Sea Room");
  await button(page, "Put a test user on the map").click();
  await expect(section(page, "Test user")).toContainText("enter: Sea Room");
  await page.reload();
  await expect(section(page, "Test user")).toContainText("still here");
  await button(page, "Remove").click();
  await expect(section(page, "Test user")).not.toContainText("still here");
  expect(await server.admin.list("/users")).toEqual([]);

  await button(page, "Sea Room").click();
  await button(page, "Delete").click();
  await expect(page.getByRole("dialog")).toContainText("2 works are in it");
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(section(page, "Places")).toBeVisible();
  await go(page, "Works");
  await expect(page.getByText("No room", { exact: true })).toHaveCount(2);
  await submit(page, "Edit Low Tide", { Room: "Clay Room" }, "Save");
  await expect(page.getByText("No room", { exact: true })).toHaveCount(1);
});
