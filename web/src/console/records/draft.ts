// A record as the texts of a form. One that exists is saved by a patch of what was edited.

import { useState } from "preact/hooks";
import { WaypostError } from "waypost";
import { type Fields, patchBetween } from "./patch";

export type { Fields };

export interface FieldSpec {
  /** A dot goes one level into an object. */
  name: string;
  label: string;
  kind: "text" | "long" | "secret" | "number" | "flag" | "time" | "list" | "json" | "filter" | "condition" | "choice";
  hint?: string;
  choices?: string[];
  /** The values of `type` that have this field. */
  types?: string[];
  isRequired?: boolean;
  isAdvanced?: boolean;
}

export interface Draft {
  specs: FieldSpec[];
  text(name: string): string;
  set(name: string, text: string): void;
  /** The field that the last refusal named. */
  faulty: string | undefined;
  /** The patch that turns the record into this body. */
  patchTo(body: Fields): Fields;
  save<T>(send: (body: Fields) => Promise<T>): Promise<T>;
}

function valueAt(record: Fields, name: string): unknown {
  const [outer = "", inner] = name.split(".");
  return inner ? (record[outer] as Fields | undefined)?.[inner] : record[outer];
}

function setAt(record: Fields, name: string, value: unknown): void {
  const [outer = "", inner] = name.split(".");
  const nested = inner && { ...(record[outer] as Fields | undefined), [inner]: value };
  record[outer] = nested ? (Object.values(nested).some((each) => each !== undefined) ? nested : undefined) : value;
}

function toText({ kind }: FieldSpec, value: unknown): string {
  if (value === undefined || value === null) return "";
  if (kind === "list") return [value].flat().join("\n");
  if (kind === "json") return JSON.stringify(value);
  if (kind !== "time") return String(value);
  const date = new Date(String(value));
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function lines(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

function fromText({ name, label, kind }: FieldSpec, text: string): unknown {
  if (!text.trim()) return undefined;
  if (kind === "list") return lines(text);
  if (kind === "time") return new Date(text).toISOString();
  if (kind === "number") return Number(text);
  if (kind !== "json" && kind !== "flag") return text;
  try {
    return JSON.parse(text);
  } catch (error) {
    const detail = `“${label}” is not JSON: ${(error as Error).message}`;
    throw new WaypostError({ status: 400, code: "invalid_json", detail, pointer: `/${name}` });
  }
}

export function useDraft(all: FieldSpec[], record: Fields): Draft {
  const [edits, setEdits] = useState<Record<string, string>>({});
  const [pointer, setPointer] = useState<string>();
  const original = (spec: FieldSpec | undefined): string => (spec ? toText(spec, valueAt(record, spec.name)) : "");
  const text = (name: string): string => edits[name] ?? original(all.find((spec) => spec.name === name));
  const specs = all.filter(({ types }) => !types || types.includes(text("type")));

  function stored(wanted: FieldSpec[]): Fields {
    const outerNames = wanted.map(({ name }) => name.replace(/\..*/, ""));
    return Object.fromEntries(outerNames.map((name) => [name, record[name]]));
  }

  function body(): Fields {
    const fields = stored(specs);
    for (const spec of specs) {
      if (text(spec.name) !== original(spec)) setAt(fields, spec.name, fromText(spec, text(spec.name)));
    }
    return fields;
  }

  return {
    specs,
    text,
    set: (name, text) => setEdits((old) => ({ ...old, [name]: text })),
    faulty: specs.find(({ name }) => `${pointer}/`.startsWith(`/${name.replace(".", "/")}/`))?.name,
    patchTo: (body) => patchBetween(stored(all), body),
    async save(send) {
      try {
        setPointer(undefined);
        return await send(body());
      } catch (error) {
        if (error instanceof WaypostError) setPointer(error.pointer);
        throw error;
      }
    },
  };
}
