// Two visitors, together.

import { button, expect, field, fill, go, section, submit, test, title } from "./support/fixtures";
import { picture, scan, stock } from "./support/museum";

const SHARING = "Share where I am with this group";

/** Ann is in the Sea Room, and Ben, who scanned her invitation, in the Clay Room. */
async function pair(server, open) {
  await stock(server);
  const [ann, ben] = [await open(server.roomLink("Sea Room")), await open(server.roomLink("Clay Room"))];
  await expect(title(ben)).toHaveText("Clay Room");
  await go(ann, "Group");
  await submit(ann, "Make a group", { "Group's name": "Sketchers", "Your name": "Ann" });
  await button(ann, "Invite").click();
  await ben.goto(await scan(ann.getByRole("img", { name: "QR code of the invitation" })));
  await button(ann, "Close").click();
  await fill(ben, { "Your name": "Ben" });
  await button(ben, "Join").click();
  await expect(section(ann, "Sketchers")).toContainText("Ben");
  return [ann, ben];
}

async function share(page) {
  await field(page, SHARING).click();
  await expect(page.getByRole("link", { name: "Privacy: Visible" })).toBeVisible();
}

async function walk(page, room) {
  await go(page, "Here");
  await button(page, "Change room").click();
  await button(page, room).click();
  await expect(title(page)).toHaveText(room);
}

test("a photo note waits for the group, and reaches one of it on entering", async ({ server, open }) => {
  const [ann, ben] = await pair(server, open);
  await share(ben);
  await go(ann, "Here");
  await button(ann, "Leave a note").click();
  await fill(ann, { Message: "Look at this one", For: "Sketchers" });
  await field(ann, "Photo").setInputFiles(await picture(ann));
  await button(ann, "Post").click();
  await expect(section(ann, "Notes")).toContainText("Look at this one");
  const stranger = await open(server.roomLink("Sea Room"));
  await expect(section(stranger, "2 works")).toBeVisible();
  await expect(section(stranger, "Notes")).toBeHidden();

  await expect(ben.getByLabel(/unread/)).toBeHidden();
  await walk(ben, "Sea Room");
  await expect(ben.getByLabel("1 unread")).toBeVisible();
  await go(ben, "Inbox");
  const notice = ben.getByRole("list", { name: "Inbox" });
  await expect(notice).toContainText(/Notes left for me, in Sea Room.*Look at this one.*Ann/);
  await expect.poll(() => notice.getByRole("img").evaluate((image) => image.naturalWidth)).toBeGreaterThan(100);
  await expect(ben.getByLabel(/unread/)).toBeHidden();
  await notice.getByRole("link").click();
  await fill(ben, { "Your comment": "Seen it" });
  await button(ben, "Comment").click();

  await go(ann, "Inbox");
  await expect(ann.getByText("Ben commented")).toBeVisible();
  await ann.getByRole("link", { name: "Seen it" }).click();
  await expect(ann.getByText("1 person got it, and 1 read it.")).toBeVisible();
});

test("one who shares is seen and announced, and vanishes at one tap", async ({ server, open }) => {
  const [ann, ben] = await pair(server, open);
  const bensRow = section(ann, "Sketchers").getByRole("listitem").filter({ hasText: "Ben" });
  await expect(bensRow).toContainText("Location not shown");
  await expect(field(ben, SHARING)).toHaveAccessibleDescription("People who join later will see you too.");
  await share(ben);
  await expect(bensRow).toContainText("Clay Room");
  await share(ann);

  await ann.getByRole("link", { name: "Interests", exact: true }).click();
  await submit(ann, "When someone arrives", { Who: "Ben" }, "Add");
  for (const Where of ["Sea Room", "Clay Room"])
    await submit(ann, "When we are together", { Where, "How many of you": "2" }, "Add");
  await expect(section(ann, "You are told about")).toContainText(/2 of Sketchers are in Clay Room.*are in Sea Room/);
  await walk(ben, "Sea Room");
  await go(ann, "Inbox");
  await expect(ann.getByText("Ben arrived in Sea Room")).toBeVisible();
  await expect(ann.getByText("2 of you are in Sea Room")).toBeVisible();

  await go(ann, "Group");
  await expect(bensRow).toContainText("Sea Room");
  await ben.getByRole("link", { name: "Privacy: Visible" }).click();
  await expect(section(ben, "Who can see you now")).toContainText("Sketchers: Ann and anyone who joins later");
  await button(ben, "Hide me").click();
  await expect(bensRow).toContainText("Location not shown");
  await expect(ben.getByRole("link", { name: "Privacy: Hidden" })).toBeVisible();
});

test("a restore pauses a share, and its owner is told and resumes it", async ({ server, open }) => {
  const [, ben] = await pair(server, open);
  await share(ben);
  await server.restoreFromBackup();
  await ben.reload();
  await expect(ben.getByRole("link", { name: "Privacy: Hidden" })).toBeVisible();
  await go(ben, "Inbox");
  await ben.getByRole("link", { name: "Choose who may see you again" }).first().click();
  await expect(section(ben, "Paused")).toContainText("Sketchers: Ann");
  await button(ben, "Resume").click();
  await expect(section(ben, "Who can see you now")).toContainText("Sketchers: Ann");
});

test("sharing again with a group keeps the share's context and history", async ({ server, open }) => {
  const ann = await server.admin.enrol("ann");
  const { id } = await ann.post("/groups", { name: "Sketchers" });
  await ann.put(`/users/me/shares/${id}`, { groups: [id], context: true, history: true });
  await server.restoreFromBackup();
  const page = await open(server.appLink(ann));
  await go(page, "Group");
  await share(page);
  expect(await ann.list("/users/me/shares")).toMatchObject([{ context: true, history: true }]);
});

test("the maker hears of a stranger under her name, removes him and ends the link", async ({ server, open }) => {
  await stock(server);
  const [maker, ben] = [await server.admin.enrol("ann", { name: "Ann" }), await server.admin.enrol("ben")];
  const { id } = await maker.post("/groups", { name: "Sketchers" });
  const { code } = await maker.post(`/groups/${id}/invitations`);
  await ben.post("/groups/join", { code });
  await ben.put("/users/me/shares/club", { groups: [id] });
  await ben.post("/users/me/location", { place: "Clay Room", at: new Date(Date.now() - 3.1 * 3_600_000) });
  const [ann, stranger] = [await open(server.appLink(maker)), await open(server.url)];
  await go(ann, "Inbox");

  await fill(stranger, { "Code or token": `Come along! ${server.url}/#join?space=default&code=${code}` });
  await button(stranger, "Sign in").click();
  await expect(title(stranger)).toHaveText("Join a group");
  await fill(stranger, { "Your name": "  " });
  await button(stranger, "Join").click();
  await expect(field(stranger, "Your name")).toHaveJSProperty("validity.valueMissing", true);
  await fill(stranger, { "Your name": "ann" });
  await button(stranger, "Join").click();
  await expect(section(stranger, "Sketchers").getByRole("listitem")).toContainText([
    "AnnMade the group",
    "Clay Room, 3 hours ago",
    "You",
  ]);
  await expect(stranger.getByRole("button", { name: /^Remove/ })).toHaveCount(0);

  await expect(ann.getByText("ann (2) joined Sketchers")).toBeVisible();
  await submit(ann, "Remove ann (2)", {}, "Remove");
  await expect(stranger.getByText("You are in no group")).toBeVisible();
  await expect(ben.post("/groups/join", { code })).rejects.toThrow("wrong_code");

  const again = await maker.post(`/groups/${id}/invitations`);
  await go(ann, "Group");
  await submit(ann, "End link", {});
  await button(stranger, "Join a group").click();
  await fill(stranger, { "Invitation code": `${server.url}/#join?code=${again.code}` });
  await button(stranger, "Join").click();
  await expect(stranger.getByRole("alert")).toHaveText("That code is wrong, or has expired.");
});
