// The console's moderation queue and figures.

import { readFileSync } from "node:fs";
import axe from "axe-core";
import { restartAt } from "./support/console";
import { button, expect, field, fill, go, section, test } from "./support/fixtures";
import { picture, stock } from "./support/museum";

async function confirm(card, label) {
  await button(card, label).click();
  await button(card.getByRole("dialog"), label).click();
  await expect(card).toBeHidden();
}

test("staff dismiss, remove, ban and approve from one queue", async ({ server, open }) => {
  await stock(server);
  const { admin } = server;
  const [ann, bob] = [await admin.enrol("ann", { name: "Ann" }), await admin.enrol("bob", { name: "Bob" })];
  const page = await open(server.consoleLink());
  const photo = await bob.post("/attachments", (await picture(page)).buffer);
  const post = (text, more) => bob.post("/publications", { topics: ["chat"], text, ...more });
  const [rude, fine] = [
    await post("Rude", { attachments: [photo.id], anonymous: true }),
    await post("Fine", { audience: { users: ["ann"] } }),
  ];
  const comment = await bob.post("/publications/tide/comments", { text: "Boo" });
  for (const user of [ann, await admin.enrol("cy")])
    await user.post(`/publications/${rude.id}/flags`, { reason: "Unkind" });
  await ann.post(`/publications/${fine.id}/flags`);
  await ann.post(`/publications/tide/comments/${comment.id}/flags`);

  await go(page, "Moderation");
  const card = (name) => page.getByRole("article", { name, exact: true });
  await expect(page.getByRole("article")).toHaveText([
    /2 reports.*unnamed.*Rude.*Unkind/,
    /Bob.*Fine/,
    /Bob.*Boo.*Low Tide/,
  ]);
  await expect(card("Rude").locator("img")).toBeVisible();
  await button(card("Fine"), "Dismiss").click();
  await confirm(card("Boo"), "Remove");
  await confirm(card("Rude"), "Remove and ban");
  expect([await admin.list("/flags"), await admin.list("/publications/tide/comments")]).toEqual([[], []]);
  expect((await admin.list("/publications")).flatMap(({ text }) => text ?? [])).toEqual(["Fine"]);
  await expect(post("Again")).rejects.toThrow("banned");
  await expect(section(page, "Bans")).toContainText("The writer of an anonymous post");
  await button(page, "Lift the ban").click();
  await expect(page.getByText("No one is banned.")).toBeVisible();

  await fill(page, { "Visitors' public posts": "Hold until staff approve them" });
  await expect.poll(() => admin.get("")).toMatchObject({ public_posts: "review" });
  const held = await post("Kind");
  const staff = await open(server.consoleLink(await admin.enrol("sam", { role: "staff" })));
  await go(staff, "Moderation");
  await expect(field(staff, "Visitors' public posts")).toBeDisabled();
  await expect(staff.getByRole("article")).toContainText(/Waits for approval.*Kind/);
  await bob.call("PATCH", `/publications/${held.id}`, { translations: { fr: { text: "Changé" } } });
  await button(staff, "Approve").click();
  await expect(staff.getByRole("article")).toContainText(/just changed it.*Changé/);
  await expect(ann.get(`/publications/${held.id}`)).rejects.toThrow("404");
  await button(staff, "Approve").click();
  await expect(staff.getByText("Nothing is reported")).toBeVisible();
  expect(await ann.get(`/publications/${held.id}`)).toMatchObject({ text: "Kind" });
});

test("the figures count rooms once, leave out small groups, and download as safe CSV", async ({ server, open }) => {
  await restartAt(server, "2090-03-01 14:10:00");
  await server.admin.put("", { timezone: "Asia/Tokyo" });
  await server.admin.put("/places/wing");
  await server.admin.put("/places/sea", { name: '=1+1,"Mer"', parent: "wing" });
  await server.admin.put("/places/clay", { name: "Clay Room", parent: "wing" });
  for (let number = 0; number < 6; number++) {
    const visitor = await server.admin.enrol(`v${number}`);
    await visitor.post("/users/me/location", { place: "sea" });
    if (number < 4) await visitor.post("/users/me/location", { place: "clay" });
  }
  await restartAt(server, "2090-03-03 09:00:00");
  const page = await open(server.consoleLink());
  await go(page, "Figures");
  await fill(page, { From: "2090-03-04", To: "2090-03-03" });
  await expect(field(page, "To")).toHaveAccessibleDescription(/not before/);
  await fill(page, { From: "2090-02-25" });
  await expect(page.getByRole("img", { name: "The busiest is 1 Mar, with 6 visits" })).toBeVisible();
  await expect(section(page, "The whole period").getByRole("row")).toHaveText([/Place/, /Mer"6Too few people/]);
  await fill(page, { By: "Hour" });
  await expect(page.getByRole("img", { name: "The busiest is 23:00, with 6 visits" })).toBeVisible();
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ preload: false, resultTypes: ["violations"] }));
  expect(violations.map(({ id }) => id)).toEqual([]);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download CSV").click()]);
  expect(readFileSync(await download.path(), "utf8").split("\r\n")).toEqual([
    '\ufeff"hour","place","name","visits","median_dwell_s"',
    `"2090-03-01 23:00","sea","'=1+1,""Mer""",6,`,
    "",
  ]);
  await fill(page, { Place: "Clay Room" });
  await expect(page.getByText("There are no figures")).toBeVisible();
});
