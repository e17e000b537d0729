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
  await expect(section(stranger, "Notes")).toContainText("No one has left a note");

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
  await submit(ann, "When we are together", { "How many in one room": "2" }, "Add");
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
