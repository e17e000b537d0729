// Writes every screen to `test-results/screens`, at both sizes, light and dark.

import { restartAt } from "../tests/support/console";
import { DESKTOP, fill, go, PHONE, test } from "../tests/support/fixtures";
import { stock } from "../tests/support/museum";
import { tourApp, tourConsole } from "../tests/support/tour";

/** The map draws in its own time. */
const SETTLE_MS = 500;

for (const [what, tour] of Object.entries({ app: tourApp, console: tourConsole })) {
  for (const [size, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    for (const colorScheme of ["light", "dark"]) {
      test(`${what}, ${size}, ${colorScheme}`, ({ demo, open }) =>
        tour(
          demo,
          (link) => open(link, { ...device, colorScheme }),
          async (name, page) => {
            await page.waitForTimeout(SETTLE_MS);
            await page.screenshot({ path: `test-results/screens/${what}-${size}-${colorScheme}-${name}.png` });
          },
        ));
    }
  }
}

// The README's two pictures. Shrink them with `pngquant --strip 128`, and copy them to `docs/images`.
test("readme", async ({ demo, open }) => {
  const app = await open(demo.appLink);
  await app.locator("main img").first().waitFor();
  await app.waitForTimeout(4 * SETTLE_MS);
  await app.screenshot({ path: "test-results/screens/app.png" });
  await app.close();
  const staff = await open(demo.consoleLink, { viewport: { width: 1180, height: 800 } });
  await go(staff, "Works");
  await staff.locator("main img").first().waitFor();
  await staff.waitForTimeout(4 * SETTLE_MS);
  await staff.screenshot({ path: "test-results/screens/console.png" });
});

// The demo has no finished hour, so its figures are empty.
test("console, figures", async ({ server, open }) => {
  await stock(server);
  for (const [day, count] of [7, 12, 9, 16].entries()) {
    await restartAt(server, `2090-03-0${day + 1} 1${day}:10:00`);
    for (let number = 0; number < count; number++) {
      await server.admin.put(`/users/v${number}`);
      for (const place of number % 3 ? ["Clay Room", "Sea Room"] : ["Sea Room"])
        await server.admin.post(`/users/v${number}/location`, { place });
    }
  }
  await restartAt(server, "2090-03-06 09:00:00");
  for (const [size, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    const page = await open(server.consoleLink(), device);
    await go(page, "Figures");
    await fill(page, { From: "2090-02-20", To: "2090-03-05" });
    await page.getByRole("img", { name: "Visits by day" }).waitFor();
    await page.screenshot({ path: `test-results/screens/console-${size}-light-figures-filled.png`, fullPage: true });
  }
});
