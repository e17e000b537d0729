// Every screen and dialog of the demo, for the accessibility test and for screenshots.

import { awaitMap, button, expect, field, fill, go, section, title } from "./fixtures";
import { picture } from "./museum";

function guide(page, look) {
  const stop = async (name) => {
    await expect(page.locator(".loading")).toHaveCount(0);
    await look(name, page);
  };
  const dialog = async (opener, name, prepare) => {
    await button(page, opener).first().click();
    await expect(page.getByRole("dialog")).toBeVisible();
    await prepare?.(page.getByRole("dialog"));
    await stop(name);
    await page.keyboard.press("Escape");
    await expect(page.locator("dialog")).toHaveCount(0);
  };
  const screen = async (route, name = route) => {
    const before = await page.locator("main").elementHandle();
    await page.evaluate((hash) => location.assign(`#${hash}`), route);
    await before.waitForElementState("hidden");
    await stop(name);
  };
  return { stop, dialog, screen };
}

export async function tourApp(demo, open, look) {
  const page = await open(demo.url);
  const { stop, dialog, screen } = guide(page, look);
  await stop("door");
  await page.goto(demo.appLink);
  await expect(section(page, "Notes")).toContainText("by the window");
  await stop("here");
  await dialog("Change room", "rooms");
  await dialog("Leave a note", "note");
  await screen("explore");
  await screen("explore?artist=Ada+Marsh", "search");
  await screen("item?id=1.1", "work");

  await go(page, "Feed");
  await button(page, "Post a picture").click();
  await fill(page, { Message: "From the terrace", Topics: "sunsets" });
  await field(page, "Photo").setInputFiles(await picture(page));
  await stop("picture");
  await button(page, "Post").click();
  await button(page, "Follow sunsets").click();
  await expect(page.locator("img.photo")).toBeVisible();
  await stop("feed");
  await page.getByRole("link", { name: "From the terrace" }).click();
  await expect(page.locator("img.photo.full")).toBeVisible();
  await stop("post");

  await screen("interests");
  await dialog("When we are together", "interest");
  await screen("group");
  await dialog("Invite", "invitation");
  await screen("privacy");
  await dialog("Delete me", "delete");
  await demo.admin.put("/subscriptions/alerts", { topic: "alerts/#" });
  await demo.admin.put("/publications/storm", {
    topics: ["alerts"],
    title: "Storm",
    text: "Stay indoors.",
    priority: "critical",
  });
  await screen("alerts");
  await screen("inbox");
  await screen("join?code=ABCD", "join");
}

export async function tourConsole(demo, open, look) {
  await demo.admin.put("/subscriptions/alerts", { topic: "alerts/#" });
  await demo.admin.put("/publications/closing", {
    topics: ["alerts"],
    title: "Closing at five",
    places: ["Night Room"],
  });
  await demo.admin.put("/users/Ann/channels/phone", { type: "ntfy", topic: "made-up", url: "https://museum.test" });
  const page = await open(`${demo.url}/console`);
  const poster = await demo.admin.enrol("poster", { name: "A poster" });
  const attachments = [(await poster.post("/attachments", (await picture(page)).buffer)).id];
  const post = await poster.post("/publications", { topics: ["chat"], text: "Buy my prints", attachments });
  await (await demo.admin.enrol("reader")).post(`/publications/${post.id}/flags`, { reason: "An advertisement" });
  const { stop, dialog, screen } = guide(page, look);
  await stop("door");
  await page.goto(demo.consoleLink);
  await expect(page.getByText(/\d\d people in sight/)).toBeVisible();
  await expect(section(page, "Arrivals and departures")).toContainText("entered");
  await stop("map");
  await awaitMap(page, "Clay Room");
  await button(page, "Put a test user on the map").click();
  await expect(section(page, "Test user")).toContainText("enter");
  await stop("test-user");
  await button(page, "Clay Room").click();
  await expect(page.getByText("Drag the shape")).toBeVisible();
  await stop("place");

  await screen("alerts");
  await dialog("New alert", "alert", async (form) => {
    await fill(form, { "Send it to": "An area on the map" });
    await expect(button(form, "Add a point at the cross")).toBeVisible();
  });
  await screen("activity");
  await screen("why?user=Ann&publication=1.4", "why");
  await expect(field(page, "Publication")).toHaveValue("1.4");
  await button(page, "Explain").click();
  await expect(page.getByRole("table")).toBeVisible();
  await stop("verdicts");
  await screen("import");
  const works = "id,title,artist,dated,room\n1,Poppies,Mae O'Hara,1931,East Wing\n,No id,,,East Wing\n";
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "works.csv", mimeType: "text/csv", buffer: Buffer.from(works) });
  await expect(section(page, "Preview")).toBeVisible();
  await stop("preview");
  await screen("start");
  await screen("works");
  await fill(page, { Search: "1.1" });
  await expect(page.getByText(/^\d works?$/)).toBeVisible();
  const edit = () =>
    page
      .getByRole("button", { name: /^Edit / })
      .first()
      .getAttribute("aria-label");
  await dialog(await edit(), "work");
  await screen("tours");
  await dialog(await edit(), "tour", async (form) => {
    await fill(form, { "Add a work": "marsh" });
    await expect(form.getByRole("list", { name: "Works found" })).toBeVisible();
    // In a search box, Escape would only clear the text.
    await page.keyboard.press("Tab");
  });
  await screen("app");
  await fill(page, { "Find a text": "room" });
  await page.mouse.wheel(0, 500);
  await stop("words");
  await screen("moderation");
  await screen("figures");
  await screen("codes?tour=bay", "stop-codes");
  await screen("codes");
  await screen("vehicles");
  await screen("rules");
  await dialog("New rule: Late", "rule");
  await screen("publications");
  await dialog("Edit 1.1", "editor", (form) => form.getByText("More settings").click());
  await screen("subscriptions");
  await dialog("New subscription", "filter", async (form) => {
    await fill(form, { Filter: "artists = 'Ada Marsh' AND AND year_from < 1900" });
    await expect(form.locator("mark")).toBeVisible();
  });
  await screen("users");
  await screen("user?id=Ann", "user");
  await dialog("New token", "token");
  await screen("spaces");
  await screen("cluster");
  await screen("api");
  await field(page, "Find a call").fill("POST …/query");
  await page.locator("summary").first().click();
  await expect(title(page)).toHaveText("API reference");
  await stop("call");
}
