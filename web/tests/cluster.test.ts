// The console's view of a cluster.

import { button, expect, go, section, submit, test } from "./support/fixtures";
import { startClusterDemo } from "./support/server";

test("the console lists nodes and spaces, and drains a node", async ({ open }) => {
  const demo = await startClusterDemo();
  try {
    const page = await open(demo.consoleLink);
    await expect(section(page, "Nodes").getByText("serving")).toHaveCount(3);
    const owner = section(page, "Spaces").locator("[data-label=Owner]");
    await expect(owner).toHaveText(/^node/);
    const first = await owner.textContent();
    await submit(page, `Drain ${first}`, {}, "Drain");
    await expect(owner).toHaveText(new RegExp(`^(?!${first})node`));
    await button(page, "Resume").click();
    await expect(section(page, "Nodes").getByText("serving")).toHaveCount(3);
  } finally {
    await demo.stop();
  }
});

test("on a single server it says so, even on a line so slow that it has always asked again", async ({
  server,
  open,
}) => {
  const page = await open(server.consoleLink(), { serviceWorkers: "block" });
  const held = [];
  await page.route("**/v1/cluster", async (route) => held.push(route) > 1 && (await held.shift().continue()));
  await go(page, "Cluster");
  await expect(page.getByText("This is a single server.")).toBeVisible();
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
