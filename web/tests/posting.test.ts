// Notes, posts and comments, and dealing with rude ones.

import { loseAnswers } from "./support/console";
import { button, expect, field, fill, go, section, submit, test, title } from "./support/fixtures";
import { stock } from "./support/museum";

const link = (within, name) => within.getByRole("link", { name, exact: true });
const note = (text, fields = {}) => ({ topics: ["notes"], text, places: ["Sea Room"], ...fields });
const ownPosts = async ({ admin }) => (await admin.list("/publications")).filter(({ topics }) => topics[0] !== "art");

test.beforeEach(({ server }) => stock(server));

test("a note leaves an open inbox when it is deleted, loses its author or expires", async ({ server, open }) => {
  const page = await open(server.roomLink("Sea Room"));
  await go(page, "Inbox");
  const [ann, ben] = [await server.admin.enrol("ann"), await server.admin.enrol("ben")];
  const deleted = await ann.post("/publications", note("Deleted"));
  const expired = await ann.post("/publications", note("Expired"));
  await ben.post("/publications", note("Orphaned"));
  await ann.post("/publications", note("Kept"));
  const shown = page.getByRole("list", { name: "Inbox" }).getByRole("link");
  await expect(shown).toHaveText(["Kept", "Orphaned", "Expired", "Deleted"]);

  await ann.call("DELETE", `/publications/${deleted.id}`);
  await ben.call("DELETE", "/users/me");
  await ann.call("PATCH", `/publications/${expired.id}`, { expires_at: new Date(Date.now() + 1000) });
  await expect(shown).toHaveText(["Kept"]);
  await page.goto(`${server.url}/#item?id=${expired.id}`);
  await expect(title(page)).toHaveText("Not available");
});

test("a draft outlasts its form, is posted once though an answer is lost, and is found and edited", async ({
  server,
  open,
}) => {
  const page = await open(server.roomLink("Sea Room"), { serviceWorkers: "block" });
  await button(page, "Leave a note").click();
  await fill(page, { Message: "Meet at two" });
  await page.keyboard.press("Escape");
  await button(page, "Leave a note").click();
  await expect(field(page, "Message")).toHaveValue("Meet at two");
  const mend = await loseAnswers(page, "**/publications");
  await button(page, "Post").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("can't be reached");
  await mend();
  await fill(page, { Message: "Meet at three" });
  await button(page, "Post").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  const posts = await ownPosts(server);
  expect(posts).toMatchObject([{ text: "Meet at three" }]);

  await (await server.admin.enrol("ben")).post(`/publications/${posts[0].id}/comments`, { text: "Fine" });
  await page.goto(server.roomLink("Clay Room"));
  await go(page, "Group");
  await link(page, "Your posts").click();
  await expect(page.getByRole("main").getByRole("listitem")).toContainText(/Meet at three.*Sea Room.*For everyone/);
  await link(page, "Meet at three").click();
  await expect(page.getByText("1 person got it, and 1 read it.")).toBeVisible();
  await submit(page, "Edit", { Message: "Meet at four" }, "Save");
  await expect(page.getByText("Meet at four")).toBeVisible();
  expect(await ownPosts(server)).toMatchObject([{ text: "Meet at four", places: ["Sea Room"] }]);

  await fill(page, { "Your comment": " \n " });
  await button(page, "Comment").click();
  await expect(field(page, "Your comment")).toHaveJSProperty("validity.valueMissing", true);
  await fill(page, { "Your comment": "Good" });
  const mendAgain = await loseAnswers(page, "**/comments");
  await button(page, "Comment").click();
  await expect(page.getByRole("alert")).toContainText("can't be reached");
  await mendAgain();
  await button(page, "Comment").click();
  await expect(field(page, "Your comment")).toHaveValue("");
  expect(await server.admin.list(`/publications/${posts[0].id}/comments`)).toHaveLength(2);
});

test("hash signs part topics, capitals do not, and a post may wait for review", async ({ server, open }) => {
  await server.admin.post("/publications", { topics: ["Lions"], text: "From another app" });
  const page = await open(server.roomLink("Sea Room"));
  await go(page, "Feed");
  await submit(page, "Post a picture", { Message: "Pets", Topics: "#cats #dogs" }, "Post");
  await submit(page, "Post a picture", { Message: "Roar", Topics: "LIONS" }, "Post");
  await expect(section(page, "Topics").getByRole("link")).toHaveText(["lions", "cats", "dogs"]);
  await link(page, "lions").click();
  const posts = page.getByRole("main").getByRole("listitem");
  await expect(posts).toContainText(["Roar", "From another app"]);

  await server.admin.call("PATCH", "", { public_posts: "review" });
  await submit(page, "Post a picture", { Message: "Purr" }, "Post");
  await expect(posts.first()).toContainText(/Purr.*Waiting for review/);
  await server.admin.call("PATCH", "", { public_posts: "off" });
  await page.reload();
  await expect(posts).toHaveCount(3);
  await expect(button(page, "Post a picture")).toBeHidden();
});

test("a visitor reports a post and a comment, blocks their author, and undoes that", async ({ server, open }) => {
  const troll = await server.admin.enrol("troll");
  const { id } = await troll.post("/publications", note("Rude"));
  await troll.post(`/publications/${id}/comments`, { text: "Ruder" });
  await server.admin.post("/publications", note("Polite"));
  const page = await open(server.roomLink("Sea Room"));
  await link(page, "Rude").click();
  await submit(page, "Report this post", { "What is wrong? (optional)": "Insulting" }, "Send the report");
  await submit(page, "Report this comment", {}, "Send the report");
  await expect(page.getByText("Staff will look at it")).toBeVisible();
  const flags = await server.admin.list("/flags");
  expect(flags.map(({ reason, comment }) => reason ?? comment.text).sort()).toEqual(["Insulting", "Ruder"]);

  await button(page, "Block").first().click();
  await button(page.getByRole("dialog"), "Block").click();
  const notes = section(page, "Notes").getByRole("listitem").getByRole("link");
  await expect(notes).toHaveText(["Polite"]);
  await page.getByRole("link", { name: "Privacy" }).click();
  await expect(section(page, "What staff can read")).toContainText("even those for one group or person");
  await button(page, "Unblock troll").click();
  await go(page, "Here");
  await expect(notes).toHaveText(["Polite", "Rude"]);
});
