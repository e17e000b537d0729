import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

/** The server sends `NAME.gz` in place of `NAME` to a browser that takes it. */
const compress: Plugin = {
  name: "compress",
  writeBundle({ dir = "dist" }) {
    for (const name of readdirSync(dir, { recursive: true, encoding: "utf8" })) {
      if (/\.(html|m?js|css|md)$/.test(name)) {
        writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name)), { level: 9 }));
      }
    }
  },
};

const SDK = join(import.meta.dirname, "../sdk/typescript/src");
const server = process.env.WAYPOST_URL ?? "http://127.0.0.1:7450";

export default defineConfig({
  // Relative, so that a proxy may serve Waypost under a path.
  base: "./",
  plugins: [compress],
  // The SDK is bundled from its source, so it needs no install or build of its own.
  resolve: { alias: { waypost: join(SDK, "index.ts") } },
  server: { fs: { allow: [".", SDK] }, proxy: { "/v1": { target: server, ws: true }, "/openapi.json": server } },
  build: {
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    license: { fileName: "licenses.md" },
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: {
      input: { visitor: "index.html", console: "console.html", track: "track.html", worker: "src/worker/worker.ts" },
      // A service worker serves only what is below it, and must keep its name.
      output: { entryFileNames: ({ name }) => (name === "worker" ? "worker.js" : "assets/[name]-[hash].js") },
    },
  },
});
