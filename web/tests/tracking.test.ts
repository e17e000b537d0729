// The page that a tracking link opens.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { seriousFaults } from "./support/axe";
import { expect, test, title } from "./support/fixtures";
import { CUSTOMER, DEPOT } from "./support/fleet";
import { square } from "./support/museum";
import { tileFile, vectorTile } from "./support/tiles";

async function makeLink({ admin }, fields = {}) {
  await admin.put("/users/van");
  return admin.post("/users/van/links", { name: "Order <1042>", destination: CUSTOMER, ...fields });
}

test("a customer follows a van on a light page, which sends the token in no URL", async ({ server, page }) => {
  await server.admin.put("/app", { name: "Swift Couriers", color: "#7a1f3d" });
  const { url, token } = await makeLink(server);
  const [sizes, sent] = [[], []];
  page.on("requestfinished", (request) => sizes.push(request.sizes()));
  page.on("request", (request) => sent.push(request.url().replace(/#.*/, ""), request.headers().referer));
  await page.goto(url);
  const status = page.getByRole("status");
  await expect(status).toContainText("Not visible right now");
  await expect(page).toHaveTitle("Order <1042> · Swift Couriers");

  await server.admin.post("/users/van/location", { ...DEPOT, at: new Date(Date.now() - 7.1 * 60_000).toISOString() });
  await expect(status).toHaveText("2.4 km away");
  await expect(page.getByText(/^Updated \d minutes ago. The vehicle may have moved/)).toBeVisible();
  await expect(page.getByRole("img", { name: /^The vehicle and its destination/ })).toBeVisible();
  const bytes = (await Promise.all(sizes)).map((each) => each.responseBodySize + each.responseHeadersSize);
  const kib = bytes.reduce((sum, each) => sum + each) / 1024;
  console.log(`tracking page: ${kib.toFixed(1)} KiB`);
  expect(kib).toBeLessThan(60);
  expect(await seriousFaults(page)).toEqual([]);

  await page.context().setOffline(true);
  await expect(page.getByRole("alert")).toContainText("No connection");
  await expect(status).toHaveText("2.4 km away");
  await server.admin.post("/users/van/location", CUSTOMER);
  await page.context().setOffline(false);
  await expect(status).toHaveText("At the destination");
  await expect(page.getByRole("alert")).toBeHidden();
  expect(sent.join()).not.toContain(token);

  await page.goto(url.replace(/&token.*/, ""));
  await expect(status).toContainText("This link is incomplete");
});

test("the page shows the map file, and a tile server only if that is public", async ({ server, open }) => {
  const file = join(server.folder, "town.pmtiles");
  const tile = vectorTile({
    water: {
      path: [
        [0, 0],
        [2048, 0],
        [0, 4096],
      ],
      tag: ["name", "Sea"],
    },
  });
  writeFileSync(file, tileFile("mvt", tile, { attribution: "Mappers", vector_layers: [{ id: "water" }] }));
  const tiles = ["--map-tiles", `http://museum.test:${new URL(server.url).port}/{z}/{x}/{y}.png`];
  await server.restart(["--map-file", file, ...tiles]);
  await server.admin.put("/places/yard", { geometry: square(-0.1, 51.5) });
  const { url } = await makeLink(server, { name: undefined, destination: { place: "yard" } });
  await server.admin.post("/users/van/location", CUSTOMER);
  const page = await open(url, { locale: "de", colorScheme: "dark" });
  await expect(title(page)).toHaveText("Live-Standort");
  await expect(page.getByRole("status")).toHaveText(/^2,\d km entfernt$/);
  await expect(page.locator(".attribution")).toHaveText("Mappers");
  for (const name of ["Fahrzeug", "Ziel"]) await expect(page.getByRole("img", { name, exact: true })).toBeInViewport();
  expect(await seriousFaults(page)).toEqual([]);
  await page.close();

  await server.restart([...tiles, "--public-map-tiles"]);
  const other = await open(`${server.url}/track`, { otherHost: new URL(tiles[1]).host });
  await Promise.all([
    other.context().waitForEvent("request", (request) => request.url().includes("museum.test")),
    other.goto(url),
  ]);
});
