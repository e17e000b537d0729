import { test as base, expect } from "@playwright/test";
import { Server, startDemo } from "./server";

export { expect };
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export const test = base.extend({
  flags: [[], { option: true }],

  server: async ({ flags }, use) => {
    const server = new Server();
    await server.start(flags);
    await use(server);
    await server.remove();
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  demo: async ({}, use) => {
    const demo = await startDemo();
    await use(demo);
    await demo.stop();
  },

  /** Opens a link on a device of its own. The test fails if a page throws, breaks its policy or asks another host. */
  open: async ({ browser }, use) => {
    const [devices, faults] = [[], []];
    await use(async (link, { otherHost, ...options } = {}) => {
      const device = await browser.newContext({ ...(link.includes("/console") ? DESKTOP : PHONE), ...options });
      const isAllowed = (url) =>
        !/^(http|ws)s?:/.test(url) || [new URL(link).host, otherHost].includes(new URL(url).host);
      device.on("request", (request) => isAllowed(request.url()) || faults.push(`asked ${request.url()}`));
      device.on("weberror", (thrown) => faults.push(thrown.error().stack));
      device.on("console", (said) => /Content.Security.Policy/.test(said.text()) && faults.push(said.text()));
      devices.push(device);
      const page = await device.newPage();
      await page.goto(link);
      return page;
    });
    for (const device of devices) await device.close();
    expect(faults).toEqual([]);
  },
});

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const field = (within, name) =>
  within.getByLabel(name, { exact: true }).and(within.locator("input, select, textarea"));
export const section = (page, name) => page.getByRole("region", { name, exact: true });
export const title = (page) => page.getByRole("heading", { level: 1 });
export const go = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();

/** The map is there and has moved to the places, of which this is one. */
export async function awaitMap(page, place) {
  await expect(button(page, place)).toBeVisible();
  await expect(button(page, "Put a test user on the map")).toBeVisible();
}

/** Fills in a form by its labels. */
export async function fill(within, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = field(within, name);
    const isSelect = await control.evaluate((element) => element.tagName === "SELECT");
    await (isSelect ? control.selectOption({ label: value }) : control.fill(value));
  }
}

/** Opens a dialog, fills it in, and waits until it has done its work. */
export async function submit(page, opener, values, last = opener) {
  await button(page, opener).click();
  const dialog = page.getByRole("dialog");
  await fill(dialog, values);
  await button(dialog, last).click();
  await expect(dialog).toBeHidden();
}
