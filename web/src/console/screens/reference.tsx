// The server's own OpenAPI document, as a page that needs no other host.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Input } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { Screen } from "../../ui/screen";
import { ROOT } from "../../ui/server";
import { List } from "../../ui/states";

const SPACE = "/v1/spaces/{space}";

interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  items?: Schema;
  required?: string[];
  properties?: Record<string, Schema>;
  allOf?: Schema[];
  oneOf?: Schema[];
}

type Content = { description?: string; content?: Record<string, { schema?: Schema }> };

interface Operation {
  summary?: string;
  description?: string;
  parameters?: { name: string; in: string; description?: string; required?: boolean; schema?: Schema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

type Schemas = Record<string, Schema>;

interface Document {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Schemas };
}

async function loadDocument(): Promise<Document> {
  const response = await fetch(new URL("openapi.json", ROOT));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

export function Reference(): JSX.Element {
  const [loaded, [search, setSearch]] = [useLoad(loadDocument), useState("")];
  const calls =
    loaded.value &&
    Object.entries(loaded.value.paths).flatMap(([path, operations]) =>
      Object.entries(operations).map(([method, operation]) => ({
        method: method.toUpperCase(),
        path: path.replace(SPACE, "…"),
        operation,
      })),
    );
  const value = calls?.filter(({ method, path, operation }) =>
    `${method} ${path} ${operation.summary}`.toLowerCase().includes(search.toLowerCase()),
  );
  return (
    <Screen
      title="API reference"
      actions={
        <a class="button" href={new URL("openapi.json", ROOT).href}>
          openapi.json
        </a>
      }
    >
      <div class="narrow">
        <Input
          type="search"
          label="Find a call"
          value={search}
          onValue={setSearch}
          hint={<Text text={`“…” stands for \`${SPACE}\`. Calls carry \`Authorization: Bearer TOKEN\`.`} />}
        />
      </div>
      <List of={{ ...loaded, value }} empty="No call matches.">
        {(found) => (
          <div class="rows reference">
            {found.map(({ method, path, operation }) => (
              <Folded
                key={method + path}
                summary={
                  <>
                    <span class="tag">{method}</span> <code>{path}</code>{" "}
                    <span class="meta">
                      <Text text={operation.summary} />
                    </span>
                  </>
                }
              >
                {() => <Call operation={operation} schemas={loaded.value?.components.schemas ?? {}} />}
              </Folded>
            ))}
          </div>
        )}
      </List>
    </Screen>
  );
}

/** Its content is made only when it is opened, since schemas refer to each other. */
function Folded({ summary, children }: { summary: ComponentChildren; children: () => ComponentChildren }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children()}
    </details>
  );
}

function Text({ text = "" }: { text?: string | undefined }): JSX.Element {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}</>;
}

function Call({ operation, schemas }: { operation: Operation; schemas: Schemas }): JSX.Element {
  const parameters = operation.parameters?.filter((each) => each.in !== "path") ?? [];
  const properties = Object.fromEntries(
    parameters.map(({ name, description, schema }) => [name, { ...schema, description }]),
  );
  const body = (title: string, { content = {} }: Content): JSX.Element => (
    <div key={title}>
      <strong>{title}</strong> <span class="meta">{Object.keys(content).join(", ")}</span>
      <Members schema={Object.values(content)[0]?.schema ?? {}} schemas={schemas} />
    </div>
  );
  return (
    <div class="stack">
      {operation.description && (
        <p>
          <Text text={operation.description} />
        </p>
      )}
      {parameters.length > 0 && (
        <div>
          <strong>Parameters</strong>
          <Members
            schema={{ properties, required: parameters.filter((each) => each.required).map((each) => each.name) }}
            schemas={schemas}
          />
        </div>
      )}
      {operation.requestBody && body("Body", operation.requestBody)}
      {Object.entries(operation.responses).map(
        ([status, answer]) => status !== "default" && body(`${status} ${answer.description}`, answer),
      )}
      <Folded summary="A refusal">{() => body("Problem", operation.responses.default ?? {})}</Folded>
    </div>
  );
}

/** The schema itself, and all that it refers to, joins or offers. */
function partsOf(schema: Schema, schemas: Schemas): Schema[] {
  const named = schemas[schema.$ref?.split("/").at(-1) ?? ""];
  return [
    schema,
    ...[named ?? [], schema.allOf ?? [], schema.oneOf ?? []].flat().flatMap((part) => partsOf(part, schemas)),
  ];
}

function typeOf(schema: Schema, schemas: Schemas): string {
  const names = partsOf(schema, schemas).flatMap(
    (part) =>
      part.enum?.map((value) => JSON.stringify(value)) ??
      (part.items ? `list of ${typeOf(part.items, schemas)}` : (part.type ?? [])),
  );
  return [...new Set(names)].filter((name) => name !== "null").join(" | ") || "any";
}

function membersOf(schema: Schema, schemas: Schemas): [string, Schema, boolean][] {
  const all = partsOf(schema, schemas).flatMap(({ items, properties = {}, required }) =>
    items
      ? membersOf(items, schemas)
      : Object.entries(properties).map(([name, member]): [string, Schema, boolean] => [
          name,
          member,
          !!required?.includes(name),
        ]),
  );
  return [...Map.groupBy(all, ([name]) => name)].map(([name, same]) => [
    name,
    { oneOf: same.map(([, member]) => member) },
    same.every(([, , isRequired]) => isRequired),
  ]);
}

function Members({ schema, schemas }: { schema: Schema; schemas: Schemas }): JSX.Element {
  return (
    <ul class="members">
      {membersOf(schema, schemas).map(([name, member, isRequired]) => {
        const line = (
          <>
            <code>{name}</code>{" "}
            <span class="meta">
              {typeOf(member, schemas)}
              {isRequired && ", required"}
            </span>{" "}
            <Text text={partsOf(member, schemas).find((part) => part.description)?.description} />
          </>
        );
        const isNested = membersOf(member, schemas).length > 0;
        return (
          <li key={name}>
            {isNested ? <Folded summary={line}>{() => <Members schema={member} schemas={schemas} />}</Folded> : line}
          </li>
        );
      })}
    </ul>
  );
}
