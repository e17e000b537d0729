// Files and data for the tests of the console.

import { execFileSync } from "node:child_process";

/** A tenth of a second of silence, as a file for `setInputFiles`. */
export function recording(name) {
  const header = "52494646 44030000 57415645 666d7420 10000000 01000100 401f0000 401f0000 01000800 64617461 20030000";
  const buffer = Buffer.concat([Buffer.from(header.replaceAll(" ", ""), "hex"), Buffer.alloc(800, 128)]);
  return { name, mimeType: "audio/wav", buffer };
}

export const textFile = (name, text, mimeType = "text/plain") => ({ name, mimeType, buffer: Buffer.from(text) });

export const WIDE_LOGO = textFile(
  "logo.svg",
  '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="100"><path d="M0 100 75 0l75 100L225 0l75 100z" fill="#7a1f3d"/></svg>',
  "image/svg+xml",
);

/** Until the returned function is called, the server acts on each write to these URLs, and the page gets no answer. */
export async function loseAnswers(page, urls) {
  await page.route(urls, async (route) => {
    if (route.request().method() === "GET") return route.continue();
    await route.fetch();
    await route.abort();
  });
  return () => page.unrouteAll({ behavior: "wait" });
}

/** Starts the server again with its clock at this time, in UTC. */
export async function restartAt(server, time) {
  const LD_PRELOAD = execFileSync("faketime", ["-m", "-f", "+0", "printenv", "LD_PRELOAD"]).toString().trim();
  await server.kill();
  await server.start([], { LD_PRELOAD, FAKETIME: `@${time}`, FAKETIME_DONT_FAKE_MONOTONIC: "1", TZ: "UTC" });
}
