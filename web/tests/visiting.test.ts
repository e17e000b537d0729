// One visitor.

import { button, expect, field, fill, go, section, submit, test, title } from "./support/fixtures";
import { picture, stock } from "./support/museum";

test.beforeEach(({ server }) => stock(server));

test("a room's link lets a guest in, and another room's keeps the same guest", async ({ server, open }) => {
  const page = await open(server.roomLink("Sea Room"));
  await expect(title(page)).toHaveText("Sea Room");
  await expect(section(page, "2 works")).toContainText("Low Tide");
  await expect(section(page, "Artists")).toContainText("Tunde Okoro");
  const tab = await page.context().newPage();
  await tab.goto(server.roomLink("Clay Room"));
  await expect(title(tab)).toHaveText("Clay Room");
  expect((await server.admin.list("/locations")).map(({ places }) => places)).toEqual([["Clay Room"]]);
});

test("the door takes a room's code or a token, and a wrong code leaves no guest behind", async ({ server, open }) => {
  for (const [code, heading] of [
    ["Clay Room", "Clay Room"],
    [(await server.admin.enrol("ann")).token, "Where are you?"],
  ]) {
    const page = await open(server.url);
    await expect(page).toHaveTitle(/Waypost/);
    await fill(page, { "Code or token": "Attic" });
    await button(page, "Sign in").click();
    await expect(page.getByRole("alert")).toContainText("not known here");
    await fill(page, { "Code or token": code });
    await button(page, "Sign in").click();
    await expect(title(page)).toHaveText(heading);
  }
  expect(await server.admin.list("/users")).toHaveLength(2);
});

test("GPS finds the room, and the visitor can have it forgotten", async ({ server, open }) => {
  const geolocation = { longitude: 20.0005, latitude: 10.0005, accuracy: 5 };
  const page = await open(server.url, { geolocation, permissions: ["geolocation"] });
  await button(page, "Continue as a guest").click();
  await field(page, "Use GPS").click();
  await expect(title(page)).toHaveText("Sea Room");
  await page.getByRole("link", { name: "Privacy" }).click();
  await expect(section(page, "The venue")).toContainText("90 days after your last visit");
  await button(page, "Forget where I am").click();
  await expect(page.getByText("The venue does not know where you are.")).toBeVisible();
  expect(await server.admin.list("/locations")).toEqual([]);
});

test("interests come from forms, and what they match shows live", async ({ server, open }) => {
  const page = await open(server.roomLink("Sea Room"));
  await page.getByRole("link", { name: "Interests", exact: true }).click();
  await submit(page, "An artist", { Artist: "Mae O'Hara" }, "Add");
  await submit(page, "A period", { "From year": "1930", "To year": "1940" }, "Add");
  await field(page, "How many works a room has").click();
  await expect(section(page, "You are told about").getByRole("listitem")).toHaveText([
    "Works by Mae O'Hara",
    "Works from 1930 to 1940",
  ]);
  await go(page, "Here");
  const matches = section(page, "Matches your interests");
  await expect(matches).toContainText(/O'Hara.*Low Tide.*2 works.*1930 to 1940.*Morning Ferry/);
  const attrs = { artists: ["Mae O'Hara"] };
  await server.admin.put("/publications/new", { topics: ["art"], title: "Just Hung", places: ["Sea Room"], attrs });
  await expect(matches).toContainText("Just Hung");
});

test("a search names the rooms, and a like brings a recommendation with its reason", async ({ server, open }) => {
  const page = await open(server.roomLink("Sea Room"));
  await go(page, "Explore");
  await fill(page, { "Search the works": "o'hara" });
  await expect(section(page, "Rooms that have them").getByRole("listitem")).toHaveText([
    "Clay Room: 1 work",
    "Sea Room: 1 work",
  ]);
  await fill(page, { "To year": "1890" });
  await expect(section(page, "Rooms that have them").getByRole("listitem")).toHaveText(["Sea Room: 1 work"]);
  await button(page, "Like Low Tide").click();
  await fill(page, { "Search the works": "", "To year": "" });
  await expect(section(page, "For you").getByRole("listitem").first()).toContainText(
    /Jug with Herons.*Because of: Mae O'Hara$/,
  );

  const picks = section(page, "For you").getByRole("link");
  const [before, like] = [await picks.allTextContents(), button(section(page, "For you"), "Like Jug with Herons")];
  await like.click();
  await expect(section(page, "Your likes").getByRole("link")).toHaveText(["Jug with Herons", "Low Tide"]);
  await like.click();
  await expect(like).toHaveAttribute("aria-pressed", "false");
  await expect(picks).toHaveText(before);
  const [{ id }] = await server.admin.list("/users");
  expect((await server.admin.get(`/users/${id}/profile`)).liked).toEqual(["tide"]);
});

test("a reason is never an article or the topic of all works, and gives a medium whole", async ({ server, open }) => {
  for (const [id, title] of [
    ["port", "Le Port"],
    ["pont", "Le Pont"],
  ]) {
    const attrs = { medium: "Oil on canvas" };
    await server.admin.put(`/publications/${id}`, { topics: ["art"], title, places: ["Sea Room"], attrs });
  }
  const page = await open(`${server.url}/#item?id=port`);
  const reasons = section(page, "More like this").locator(".reason");
  await expect(reasons.first()).toHaveText("Because of: Oil on canvas");
  await expect(reasons.filter({ hasText: /\b(art|Le)$/ })).toHaveCount(0);
});

test("a work that two interests match is told once, also on coming back", async ({ server, open }) => {
  const page = await open(server.roomLink("Clay Room"));
  await page.getByRole("link", { name: "Interests", exact: true }).click();
  await submit(page, "An artist", { Artist: "Tunde Okoro" }, "Add");
  await submit(page, "A period", { "From year": "1930", "To year": "1940" }, "Add");
  for (const room of ["Sea Room", "Clay Room", "Sea Room"]) {
    await page.goto(server.roomLink(room));
    await expect(title(page)).toHaveText(room);
  }
  await server.admin.post("/publications", { topics: ["notes"], text: "The last", places: ["Sea Room"] });
  await go(page, "Inbox");
  await expect(page.getByRole("list", { name: "Inbox" }).getByRole("link")).toHaveText([
    "The last",
    "The Morning Ferry",
  ]);
});

test("after 18 codes, each in a new tab, the newest tab works and gets an alert", async ({ server, open }) => {
  await server.admin.put("/subscriptions/alerts", { topic: "alerts/#" });
  let page = await open(server.roomLink("Sea Room"));
  await expect(title(page)).toHaveText("Sea Room");
  const refused = [];
  page.context().on("response", (response) => response.status() === 429 && refused.push(response.url()));
  for (let number = 2; number <= 18; number++) {
    await server.admin.put(`/places/Room ${number}`);
    // A person scans at most a code a second. A fast machine would exceed her rate limit by its page loads alone.
    await page.waitForTimeout(1000);
    page = await page.context().newPage();
    await page.goto(server.roomLink(`Room ${number}`));
    await expect(title(page)).toHaveText(`Room ${number}`);
  }
  await server.admin.post("/publications", { topics: ["alerts"], title: "Leave the building" });
  await expect(page.getByRole("complementary")).toContainText("Leave the building");
  await expect(page.getByText("No connection")).toBeHidden();
  expect(refused).toEqual([]);
});

test("a link that fails says so in its heading", async ({ server, open }) => {
  const page = await open(server.roomLink("Attic"));
  await expect(page.getByRole("alert")).toContainText("That place is not known here.");
  await expect(title(page)).toHaveText("That did not open");
  await page.goto(server.appLink({ token: "wrong" }));
  await expect(page.getByRole("alert")).toContainText("That code or token is not known here.");
  await expect(title(page)).toHaveText("That did not open");
});

test("a picture starts a topic, which another visitor follows and pages through", async ({ server, open }) => {
  const [poster, reader] = [await open(server.roomLink("Sea Room")), await open(server.roomLink("Clay Room"))];
  await go(poster, "Feed");
  await button(poster, "Post a picture").click();
  await fill(poster, { Message: "The first", Topics: "#sunsets, sea" });
  await field(poster, "Photo").setInputFiles(await picture(poster));
  await button(poster, "Post").click();
  await expect(poster.getByRole("link", { name: "sunsets" })).toBeVisible();
  for (let number = 0; number < 25; number++)
    await server.admin.post("/publications", { topics: ["sunsets"], text: "Later" });

  await go(reader, "Feed");
  await button(reader, "Follow sunsets").click();
  const posts = section(reader, "From topics you follow").getByRole("listitem");
  await expect(async () => {
    await reader.keyboard.press("End");
    expect(await posts.count()).toBe(26);
  }).toPass();
  await expect(posts.last().getByRole("img")).toHaveJSProperty("complete", true);
});

test("deleting oneself erases the user and their notes", async ({ server, open }) => {
  const page = await open(server.roomLink("Sea Room"));
  await submit(page, "Leave a note", { Message: "Mine" }, "Post");
  await page.getByRole("link", { name: "Privacy" }).click();
  await submit(page, "Delete me", {});
  await expect(title(page)).toHaveText("Welcome");
  expect(await server.admin.list("/users")).toEqual([]);
  expect(await server.admin.list("/publications")).toHaveLength(3);
});
