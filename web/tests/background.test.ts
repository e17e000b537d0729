// The maps' background, from a PMTiles file.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { awaitMap, expect, test } from "./support/fixtures";
import { square } from "./support/museum";
import { tileFile, vectorTile } from "./support/tiles";

const CREDIT = '<a href="https://example.org">&copy; Mappers</a><img src="x" onerror="throw 1">';
const WEST: [number, number][] = [
  [0, 0],
  [2048, 0],
  [0, 4096],
  [-2048, 0],
];
const MERIDIAN: [number, number][] = [
  [2200, 0],
  [0, 4096],
];

async function serve(server, file: Buffer, flags: string[] = []) {
  writeFileSync(join(server.folder, "town.pmtiles"), file);
  await server.restart(["--map-file", join(server.folder, "town.pmtiles"), ...flags]);
}

/** The colours on a line across the map, from west to east. */
async function colours(page): Promise<string[]> {
  const picture = await page.locator(".map canvas").screenshot();
  return page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, image.height >> 1, image.width, 1);
    const hex = (at) => Array.from(data.slice(at * 4, at * 4 + 3), (part) => part.toString(16).padStart(2, "0"));
    return [...new Set(Array.from({ length: image.width }, (_, at) => `#${hex(at).join("")}`))];
  }, Array.from(picture));
}

for (const [schema, roads, tag] of [
  ["Protomaps", "roads", ["kind", "highway"]],
  ["OpenMapTiles", "transportation", ["class", "motorway"]],
] as const) {
  test(`a file in the ${schema} schema is drawn in both themes, with its credit as text`, async ({ server, open }) => {
    const tile = vectorTile({ water: { path: WEST, tag: ["name", "Sea"] }, [roads]: { path: MERIDIAN, tag } });
    await serve(
      server,
      tileFile("mvt", tile, { attribution: CREDIT, vector_layers: [{ id: "water" }, { id: roads }] }),
    );
    const page = await open(server.consoleLink(), { deviceScaleFactor: 2 });
    await expect(page.locator(".attribution")).toHaveText("© Mappers");
    await expect.poll(() => colours(page)).toEqual(expect.arrayContaining(["#bcd4e0", "#f1efe9", "#f3dfb2"]));
    await page.emulateMedia({ colorScheme: "dark" });
    await expect.poll(() => colours(page)).toEqual(expect.arrayContaining(["#182c38", "#22282a", "#6b6650"]));
  });
}

test("raster tiles lie under the places, and a setting replaces their credit", async ({ server, open }) => {
  const blank = await open(server.consoleLink());
  await blank.goto("about:blank");
  await blank.setContent('<body style="background: #40c080">');
  const tile = await blank.screenshot({ clip: { x: 0, y: 0, width: 256, height: 256 } });
  await serve(server, tileFile("png", tile, { attribution: CREDIT }), ["--map-attribution", "Our survey"]);
  await server.admin.put("/places/Yard", { geometry: square(20, 10) });
  const page = await open(server.consoleLink());
  await awaitMap(page, "Yard");
  await expect(page.locator(".attribution")).toHaveText("Our survey");
  await expect.poll(() => colours(page)).toContain("#40c080");
  // The place's fill tints the green, and does not hide under it.
  expect((await colours(page)).filter((colour) => /^#3.[ab].[78].$/.test(colour))).not.toEqual([]);
});

test("with no file, the page does not load the reader of tiles", async ({ server, open }) => {
  await server.admin.put("/places/Yard", { geometry: square(20, 10) });
  const page = await open(server.consoleLink());
  const loaded = (): Promise<string> =>
    page.evaluate(() =>
      performance
        .getEntries()
        .map(({ name }) => name)
        .join(),
    );
  await expect.poll(loaded).toContain("/map.json");
  await awaitMap(page, "Yard");
  expect(await loaded()).not.toMatch(/tile-file|pmtiles/);
});
