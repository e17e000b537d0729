// The console's imports, records and charts.

import { once } from "node:events";
import { createServer } from "node:http";
import * as specs from "../src/console/records/specs";
import { button, expect, field, fill, go, section, submit, test, title } from "./support/fixtures";
import { scan, stock } from "./support/museum";

async function drop(page, name, text) {
  await expect(page.getByText("Drop a file here")).toBeVisible();
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText(name, { exact: true })).toBeVisible();
}

test("from an empty server to a visitor in a room, with no programmer", async ({ server, open }) => {
  const page = await open(`${server.url}/console`);
  await expect(page).toHaveTitle(/Waypost/);
  await fill(page, { Token: server.admin.token });
  await button(page, "Sign in").click();
  await go(page, "Import");
  await drop(
    page,
    "works.csv",
    "id;title;artist;dated;Saal\n1;Poppies;Mae;1931;Süd/2 #1\n;No id;;;Ost\n2;Urn;;400 BCE;Ost\n",
  );
  await expect(page.getByRole("alert")).toContainText("No column gives each work's room");
  await fill(page, { "Column of rooms": "Saal" });
  await expect(section(page, "The first rows")).toContainText("Poppies");
  await expect(section(page, "1 bad row")).toContainText("line 3");
  expect(await server.admin.list("/publications")).toEqual([]);
  await button(page, "Import").click();
  await expect(section(page, "Progress")).toContainText("Done: 4 changes made.");

  await page.getByRole("link", { name: "Print the rooms' QR codes" }).click();
  await button(page, "Let guests in").click();
  await expect(button(page, "Let guests in")).toBeHidden();
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("navigation")).toBeHidden();
  const visitor = await open(await scan(page.getByRole("img", { name: "QR code of Süd/2 #1" })));
  await expect(title(visitor)).toHaveText("Süd/2 #1");
  await expect(section(visitor, "1 work")).toContainText("Poppies");
  const member = await server.admin.enrol("member");
  await expect(member.post("/publications", { topics: ["alerts"] })).rejects.toThrow("403");
});

test("a file of places that needs an option says which, in the form's words", async ({ server, open }) => {
  const page = await open(server.consoleLink());
  await go(page, "Import");
  const point = { type: "Feature", properties: { name: "Kiosk" }, geometry: { type: "Point", coordinates: [20, 10] } };
  await drop(page, "kiosks.geojson", JSON.stringify({ type: "FeatureCollection", features: [point] }));
  await expect(section(page, "1 bad row")).toContainText("with “Radius of points and lines (m)”");
  await page.getByText("How to read it").click();
  await fill(page, { "Radius of points and lines (m)": "30" });
  await button(page, "Import").click();
  await expect.poll(() => server.admin.list("/places")).toMatchObject([{ name: "Kiosk", radius_m: 30 }]);
});

test("several files of places load together, and the preview shows what they replace", async ({ server, open }) => {
  await server.admin.put("/places/east", { name: "Old wing" });
  const page = await open(server.consoleLink());
  await go(page, "Import");
  const file = (id) => ({
    name: `${id}.csv`,
    mimeType: "text/csv",
    buffer: Buffer.from(`id,name,use,WKT\n${id},New wing,hall,"POLYGON ((0 1, 1 1, 1 2, 0 1))"\n`),
  });
  await page.locator("input[type=file]").setInputFiles(["east", "west"].map(file));
  await expect(section(page, "What would be replaced")).toContainText("Old wing");
  await page.getByText("How to read it").click();
  await fill(page, { "Property with the kind": "use", "Level of all the places": "-1" });
  await expect(section(page, "The first rows")).toContainText("-1");
  await button(page, "Import").click();
  const wing = { name: "New wing", kind: "hall", level: -1 };
  await expect.poll(() => server.admin.list("/places")).toMatchObject([wing, wing]);
});

test("the filter editor marks an error and counts matches", async ({ server, open }) => {
  await stock(server);
  const page = await open(server.consoleLink());
  await go(page, "Subscriptions");
  await button(page, "New subscription").click();
  await fill(page, { Id: "old", Filter: "year_to < 1900 oops 3" });
  await expect(page.locator("mark")).toHaveText("oops");
  await fill(page, { Filter: "year_to < 1900" });
  await expect(field(page, "Filter")).toHaveAccessibleDescription("2 publications match now");
  await button(page, "Save").click();
  await expect.poll(() => server.admin.list("/subscriptions")).toMatchObject([{ id: "old", filter: "year_to < 1900" }]);
});

test("an edit keeps what it does not touch, and a new record replaces no other", async ({ server, open }) => {
  await stock(server);
  const fields = {
    topics: ["a", "b"],
    text: " x ",
    audience: { users: [] },
    expires_at: "2099-01-01T00:00:00.123456Z",
    track: false,
  };
  const before = await server.admin.put("/publications/odd", { ...fields, attrs: { deep: { er: [1.5, null] } } });
  const page = await open(server.consoleLink());
  await go(page, "Publications");
  await button(page, "Edit odd").click();
  await fill(page.getByRole("dialog"), { Title: "Named" });
  await server.admin.call("PATCH", "/publications/odd", { repeat: "once" });
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  const { updated_at, keywords, ...kept } = before;
  expect(await server.admin.get("/publications/odd")).toMatchObject({ ...kept, title: "Named", repeat: "once" });
  await button(page, "New publication").click();
  await fill(page.getByRole("dialog"), { Id: "tide", Topics: "news" });
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("is taken");
});

test("a space, a user, a token and a subscription are made and removed", async ({ server, open }) => {
  const page = await open(server.consoleLink());
  await go(page, "Spaces");
  await submit(page, "New space", { Id: "annex" }, "Save");
  await button(page, "Open annex").click();
  await go(page, "Users");
  await submit(page, "New user", { Id: "ann", Name: "Ann" }, "Save");
  await page.getByRole("link", { name: "ann" }).click();
  await submit(page, "New subscription", { Id: "near", Type: "proximity", "Within (m)": "50" }, "Save");
  await expect(section(page, "Subscriptions")).toContainText("proximity");
  await button(page, "New token").click();
  await fill(page.getByRole("dialog"), { Name: "Ann's tablet", Expires: "2099-05-01T18:00" });
  await button(page, "Make").click();
  const visitor = await open(await scan(page.getByRole("img", { name: "QR code that signs" })));
  await expect(title(visitor)).toHaveText("Where are you?");
  await button(page, "Close").click();
  await page.getByRole("button", { name: /^Revoke / }).click();
  await button(page, "Revoke").click();
  await expect(title(visitor)).toHaveText("Welcome");

  await button(page, "New token").click();
  await fill(page.getByRole("dialog"), { Name: "Van", "May do": "Only report locations" });
  await button(page, "Make").click();
  await expect(page.getByRole("dialog")).toContainText("shown only this once");
  await expect(page.getByRole("img", { name: "QR code that signs" })).toHaveCount(0);
  await button(page, "Close").click();
  await expect(section(page, "Tokens")).toContainText(/Van\s*Only report locations.*Never/);
});

test("the charts count, and a failed delivery is retried", async ({ server, open }) => {
  const answers = [400];
  const hook = createServer((_, response) => response.writeHead(answers.pop() ?? 200).end())
    .listen(0, "127.0.0.1")
    .unref();
  await once(hook, "listening");
  await server.restart(["--outbound-allow", "127.0.0.1/32", "--send-give-up-s", "0"]);
  await stock(server);
  const ann = await server.admin.enrol("ann");
  await ann.put("/users/me/subscriptions/all", { type: "content" });
  const page = await open(server.consoleLink());
  await go(page, "Users");
  await page.getByRole("link", { name: "ann" }).click();
  const [URL, Secret] = [`http://127.0.0.1:${hook.address().port}`, `whsec_${"A".repeat(40)}`];
  await submit(page, "New channel", { Id: "hook", URL, Secret }, "Save");
  await go(page, "Activity");
  await ann.post("/users/me/location", { place: "Sea Room" });
  for (const chart of ["Moves", "Notifications"])
    await expect(section(page, chart)).toContainText("1 in the last minute");
  await button(section(page, "Failed deliveries"), "Retry all").click();
  await expect(section(page, "Failed deliveries")).toContainText("No channel is failing");
  await expect.poll(() => ann.get("/users/me/channels/hook")).toMatchObject({ sent: 1 });
});

test("a failing channel is tried now", async ({ server, open }) => {
  const answers = [503];
  const hook = createServer((_, response) => response.writeHead(answers.pop() ?? 200, { "retry-after": "3600" }).end())
    .listen(0, "127.0.0.1")
    .unref();
  await once(hook, "listening");
  await server.restart(["--outbound-allow", "127.0.0.1/32"]);
  await stock(server);
  const ann = await server.admin.enrol("ann");
  await ann.put("/users/me/subscriptions/all", { type: "content" });
  const [url, secret] = [`http://127.0.0.1:${hook.address().port}`, `whsec_${"A".repeat(40)}`];
  await ann.put("/users/me/channels/hook", { type: "webhook", url, secret, default: true });
  await ann.post("/users/me/location", { place: "Sea Room" });
  const page = await open(server.consoleLink());
  await go(page, "Activity");
  const failed = section(page, "Failed deliveries");
  await expect(failed).toContainText("Next try");
  await button(failed, "Try now: hook").click();
  await expect(failed).toContainText("No channel is failing");
  expect(await ann.get("/users/me/channels/hook")).toMatchObject({ sent: 1, failed: 0 });

  answers.push(503);
  await server.admin.post("/publications", { topics: ["news"] });
  await expect(failed).toContainText("Next try");
  await failed.getByRole("link", { name: "ann" }).click();
  await expect(button(page, "Try now: hook")).toBeVisible();
  await button(page, "Test hook").click();
  await expect(page.getByText("A test was sent.")).toBeVisible();
  await button(page, "Close").click();
  await expect(section(page, "Channels")).not.toContainText("failing");
  await expect.poll(() => ann.get("/users/me/channels/hook")).toMatchObject({ sent: 2 });
});

test("the editors know every field that the API takes", async ({ server }) => {
  const { paths, components } = await (await fetch(`${server.url}/openapi.json`)).json();
  const namesIn = ({ $ref, allOf = [], oneOf = [], properties = {} }) =>
    $ref
      ? namesIn(components.schemas[$ref.split("/").at(-1)])
      : [...Object.keys(properties), ...[...allOf, ...oneOf].flatMap(namesIn)];
  const unknown = Object.entries({
    "": specs.SPACE,
    "/places/{id}": specs.PLACE,
    "/publications/{id}": specs.PUBLICATION,
    "/tours/{id}": specs.TOUR,
    "/users/{user}": specs.USER,
    "/users/{user}/subscriptions/{id}": specs.SUBSCRIPTION,
    "/users/{user}/channels/{id}": specs.CHANNEL,
  }).flatMap(([path, fields]) => {
    const taken = namesIn(paths[`/v1/spaces/{space}${path}`].put.requestBody.content["application/json"].schema);
    expect(taken.length).toBeGreaterThan(3);
    return taken
      .filter((name) => !fields.some((each) => each.name.split(".")[0] === name))
      .map((name) => `${path} ${name}`);
  });
  // The first is refused unless the subscription is shared, and the second is not stored.
  expect(unknown).toEqual(["/users/{user}/subscriptions/{id} for", "/users/{user}/channels/{id} expirationTime"]);
});

test("a user's page lists their dropped points", async ({ server, open }) => {
  await (await server.admin.enrol("van")).post("/phones/owntracks", { _type: "encrypted" });
  const page = await open(server.consoleLink());
  await go(page, "Users");
  await page.getByRole("link", { name: "van" }).click();
  await expect(section(page, "Dropped and corrected points")).toContainText("remove the app's encryption key");
});
