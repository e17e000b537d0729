// The visitor's main journey in Debian's Firefox. Playwright drives only its own build, so this uses WebDriver BiDi.

import puppeteer from "puppeteer-core";
import { expect, test } from "./support/fixtures";
import { stockGuide } from "./support/guide";

test("in Firefox a visitor scans a room, looks and listens, searches, and takes a saved tour", async ({ server }) => {
  await stockGuide(server);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    defaultViewport: { width: 390, height: 800 },
    extraPrefsFirefox: {
      "network.proxy.type": 0,
      "network.dns.forceResolve": "127.0.0.1",
      // A test machine has no sound card.
      "media.cubeb.force_mock_context": true,
    },
    timeout: 120_000,
  });
  try {
    const [page, faults] = [await browser.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    const read = (selector, property) =>
      expect.poll(() => page.$eval(selector, (it, name) => it[name], property).catch(() => undefined), selector);
    const tap = async (selector) => {
      const element = await page.waitForSelector(selector);
      await element.evaluate((it) => it.scrollIntoView({ block: "center" }));
      await element.click();
    };

    await page.goto(server.roomLink("Sea Room"));
    await read("h1", "textContent").toBe("Sea Room");
    await read(".gallery img", "naturalWidth").toBeGreaterThan(0);
    await tap("a.title::-p-text(Low Tide)");
    await read("img.full", "naturalWidth").toBe(1500);
    await tap("button::-p-text(Listen)");
    await read("audio", "duration").toBe(60);
    await tap("[aria-label='Like Low Tide']");
    await read("[aria-label='Like Low Tide']", "ariaPressed").toBe("true");

    await tap("nav a[href='#explore']");
    await (await page.waitForSelector("[type=search]")).type("heron");
    await tap("a::-p-text(Show on the map)");
    await read(".plan .marked", "textContent").toContain("Clay Room");

    await tap("nav a[href='#tours']");
    await tap("a::-p-text(By the water)");
    await tap(".toggle input");
    await read(".toggle .hint", "textContent").toBe("Saved");
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    expect(faults).toEqual([]);
    await server.kill();
    await page.reload();
    // The notice moves the page down, and a tap at that moment would miss.
    await read("aside .notice", "textContent").toContain("No connection");
    await tap("a::-p-text(Start the tour)");
    await tap("a.onward");
    await read("h1", "textContent").toBe("Jug with Herons");
    await read("img.full", "naturalWidth").toBe(400);
  } finally {
    await browser.close();
  }
});
