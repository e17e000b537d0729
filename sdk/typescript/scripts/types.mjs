// Writes a type for each schema.

import openapiTypes, { astToString } from "openapi-typescript";

const arrayOf = (items, depth = 1) => (depth === 0 ? items : arrayOf({ type: "array", items }, depth - 1));
const record = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const geometry = ([type, depth]) => record({ type: { const: type }, coordinates: arrayOf({ type: "number" }, depth) });

/** The server reads these by hand, so the document can only describe them in words. */
const SPELT_OUT = {
  Geometry: { oneOf: Object.entries({ Point: 1, LineString: 2, Polygon: 3, MultiPolygon: 4 }).map(geometry) },
  Repeat: { oneOf: [{ const: "once" }, record({ after_s: { type: "number" } })] },
};

export async function writeTypes(all) {
  const schemas = JSON.parse(JSON.stringify(all), (_, value) => withoutNulls(value));
  for (const [name, schema] of Object.entries(SPELT_OUT)) {
    schemas[name] = { ...schema, description: schemas[name].description };
  }
  const document = { openapi: "3.1.0", info: { title: "Waypost", version: "1" }, components: { schemas } };
  const options = { emptyObjectsUnknown: true, defaultNonNullable: false, silent: true };
  const written = await openapiTypes(document, options);
  const components = written.filter((node) => node.name?.escapedText === "components");
  const aliases = Object.keys(schemas).map((name) => `export type ${name} = components["schemas"]["${name}"];\n`);
  return `${astToString(components)}\n${aliases.join("")}`;
}

/** The server takes a null field as absent, and leaves out what is absent. Only a last page's `cursor` is null. */
function withoutNulls(schema) {
  if (schema?.type !== "object" || !schema.properties) return schema;
  const properties = Object.entries(schema.properties).map(([name, field]) => [
    name,
    name === "cursor" || schema.required?.includes(name) ? field : notNull(field),
  ]);
  return { ...schema, properties: Object.fromEntries(properties) };
}

function notNull({ oneOf, ...field }) {
  const types = [field.type ?? []].flat().filter((type) => type !== "null");
  if (types.length > 0) field.type = types.length === 1 ? types[0] : types;
  if (!oneOf) return field;
  const choices = oneOf.filter(({ type }) => type !== "null");
  return choices.length === 1 ? { ...field, ...choices[0] } : { ...field, oneOf: choices };
}
