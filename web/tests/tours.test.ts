// Tours, as a visitor takes them.

import { encode } from "uqr";
import { button, expect, field, fill, go, section, test, title } from "./support/fixtures";
import { stockGuide } from "./support/guide";

test.beforeEach(({ server }) => stockGuide(server));

/** Runs in the page, and gives it a camera that looks at a QR code. */
function pointCamera(squares) {
  navigator.mediaDevices.getUserMedia = async () => {
    const canvas = Object.assign(document.createElement("canvas"), {
      width: squares.length * 10,
      height: squares.length * 10,
    });
    const pen = canvas.getContext("2d");
    setInterval(() => {
      for (const [y, row] of squares.entries()) {
        for (const [x, isDark] of row.entries())
          Object.assign(pen, { fillStyle: isDark ? "#000" : "#fff" }).fillRect(x * 10, y * 10, 10, 10);
      }
    }, 100);
    window.camera = canvas.captureStream();
    return window.camera;
  };
}

test("a stop's code lets a guest in, who follows the tour, keys in a number and scans a code", async ({
  server,
  open,
}) => {
  const page = await open(`${server.url}/#stop?number=101`);
  await expect(title(page)).toHaveText("Low Tide");
  await expect(section(page, "By the water")).toContainText("Stop 1 of 3");
  await page.getByRole("link", { name: "Next stop Jug with Herons · Clay Room" }).click();
  await expect(section(page, "By the water")).toContainText("Stop 2 of 3");
  await page.getByRole("link", { name: "By the water" }).click();
  await page.reload();
  await expect(page.getByText("2 of 3 seen")).toBeVisible();
  await page.getByRole("link", { name: "Continue" }).click();
  await page.getByRole("link", { name: "Finish the tour" }).click();
  await expect(page.getByText("You have seen every stop.")).toBeVisible();

  await go(page, "Tours");
  await fill(page, { "Stop number": "7" });
  await button(page, "Go").click();
  await expect(page.getByRole("alert")).toHaveText("No stop has that number.");
  await fill(page, { "Stop number": "١٠٢" });
  await button(page, "Go").click();
  await expect(title(page)).toHaveText("Jug with Herons");

  await go(page, "Tours");
  await page.evaluate(pointCamera, encode(`${server.url}/#stop?space=default&number=101`, { border: 4 }).data);
  await button(page, "Scan a code").click();
  await expect(title(page)).toHaveText("Low Tide");
  await expect.poll(() => page.evaluate(() => window.camera.active)).toBe(false);

  const other = await open(`${server.url}/#item?id=jug`);
  await expect(title(other)).toHaveText("Jug with Herons");
  await button(other, "Back").click();
  await expect(title(other)).toHaveText("Where are you?");
});

test("a saved tour works with no server, after a reload and in her language", async ({ server, open }) => {
  const page = await open(`${server.url}/#tour?id=water`, { locale: "fr" });
  await field(page, "Enregistrer pour un usage hors ligne").click();
  await expect(page.getByText("Enregistré", { exact: true })).toBeVisible();
  await page.evaluate(() => navigator.serviceWorker.ready);
  await server.kill();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");

  await page.reload();
  await expect(title(page)).toHaveText("Au bord de l’eau");
  await page.getByRole("link", { name: "Voir sur le plan" }).click();
  await expect(page.locator(".marked")).toHaveAccessibleName("Salle de la mer 1");
  await go(page, "Parcours");
  await fill(page, { "Numéro de l’étape": "101" });
  await button(page, "OK").click();
  await expect(page.getByRole("img", { name: "Marée basse" })).toHaveJSProperty("naturalWidth", 1500);
  await expect(page.getByText("1851–1929")).toBeVisible();
  await button(page, "Écouter").click();
  await expect(page.locator("audio")).toHaveJSProperty("duration", 60);
  await page.getByText("Transcription").click();
  await expect(page.getByText("Look at the horizon.")).toBeVisible();
  await page.getByRole("link", { name: "Étape suivante" }).click();
  await expect(title(page)).toHaveText("Jug with Herons");

  // The next person on the device finds nothing of it. An open app would reload itself during the last `goto`.
  await page.goto("about:blank");
  await server.start();
  await server.admin.call("DELETE", `/users/${(await server.admin.list("/users"))[0].id}`);
  await page.goto(server.url);
  await expect(title(page)).toHaveText("Bienvenue");
  expect(await page.evaluate(() => caches.keys())).toEqual(["waypost-app"]);
});

test("her own tour goes through the rooms of her interests, the nearest first", async ({ server, open }) => {
  const attrs = { artists: ["Mae O'Hara"] };
  await server.admin.put("/publications/bell", { topics: ["art"], title: "Bell", places: ["Hall"], attrs });
  const page = await open(server.roomLink("Clay Room"));
  await go(page, "Tours");
  await button(page, "Make me a tour").click();
  await expect(page.getByRole("alert")).toContainText("add an interest first");
  await page.goto(`${server.url}/#explore?artist=Mae+O'Hara`);
  await field(page, "Tell me when I am near their works").click();
  await expect(section(page, "3 works")).toBeVisible();
  await expect(page.getByRole("link", { name: /unread/ })).toBeVisible();
  await go(page, "Tours");
  await button(page, "Make me a tour").click();
  await expect(title(page)).toHaveText("Your tour");
  // The ferry is a recommendation.
  await expect(page.locator("ol .title")).toHaveText(["Jug with Herons", "Low Tide", "The Morning Ferry", "Bell"]);
});
