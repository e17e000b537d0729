// The console's works, tours, app settings and printed codes.

import { loseAnswers, recording, textFile, WIDE_LOGO } from "./support/console";
import { button, expect, field, fill, go, section, submit, test, title } from "./support/fixtures";
import { picture, scan, stock } from "./support/museum";

const group = (page, name) => page.getByRole("group", { name, exact: true });

async function upload(within, files, count) {
  await within.getByLabel("Add files").setInputFiles(files);
  await expect(within.getByRole("listitem")).toHaveCount(count);
  await expect(within.getByText("Uploading…")).toBeHidden();
}

async function save(page) {
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("staff find a work by its words, move it by a room's name, and give it media in two languages", async ({
  server,
  open,
}) => {
  await stock(server);
  await server.admin.put("/places/r-17", { name: "Harbour Hall" });
  const page = await open(server.consoleLink(await server.admin.enrol("sam", { role: "staff" })));
  await go(page, "Works");
  await fill(page, { Search: "okoro ferr" });
  await expect(page.getByRole("row")).toHaveText([/Work/, /The Morning Ferry.*Sea Room.*No picture/]);
  await button(page, "Edit The Morning Ferry").click();
  await expect(field(page, "Written in")).toBeVisible();
  const languages = await field(page, "Written in").getByRole("option").allTextContents();
  expect(languages.filter((name, index) => /^[a-z]/.test(name) || languages.indexOf(name) < index)).toEqual([]);
  const files = group(page, "Pictures, audio and video");
  await upload(files, [recording("en.wav"), textFile("en.txt", "A ferry leaves."), await picture(page)], 3);
  await button(files, "Move Picture 1 up").click();
  await expect(button(files, "Move Picture 1 up")).toBeFocused();
  await page.keyboard.press("Enter");
  await button(files, "Read the transcript").click();
  await expect(files).toContainText("A ferry leaves.");
  await fill(page, { Room: "Harbour Hall", "Written in": "English", "Add a translation": "French" });
  await fill(page, { "Title in French": "Le bac du matin", "Add a translation": "German" });
  await upload(group(page, "Pictures, audio and video in French"), recording("fr.wav"), 1);
  await page.keyboard.press("Escape");
  await button(page, "Edit The Morning Ferry").click();
  await expect(field(page, "Title in French")).toHaveValue("Le bac du matin");
  await save(page);
  await expect(page.getByRole("row").last()).toContainText(/Harbour Hall.*Audio.*Transcript/);
  await expect(page.getByRole("row").locator("img")).toBeVisible();

  const first = await server.admin.get("/publications/ferry");
  const kindsOf = (ids, { media }) => ids.map((id) => media.find((file) => file.id === id).media_type.split("/")[0]);
  expect(first).toMatchObject({ places: ["r-17"], language: "en", attrs: { artists: ["Tunde Okoro"] } });
  expect(Object.keys(first.translations)).toEqual(["fr"]);
  expect(kindsOf(first.attachments, first)).toEqual(["image", "audio", "text"]);
  const [sharedPicture, frenchAudio, ...others] = first.translations.fr.attachments;
  expect([sharedPicture, others]).toEqual([first.attachments[0], []]);
  expect(first.attachments).not.toContain(frenchAudio);

  await button(page, "Edit The Morning Ferry").click();
  await button(files, "Remove Picture 1").click();
  await upload(files, await picture(page), 3);
  await save(page);
  const second = await server.admin.get("/publications/ferry");
  expect(second.attachments).not.toContain(sharedPicture);
  expect(second.translations.fr).toEqual({
    title: "Le bac du matin",
    attachments: [second.attachments[2], frenchAudio],
  });
});

test("a tour is ordered and numbered, and its stops get codes in the museum's name", async ({ server, open }) => {
  await stock(server);
  await server.admin.put("/tours/clay", { title: "Clay", stops: [{ publication: "jug", number: 2 }] });
  const page = await open(server.consoleLink());
  await go(page, "App");
  await fill(page, { Name: "Harbour Museum", "Or its code": "7A1F3D", "Add a language": "Welsh" });
  await page.getByLabel("Choose a logo").setInputFiles(WIDE_LOGO);
  await expect(page.getByRole("img", { name: "The logo" })).toBeVisible();
  for (const language of ["Spanish", "German", "Arabic"]) await button(page, `Remove ${language}`).click();
  await field(page, "Feed").click();
  await fill(page, { "Find a text": "continue as a" });
  await fill(page, { "Continue as a guest": "Come in" });
  await go(page, "Works");
  await go(page, "App");
  await expect(page.getByText("Not saved yet")).toBeVisible();
  await button(page, "Save").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  const app = await server.admin.get("/app");
  expect(app).toMatchObject({ name: "Harbour Museum", color: "#7a1f3d", languages: ["en", "fr", "cy"] });
  expect([app.screens.length, app.screens.includes("feed")]).toEqual([7, false]);
  expect(app.words).toEqual({ en: { "door.guest": "Come in" } });
  await expect(page.getByRole("img", { name: "The logo" })).toHaveJSProperty("naturalHeight", 512);
  expect((await server.admin.get("/app/manifest")).icons).toMatchObject([{ src: "logo" }]);

  await go(page, "Tours");
  await button(page, "New tour").click();
  await fill(page, { Title: "Highlights", "Add a translation": "French", "Title in French": "À voir" });
  for (const name of ["Low Tide", "The Morning Ferry", "Jug with Herons"]) {
    await fill(page, { "Add a work": name });
    await page.keyboard.press("Enter");
    await button(page, `Add ${name}`).click();
  }
  await fill(page, { "Number of Low Tide": "2" });
  await expect(group(page, "Stops")).toContainText("Another work has 2");
  await fill(page, { "Number of Low Tide": "1" });
  await button(page, "Move Jug with Herons up").click();
  await save(page);
  expect((await server.admin.list("/tours")).find(({ id }) => id !== "clay")).toMatchObject({
    translations: { fr: { title: "À voir" } },
    stops: [
      { publication: "tide", number: 1 },
      { publication: "jug", number: 2 },
      { publication: "ferry", number: 3 },
    ],
  });

  await page.getByRole("link", { name: "Print codes for Highlights" }).click();
  await page.emulateMedia({ media: "print" });
  const sign = page.locator(".sign").last();
  await expect(sign).toContainText(/Harbour Museum.*3.*The Morning Ferry/);
  await expect(sign.locator("img")).toBeVisible();
  await expect(sign).toHaveCSS("border-top-color", "rgb(122, 31, 61)");
  const link = await scan(sign.locator(".qr"));
  expect(link).toBe(`${server.url}/#stop?space=default&number=3`);
  await expect(title(await open(link))).toHaveText("The Morning Ferry");

  await page.emulateMedia({ media: "screen" });
  await server.admin.call("DELETE", "/publications/jug");
  await go(page, "Tours");
  await submit(page, "Edit Highlights", { Title: "Shorter" }, "Save");
  await expect(page.getByRole("row", { name: "Shorter" })).toContainText("Shorter2French");
});

test("the entrance's code opens the guide with no sign-in, unless guests are refused", async ({ server, open }) => {
  await stock(server);
  const page = await open(server.consoleLink());
  await go(page, "QR codes");
  await fill(page, { "Codes for": "The entrance" });
  const link = await scan(page.getByRole("img", { name: "QR code of Welcome" }));
  const visitor = await open(link);
  await button(visitor, "Clay Room").click();
  await expect(title(visitor)).toHaveText("Clay Room");
  await visitor.goto(link);
  await expect(visitor).toHaveURL(/#here/);
  await expect(title(visitor)).toHaveText("Clay Room");
  expect(await server.admin.list("/users")).toHaveLength(1);

  await server.admin.call("PATCH", "", { guests: false });
  await expect(field(await open(link), "Code or token")).toBeVisible();
});

test("saving again after a lost answer makes one alert, one work, one user and one token", async ({ server, open }) => {
  await stock(server);
  const page = await open(server.consoleLink(), { serviceWorkers: "block" });
  const twice = async (opener, values, last, urls) => {
    await button(page, opener).click();
    await fill(page.getByRole("dialog"), values);
    if (opener === "New alert") await button(page, "Review").click();
    const restore = await loseAnswers(page, urls);
    await button(page, last).click();
    await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
    await restore();
    await button(page, last).click();
    await expect(button(page, last)).toBeHidden();
  };
  await go(page, "Alerts");
  await twice("New alert", { Title: "Closing", Place: "Sea Room" }, "Send the alert", "**/publications{,/*}");
  await go(page, "Works");
  await twice("New work", { Title: "Urn", Room: "Clay Room" }, "Save", "**/publications{,/*}");
  const titles = (await server.admin.list("/publications")).map(({ title }) => title);
  expect(titles.filter((each) => ["Closing", "Urn"].includes(each)).sort()).toEqual(["Closing", "Urn"]);
  await go(page, "Users");
  await twice("New user", { Id: "u1", Name: "Ann", Language: "French" }, "Save", "**/users/*");
  await expect(page.locator('option[value="Ann (u1)"]')).toBeAttached();
  await fill(page, { "A user's tokens, subscriptions and channels": "Ann (u1)" });
  await button(page, "Open").click();
  await expect(title(page)).toHaveText("Ann");
  await twice("New token", { Name: "Tablet" }, "Make", "**/tokens");
  const [{ id }, ...others] = await server.admin.list("/users/u1/tokens");
  const headers = { authorization: `Bearer ${await field(page, "Token").inputValue()}` };
  const me = await fetch(`${server.url}/v1/spaces/default/users/me`, { headers });
  expect([await me.json(), others]).toMatchObject([{ id: "u1", language: "fr" }, []]);
  await expect(section(page, "Tokens")).toContainText(id);
});

test("a name that is typed into an audience counts, even without Enter", async ({ server, open }) => {
  await stock(server);
  await server.admin.put("/users/u1", { name: "Ann" });
  const page = await open(server.consoleLink());
  await go(page, "Publications");
  await button(page, "New publication").click();
  await page.getByText("More settings").click();
  await expect(page.locator('option[value="Ann (u1)"]')).toBeAttached();
  await fill(page, {
    Id: "hello",
    Topics: "news",
    "Waits in these places": "Clay Room",
    "Only for these users": "Ann (u1)",
  });
  await save(page);
  expect(await server.admin.get("/publications/hello")).toMatchObject({
    places: ["Clay Room"],
    audience: { users: ["u1"] },
  });
});

test("the first steps follow what a space has", async ({ server, open }) => {
  const page = await open(`${server.url}/console`);
  await fill(page, { Token: server.admin.token });
  await button(page, "Sign in").click();
  await expect(page.getByRole("img", { name: "To do" })).toHaveCount(5);
  await page.getByRole("link", { name: "Set up the app" }).click();
  await field(page, "Let guests in").click();
  await expect.poll(() => server.admin.get("")).toMatchObject({ guests: true });
  await server.admin.put("/places/Hall");
  await go(page, "Works");
  await submit(page, "New work", { Title: "Urn", Room: "Hall" }, "Save");
  await go(page, "First steps");
  await expect(page.getByRole("listitem").filter({ has: page.getByRole("img", { name: "Done" }) })).toHaveText([
    /1 work/,
    /guests/,
  ]);
});
