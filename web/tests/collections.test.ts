// A museum's register, from the console to the visitor.

import { textFile } from "./support/console";
import { button, expect, field, fill, go, section, test } from "./support/fixtures";
import { stock } from "./support/museum";

const REGISTER = `id,title,maker,date,location,Gift
tide,Ebb,After: Mae O'Hara,1884,Sea Room,Lenz
urn,Urn,unknown Egyptian,600 BC,North Hall,
ring,Gold ring,,1900,"Store 2, Shelf B4",
`;

test("staff confirm a register's public rooms, and visitors read the museum's attributions", async ({
  server,
  open,
}) => {
  await stock(server);
  const page = await open(server.consoleLink());
  await go(page, "Import");
  const file = { name: "register.csv", mimeType: "text/csv", buffer: Buffer.from(REGISTER) };
  await page.locator("input[type=file]").setInputFiles(file);
  await expect(field(page, "Store 2, Shelf B4")).toHaveAccessibleDescription(/closed to the public/);
  await expect(section(page, "The first rows")).not.toContainText("Ebb");

  await field(page, "Sea Room").click();
  await page.getByText("How to read it").click();
  await fill(page, { "Columns to copy to attributes": "donor=Gift" });
  await expect(section(page, "The first rows")).toContainText("donor from");
  await expect(field(page, "Sea Room")).toBeChecked();
  await expect(section(page, "What would be replaced").getByRole("row", { name: /title/ })).toContainText(
    /Low Tide.*Ebb/,
  );
  await button(page, "Import").click();
  await expect(section(page, "Progress")).toContainText("Done: 3 changes made.");
  const places = await server.admin.list("/places");
  expect(places.map(({ id }) => id).sort()).toEqual(["Clay Room", "North Hall", "Sea Room"]);
  await go(page, "Publications");
  await expect(page.getByText("After: Mae O'Hara")).toBeVisible();

  const visitor = await open(server.roomLink("Sea Room"));
  await expect(section(visitor, "2 works")).toContainText("After: Mae O'Hara");
  await go(visitor, "Explore");
  await visitor.getByRole("searchbox").fill("egyptian");
  await expect(visitor.getByRole("link", { name: "Ebb" })).toBeHidden();
  await visitor.getByRole("link", { name: "Urn" }).click();
  await expect(visitor.getByRole("heading", { name: "Urn" })).toBeVisible();
  await expect(visitor.getByText("unknown Egyptian", { exact: true })).toBeVisible();
});

test("one store holds back every room, and one press confirms all but the store", async ({ server, open }) => {
  const page = await open(server.consoleLink());
  await go(page, "Import");
  const works = "id,title,room\n1,Ebb,Sea Room\n2,Jug,Clay Room\n3,Ring,Store B\n";
  await page.locator("input[type=file]").setInputFiles(textFile("works.csv", works, "text/csv"));
  await expect(section(page, "Preview")).toContainText("switch it on above");
  await button(page, "Switch on the 2 rooms that may be public").click();
  await button(page, "Import").click();
  await expect(section(page, "Progress")).toContainText("Done");
  expect((await server.admin.list("/publications")).map(({ title }) => title).sort()).toEqual(["Ebb", "Jug"]);
});
