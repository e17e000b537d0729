// Importing pictures, audio and translations in the console, and leaving the screen meanwhile.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { button, expect, fill, go, section, test } from "./support/fixtures";
import { ADMIN_TOKEN, BINARY } from "./support/server";

const WORKS = `id,title,Title (French),artist,dated,room,accession_number
w1,Low Tide,Marée basse,Ada Marsh,1884,Sea Room,62.19
w2,Urn,,,600 BC,Sea Room,7/1
`;

const sound = (words: string): Buffer => Buffer.from(`ID3\x04\0\0\0\0\0\0${words}`);

test("a spreadsheet and a folder become works with pictures and audio, once", async ({ server, open }) => {
  const page = await open(server.consoleLink().replace("127.0.0.1", "museum.test"));
  const picture = (width: number): Promise<Buffer> => page.screenshot({ clip: { x: 0, y: 0, width, height: 60 } });
  const [sheet, folder] = [join(server.folder, "works.csv"), join(server.folder, "media")];
  const write = (name: string, content: Buffer | string): void => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  };
  const choose = async (): Promise<void> => {
    await page.locator("input[type=file]").setInputFiles(sheet);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose a folder").click()]);
    await chooser.setFiles(folder);
  };
  writeFileSync(sheet, WORKS);
  write("Paintings/62_19.PNG", await picture(80));
  write("w1.mp3", sound("English"));
  write("w1_fr.mp3", sound("French"));
  write("w1_fr.txt", Buffer.from("\ufeffLa marée", "utf16le"));
  write("7-1.jpg", "<html>Sign in</html>");
  write("stray.jpg", await picture(40));

  await go(page, "Import");
  await choose();
  await page.getByText("How to read it").click();
  await fill(page, { "Language of the titles and texts": "English" });
  const tide = section(page, "Matched files").getByRole("row", { name: /Low Tide/ });
  await expect(tide).toContainText("w1_fr.mp3 audio in French");
  await expect(tide.locator("img")).toHaveJSProperty("naturalWidth", 80);
  await expect(page.getByText(/stray.jpg.* is not used: no work has that id/)).toBeVisible();
  expect(await server.admin.list("/publications")).toEqual([]);
  await button(page, "Import").click();
  await expect(section(page, "Progress")).toContainText("Done: 3 changes made, and 4 files uploaded.");
  await expect(page.getByText(/7-1.jpg.* is not used: it holds no picture/)).toBeVisible();

  const work = await server.admin.get("/publications/w1");
  expect(work).toMatchObject({ language: "en", translations: { fr: { title: "Marée basse" } } });
  const [shown, , transcript] = work.translations.fr.attachments;
  expect(work.media.map(({ media_type }) => media_type)).toEqual([
    "image/png",
    "audio/mpeg",
    "audio/mpeg",
    "text/plain",
  ]);
  expect(shown).toBe(work.attachments[0]);
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const text = await fetch(`${server.url}/v1/spaces/default/attachments/${transcript}`, { headers });
  expect(await text.text()).toBe("La marée");

  // The command line knows the files that the console uploaded.
  const words = [
    "import",
    "collection",
    sheet,
    "--media",
    folder,
    "--json",
    "--url",
    server.url,
    "--token",
    ADMIN_TOKEN,
  ];
  const summary = JSON.parse(String(execFileSync(BINARY, words, { env: {}, stdio: "pipe" })));
  expect(summary.media.changes).toEqual({ added: 0, replaced: 0, unchanged: 4, failed: 1 });

  write("Paintings/62_19.PNG", await picture(90));
  await choose();
  await expect(tide).toContainText("62_19.PNG picture, replaces the old one");
  await expect(tide).toContainText("w1.mp3 audio, already imported");
  await button(page, "Import").click();
  await expect(section(page, "Progress")).toContainText("1 file uploaded.");
  const changed = await server.admin.get("/publications/w1");
  expect([changed.media[0].width, changed.attachments.slice(1)]).toEqual([90, work.attachments.slice(1)]);
});

test("an import goes on while other screens are used, and closing the tab asks", async ({ server, open }) => {
  const page = await open(server.consoleLink());
  let release = () => {};
  const held = new Promise((done) => {
    release = done;
  });
  await page.route(/\/batch$/, async (route) => {
    if (route.request().postData().includes('"w119"')) await held;
    await route.continue();
  });
  const rows = Array.from({ length: 120 }, (_, index) => `w${index},Tile,Mae,1900,Hall\n`).join("");
  const file = { name: "tiles.csv", mimeType: "text/csv", buffer: Buffer.from(`id,title,artist,dated,room\n${rows}`) };
  await go(page, "Import");
  await page.locator("input[type=file]").setInputFiles(file);
  await button(page, "Import").click();
  await expect(section(page, "Progress")).toContainText("101 of 121");

  await go(page, "Works");
  await expect(page.getByText("100 works")).toBeVisible();
  const status = page.getByRole("complementary", { name: "Import" });
  await expect(status).toContainText("101 of 121");
  const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(question.type()).toBe("beforeunload");
  await question.dismiss();

  release();
  await expect(status).toContainText("Done: 121 changes made.");
  await expect(page.getByText("120 works")).toBeVisible();
  await status.getByRole("link", { name: "See the import" }).click();
  await expect(section(page, "Progress")).toContainText("Done: 121 changes made.");
  page.on("dialog", () => expect.soft(false, "a finished import does not ask").toBe(true));
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
});

test("a day's stops are kept from members, and the next day's prune them", async ({ server, open }) => {
  const ann = await server.admin.enrol("ann");
  await server.admin.put("/places/depot");
  const page = await open(server.consoleLink());
  await go(page, "Import");
  const choose = async (rows: string): Promise<void> => {
    const buffer = Buffer.from(`id,lat,lon,radius\n${rows}`);
    await page.locator("input[type=file]").setInputFiles({ name: "stops.csv", mimeType: "text/csv", buffer });
    await fill(page, { "The file holds": "Places with shapes" });
    const set = page.getByLabel("Name of the set that they belong to");
    if (!(await set.isVisible())) await page.getByText("How to read it").click();
    await set.fill("stops");
    await page.getByLabel("Remove the set's places").click();
  };
  const ids = async (api): Promise<string[]> => (await api.list("/places")).map(({ id }) => id);

  await choose("mill,51,1,50\nbarn,52,1,50\n");
  await expect(section(page, "Preview")).toContainText("Visible to staff and services only (2 places).");
  await button(page, "Import").click();
  await expect(section(page, "Progress")).toContainText("Done: 2 changes made.");
  expect(await ids(ann)).toEqual(["depot"]);

  await choose("mill,51,1,50\n");
  await page.getByLabel("Show the places to every member").click();
  await expect(section(page, "Preview")).toContainText("This removes 1 place.");
  await expect(section(page, "Preview")).toContainText("Visible to everyone in the space (1 place).");
  await button(page, "Import").click();
  await expect.poll(() => ids(server.admin)).toEqual(["depot", "mill"]);
  expect(await ids(ann)).toEqual(["depot", "mill"]);
});

test("a table of users is imported, but not its service", async ({ server, open }) => {
  const page = await open(server.consoleLink());
  await go(page, "Import");
  const buffer = Buffer.from("id,name,role,plate\nvan-1,Van 1,,AB 12\nbot,Bot,service,\n");
  await page.locator("input[type=file]").setInputFiles({ name: "vans.csv", mimeType: "text/csv", buffer });
  await fill(page, { "The file holds": "Users, such as drivers or vehicles" });
  await expect(page.getByText("“Let the file make or change services” allows that")).toBeVisible();
  await button(page, "Import").click();
  await expect(section(page, "Progress")).toContainText("Done: 1 change made.");
  expect(await server.admin.list("/users")).toMatchObject([{ id: "van-1", role: "member", attrs: { plate: "AB 12" } }]);
});
