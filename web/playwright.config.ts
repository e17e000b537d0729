import { defineConfig } from "@playwright/test";

export default defineConfig({
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  workers: 2,
  reporter: "list",
  // These only end a test that hangs.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      args: [
        "--no-proxy-server",
        // A name that is not `localhost` gives a page no secure context. No other name resolves.
        "--host-resolver-rules=MAP museum.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--ignore-certificate-errors",
        // WebGL with no graphics card.
        "--enable-unsafe-swiftshader",
      ],
    },
  },
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", testDir: "bench", testMatch: "*.bench.ts" },
    { name: "screenshots", testDir: "screenshots", testMatch: "take.ts" },
  ],
});
