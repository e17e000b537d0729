// Writes src/generated from ../openapi.json. With --check it writes nothing, and fails if they differ.

import { readFileSync, writeFileSync } from "node:fs";
import { writeMethods } from "./methods.mjs";
import { readOperations } from "./operations.mjs";
import { writeTypes } from "./types.mjs";

const HEADER = "// Made from sdk/openapi.json by `npm run generate`. Do not edit.\n\n";

const document = JSON.parse(readFileSync(new URL("../../openapi.json", import.meta.url), "utf8"));
const { operations, schemas } = readOperations(document);
const files = { "types.ts": await writeTypes(schemas), "operations.ts": writeMethods(operations) };

for (const [name, text] of Object.entries(files)) {
  const file = new URL(`../src/generated/${name}`, import.meta.url);
  if (!process.argv.includes("--check")) {
    writeFileSync(file, HEADER + text);
  } else if (readFileSync(file, "utf8") !== HEADER + text) {
    console.error(`src/generated/${name} does not match sdk/openapi.json. Run \`npm run generate\` in sdk/typescript.`);
    process.exitCode = 1;
  }
}
