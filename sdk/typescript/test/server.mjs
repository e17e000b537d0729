// The real binary, on a temporary folder and a free port.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Waypost } from "waypost";

const BINARY = process.env.WAYPOST_BINARY ?? join(import.meta.dirname, "../../../target/debug/waypost");
export const TOKEN = "the-administrators-test-token";
/** It only ends a test that hangs. */
export const PATIENCE = { timeout: 240_000 };
export const RETRIES = { firstPauseMs: 5, longestPauseMs: 50 };

/** It lasts until the test ends. */
export async function startServer(context, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "waypost-sdk-"));
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("WAYPOST_"));
  const env = { ...Object.fromEntries(inherited), WAYPOST_ADMIN_TOKEN: TOKEN };
  const server = { folder, data: join(folder, "data"), url: "http://127.0.0.1:0" };
  /** A second start takes the same port. */
  server.start = async () => {
    const words = ["serve", "--data", server.data, "--listen", server.url.replace("http://", ""), ...flags];
    const child = spawn(BINARY, words, { env });
    const [ended, log] = [once(child, "close"), []];
    child.stderr.on("data", (text) => log.push(text));
    server.kill = () => [child.kill("SIGKILL"), ended][1];
    for await (const line of createInterface(child.stdout)) {
      if (!line.startsWith("listening on ")) continue;
      server.url = line.replace("listening on ", "");
      return;
    }
    await ended;
    throw new Error(`waypost ended: ${log.join("")}`);
  };
  context.after(() => server.kill().then(() => rmSync(folder, { recursive: true })));
  await server.start();
  server.admin = new Waypost({ url: server.url, token: TOKEN, retries: RETRIES, timeoutMs: PATIENCE.timeout });
  return server;
}

/** A member, with her own client. */
export async function enrol({ admin }, id) {
  await admin.putUser(id, {});
  return admin.with({ token: (await admin.makeToken(id)).token });
}
