// Frame times under load. They are printed, and not judged: they depend on the machine.

import { button, expect, section, test } from "../tests/support/fixtures";
import { square } from "../tests/support/museum";

async function inBatches(count, size, call) {
  for (let first = 0; first < count; first += size) {
    await Promise.all(Array.from({ length: Math.min(size, count - first) }, (_, offset) => call(first + offset)));
  }
}

/** The gaps between frames while `work` runs. */
async function frames(page, work) {
  await page.evaluate(() => {
    const times = [];
    window.frameTimes = times;
    const note = (time) => window.frameTimes === times && times.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
  });
  await work();
  const times = await page.evaluate(() => window.frameTimes);
  const gaps = times
    .slice(1)
    .map((time, index) => time - times[index])
    .sort((one, other) => one - other);
  const at = (share) => gaps[Math.floor((gaps.length - 1) * share)].toFixed(0);
  return `${gaps.length} frames: median ${at(0.5)} ms, p95 ${at(0.95)} ms, longest ${at(1)} ms`;
}

for (const slowdown of [1, 4]) {
  test(`a room of 1,000 works, on a processor slowed ${slowdown} times`, async ({ server, open }) => {
    await server.admin.put("", { guests: true });
    await server.admin.put("/places/Store");
    await inBatches(1000, 50, (number) => {
      const attrs = { artists: [`Artist ${number % 80}`], year_from: 1000 + number, year_to: 1000 + number };
      return server.admin.put(`/publications/${number}`, {
        topics: ["art"],
        title: `Study number ${number}`,
        places: ["Store"],
        attrs,
      });
    });
    const page = await open(server.roomLink("Store"));
    const works = section(page, "1,000 works").getByRole("listitem");
    await expect(works.first()).toBeVisible();
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    // 3,600 pixels a second, as after a hard flick.
    const scroll = () =>
      page.evaluate(async () => {
        const isAtEnd = () =>
          scrollY + innerHeight >= document.documentElement.scrollHeight - 1 && !document.querySelector(".more");
        for (let step = 0; step < 5000 && !isAtEnd(); step++) {
          scrollBy(0, 60);
          await new Promise(requestAnimationFrame);
        }
      });
    console.log(`scrolling: ${await frames(page, scroll)}`);
    await expect(works).toHaveCount(1000);
  });
}

test("the map with 10,000 people who each move once a second", async ({ server, open }) => {
  const [people, seconds] = [10_000, 20];
  await inBatches(100, 50, (number) =>
    server.admin.put(`/places/${number}`, {
      geometry: square(20 + (number % 10) / 100, 10 + Math.floor(number / 10) / 100, 0.008),
    }),
  );
  await inBatches(people, 100, (number) => server.admin.put(`/users/${number}`));
  const move = (step) => {
    const fix = (number) => ({
      lon: 20 + ((number * 0.6180339) % 1) / 10 + step / 5000,
      lat: 10 + number / people / 10,
    });
    return server.admin.post("/locations", {
      reports: Array.from({ length: people }, (_, number) => ({ user: `${number}`, ...fix(number) })),
    });
  };
  await move(0);
  const page = await open(server.consoleLink());
  await expect(page.getByText("10,000 people in sight")).toBeVisible();
  const moving = inBatches(seconds, 1, (step) => Promise.all([move(step + 1), page.waitForTimeout(1000)]));
  console.log(`watching: ${await frames(page, () => page.waitForTimeout(5000))}`);
  const pan = async () => {
    await page.mouse.move(600, 400);
    await page.mouse.down();
    for (const x of [800, 400, 600]) await page.mouse.move(x, 400, { steps: 20 });
    await page.mouse.up();
  };
  console.log(`panning: ${await frames(page, pan)}`);
  const began = performance.now();
  await button(page, "New place").click();
  await button(page, "Save").waitFor();
  console.log(`a click opens the editor in ${(performance.now() - began).toFixed(0)} ms`);
  await moving;
});
