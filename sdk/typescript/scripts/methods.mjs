// Writes a method for each operation.

import { camelCase } from "./operations.mjs";

const WIDTH = 120;

export function writeMethods(operations) {
  return `import type { Bytes, CallOptions } from "../call.js";
import { type Listing, listing, type Page } from "../paging.js";
import type { Transport } from "../transport.js";
import type * as wire from "./types.js";

export class Operations {
  constructor(protected readonly transport: Transport) {}
${operations.map(writeMethod).join("")}}
`;
}

function writeMethod(operation) {
  const { name, summary, method, isInSpace, segments, query, body, takesBytes, isPaged } = operation;
  const variable = (segment) => segment.startsWith("{") && camelCase(segment.slice(1, -1));
  const declare = (label, { type, isOptional }) => `${label}: wire.${type}${isOptional ? " = {}" : ""}`;
  const isEmpty = body?.type === "Nothing";
  // A PUT replaces the whole record, so its body is never left out by accident.
  const parameters = [
    ...segments.map((segment) => variable(segment) && `${variable(segment)}: string`),
    takesBytes
      ? "bytes: Bytes"
      : body && !isEmpty && declare("body", { ...body, isOptional: body.isOptional && method === "POST" }),
    query && declare("query", query),
    "options?: CallOptions",
  ];
  const path = segments.map((segment) => variable(segment) || JSON.stringify(segment)).join(", ");
  const fields = [
    `method: "${method}"`,
    `path: [${path}]`,
    !isInSpace && "isGlobal: true",
    query && "query",
    takesBytes ? "bytes" : body && (isEmpty ? "body: {}" : "body"),
    operation.takesKey && "takesKey: true",
    operation.isRepeatable && "isRepeatable: true",
  ];
  const [type, reader] = outcome(operation);
  const call = isPaged
    ? wrap("    ", "return listing(this.transport, { ", fields, " }, options);")
    : wrap("    ", `return this.transport.${reader}({ `, fields, " }, options);");
  return `
  /** ${summary.replaceAll("*/", "*\\/").replaceAll("\n", " ")} */
${wrap("  ", `${name}(`, parameters, `): ${type} {`)}
${call}
  }
`;
}

function outcome({ result, item, isPaged, givesBytes }) {
  if (isPaged) return [`Listing<wire.${item}>`];
  if (item) return [`Promise<Page<wire.${item}>>`, "json"];
  if (result) return [`Promise<wire.${result}>`, "json"];
  return givesBytes ? ["Promise<Response>", "response"] : ["Promise<void>", "nothing"];
}

/** On one line if it fits. */
function wrap(indent, before, parts, after) {
  const given = parts.filter(Boolean);
  const line = indent + before + given.join(", ") + after;
  if (line.length <= WIDTH) return line;
  return [before.trim(), ...given.map((part) => `  ${part},`), after.trim()].map((each) => indent + each).join("\n");
}
