// The tarball, installed outside the checkout.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { PATIENCE, startServer, TOKEN } from "./server.mjs";

const SDK = join(import.meta.dirname, "..");

const TYPED = `
import { type Place, Waypost } from "waypost";
import { verifyWebhook } from "waypost/webhook";

const client = new Waypost({ url: "http://127.0.0.1" });
export const places: Place[] = await client.listPlaces().all();
export const seq: number | undefined = (await verifyWebhook({ secret: "", headers: new Headers(), body: "" }))[0]?.seq;
// @ts-expect-error: It has no topics.
await client.postPublication({ title: "News" });
`;

test("the installed package runs the example, and has its types", PATIENCE, async (context) => {
  const { folder, url } = await startServer(context);
  const env = { ...process.env, WAYPOST_URL: url, WAYPOST_TOKEN: TOKEN };
  const run = async (program, ...words) => (await promisify(execFile)(program, words, { cwd: folder, env })).stdout;

  // `npm test` has built it, and another build would rewrite the files under the other tests.
  const [{ filename }] = JSON.parse(await run("npm", "pack", SDK, "--ignore-scripts", "--json"));
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  await run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${filename}`);

  copyFileSync(join(folder, "node_modules/waypost/examples/visit.mjs"), join(folder, "visit.mjs"));
  assert.equal(await run(process.execPath, "visit.mjs"), "In example-room, Ann is told of: Low Tide\n");
  await run(process.execPath, "--input-type=module", "--eval", 'import { verifyWebhook } from "waypost/webhook"');

  writeFileSync(join(folder, "typed.ts"), TYPED);
  const flags = "--strict --noEmit --skipDefaultLibCheck --module nodenext --target es2022".split(" ");
  await run(join(SDK, "node_modules/.bin/tsc"), ...flags, "typed.ts");
});
