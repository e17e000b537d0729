// Accessibility: axe on every screen, and the keyboard.

import { seriousFaults } from "./support/axe";
import { awaitMap, button, DESKTOP, expect, field, PHONE, section, test, title } from "./support/fixtures";
import { stock } from "./support/museum";
import { tourApp, tourConsole } from "./support/tour";

for (const [what, tour] of Object.entries({ app: tourApp, console: tourConsole })) {
  for (const [colorScheme, device] of Object.entries({ light: DESKTOP, dark: PHONE })) {
    test(`axe finds no serious fault in the ${colorScheme} ${what}, and no screen scrolls sideways`, async ({
      demo,
      open,
    }) => {
      const faults = [];
      const look = async (name, page) => {
        faults.push(...(await seriousFaults(page)).map((fault) => `${name}: ${fault}`));
        if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
          faults.push(`${name}: too wide`);
      };
      await tour(demo, (link) => open(link, { ...device, colorScheme }), look);
      expect(faults).toEqual([]);
    });
  }
}

/** Presses Tab until the focus is there, and then the key. */
async function reach(control, key = "Enter") {
  const { keyboard } = control.page();
  await expect(control).toBeVisible();
  for (let presses = 0; presses < 80 && !(await control.evaluate((it) => it === document.activeElement)); presses++) {
    await keyboard.press("Tab");
  }
  await expect(control).toBeFocused();
  if (key) await keyboard.press(key);
}

test("a visitor gets in, leaves a note and likes a work by keyboard", async ({ server, open }) => {
  await stock(server);
  const page = await open(server.url, DESKTOP);
  await reach(button(page, "Continue as a guest"));
  await reach(button(page, "Sea Room"));
  await reach(button(page, "Leave a note"));
  await expect(field(page, "Message")).toBeFocused();
  await page.keyboard.type("Typed");
  await reach(button(page, "Post"));
  await expect(section(page, "Notes")).toContainText("Typed");
  await expect(button(page, "Leave a note")).toBeFocused();
  await reach(button(page, "Like Low Tide"), "Space");
  await expect(button(page, "Like Low Tide")).toHaveAttribute("aria-pressed", "true");
  await reach(page.getByRole("link", { name: "Explore" }));
  await expect(title(page)).toBeFocused();
});

test("an operator draws a fence and walks a test user out of it by keyboard", async ({ server, open }) => {
  await stock(server);
  const page = await open(server.consoleLink(), { reducedMotion: "reduce" });
  await awaitMap(page, "Sea Room");
  await reach(button(page, "New place"));
  await expect(field(page, "Name")).toBeFocused();
  await page.keyboard.type("Kiosk");
  await reach(button(page, "Circle"));
  await reach(button(page, "Add a point at the cross"));
  await expect(field(page, "Radius (m)")).toHaveValue("25");
  await reach(field(page, "Radius (m)"), "Control+a");
  await page.keyboard.type("5\n");
  await reach(button(page, "Put a test user on the map"));
  await expect(section(page, "Test user")).toContainText("enter: Kiosk");
  for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowLeft");
  await expect(section(page, "Test user")).toContainText("exit: Kiosk");
});
