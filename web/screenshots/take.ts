// Writes every screen to `test-results/screens`, at both sizes, light and dark.

import { DESKTOP, PHONE, test } from "../tests/support/fixtures";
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
