// Reads from the OpenAPI document what each method takes and gives.

const SPACE = "/v1/spaces/{space}";
/** For stock phone apps, the link in a mail, and streams, which have iterators. */
const NO_METHOD = /^\/v1\/spaces\/\{space\}\/(phones\/.*|trackers\/.*|unsubscribe|socket|users\/\{user\}\/stream)$/;
const REPEATABLE_POST = /^\/v1\/spaces\/\{space\}\/(query|explain|batch|imports\/.*)$/;
const JSON_TYPE = "application/json";

export const camelCase = (name) => name.replace(/[_-](.)/g, (_, letter) => letter.toUpperCase());
const pascalCase = (name) => camelCase(`_${name}`);

/** Also gives the document's schemas, with a name for each that an operation spells out. */
export function readOperations({ paths, components }) {
  const schemas = structuredClone(components.schemas);
  const operations = Object.entries(paths)
    .filter(([path]) => !NO_METHOD.test(path))
    .flatMap(([path, item]) => Object.entries(item).map(([method, each]) => [path, method, each]))
    .flatMap(([path, method, whole]) => splitByFormat(whole).map((each) => read(path, method, each, schemas)));
  for (const name of Object.keys(schemas)) if (name.startsWith("Page_")) delete schemas[name];
  return { operations, schemas };
}

/** A list that gives a file for a `format` becomes two operations: `listStops` for pages, and `downloadStops`. */
function splitByFormat(operation) {
  const { operationId, parameters = [], responses } = operation;
  const format = parameters.find(({ name }) => name === "format");
  if (!format) return [operation];
  const without = (...names) => parameters.filter(({ name }) => !names.includes(name));
  const description = format.description.replace("`json`, or ", "");
  const file = {
    operationId: operationId.replace(/^[a-z]+/, "download"),
    summary: `Download all the items of \`${camelCase(operationId)}\` as one file`,
    parameters: [{ ...format, required: true, description }, ...without("format", "limit", "cursor")],
    responses: { 200: { content: { ...responses[200].content, [JSON_TYPE]: undefined } } },
  };
  return [{ ...operation, parameters: without("format") }, file];
}

function read(path, method, { operationId, summary, parameters = [], requestBody, responses }, schemas) {
  const nameOf = (schema, suffix) => {
    if (schema.$ref) return schema.$ref.split("/").at(-1);
    const name = pascalCase(operationId) + suffix;
    if (schemas[name]) throw new Error(`${operationId} needs the name ${name}, which a schema has`);
    schemas[name] = schema;
    return name;
  };
  const argument = (name) => ({ type: name, isOptional: isFlatAndOptional(schemas[name]) });
  const query = querySchema(parameters.filter((each) => each.in === "query"));
  const sent = requestBody?.content[JSON_TYPE]?.schema;
  const answers = Object.entries(responses).flatMap(([status, { content }]) => (status[0] === "2" && content) || []);
  const answer = answers.find((content) => content[JSON_TYPE])?.[JSON_TYPE].schema;
  const result = answer && nameOf(answer, "Result");
  const item = result?.match(/^Page_(.+)/)?.[1];
  // A page spells out its items, though most have a schema of their own.
  if (item) schemas[item] ??= schemas[result].properties.items.items;
  const isInSpace = path.startsWith(SPACE);
  return {
    name: camelCase(operationId),
    summary: summary ?? `${method.toUpperCase()} ${path}`,
    method: method.toUpperCase(),
    isInSpace,
    segments: (isInSpace ? path.slice(SPACE.length) : path).split("/").slice(1),
    query: query && argument(nameOf(query, "Query")),
    body: sent && argument(nameOf(sent, "Body")),
    takesBytes: requestBody !== undefined && !sent,
    takesKey: parameters.some((each) => each.in === "header" && each.name.toLowerCase() === "idempotency-key"),
    isRepeatable: method === "post" && REPEATABLE_POST.test(path),
    result,
    item,
    isPaged: item !== undefined && query?.properties.cursor !== undefined,
    givesBytes: !answer && answers.length > 0,
  };
}

function querySchema(parameters) {
  if (parameters.length === 0) return undefined;
  const properties = parameters.map(({ name, schema, description }) => [name, { ...schema, description }]);
  const required = parameters.filter((each) => each.required).map(({ name }) => name);
  return { type: "object", properties: Object.fromEntries(properties), required };
}

function isFlatAndOptional({ type, required = [] }) {
  return type === "object" && required.length === 0;
}
