// A record as the texts of a form. One that exists is saved by a patch of what was edited.

import { useState } from "preact/hooks";
import { WaypostError } from "waypost";
import { useDraftState } from "../../ui/drafts";
import { type Fields, patchBetween } from "./patch";

export type { Fields };

/** These hold a list, whose text has one value a line. */
const LISTS = ["list", "room", "places", "users", "files"] as const;
/** The text of these is JSON. */
const STRUCTURES = ["json", "flag", "translations", "stops"] as const;

type Input =
  | ("text" | "long" | "secret" | "number" | "time" | "filter" | "condition" | "choice" | "language" | "place")
  | (typeof LISTS)[number]
  | (typeof STRUCTURES)[number];

const isAmong = (kinds: readonly Input[], kind: Input): boolean => kinds.includes(kind);

export interface FieldSpec {
  /** A dot goes one level into an object. */
  name: string;
  label: string;
  kind: Input;
  hint?: string;
  /** Each is a value, or a value with its label. */
  choices?: (string | [string, string])[];
  /** The fields of each translation. */
  parts?: FieldSpec[];
  /** The values of `type` that have this field. */
  types?: string[];
  isRequired?: boolean;
  isAdvanced?: boolean;
}

export interface Draft {
  specs: FieldSpec[];
  /** As it was before any edit. */
  record: Fields;
  text(name: string): string;
  set(name: string, text: string): void;
  /** Undoes every edit. Absent while there is none. */
  discard: (() => void) | undefined;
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
  if (isAmong(LISTS, kind)) return [value].flat().join("\n");
  if (isAmong(STRUCTURES, kind)) return JSON.stringify(value);
  return kind === "time" ? localTime(String(value)) : String(value);
}

/** As a `datetime-local` input holds it. */
export function localTime(at: string | number): string {
  const date = new Date(at);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function lines(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** A blank text would hide the original's, and an empty translation would claim a language that it does not have. */
function withoutBlanks(translations: Record<string, Fields>): Fields | undefined {
  const isFilled = ([, value]: [string, unknown]): boolean => typeof value !== "string" || value.trim() !== "";
  const filled = Object.entries(translations)
    .map(([language, parts]) => [language, Object.fromEntries(Object.entries(parts).filter(isFilled))] as const)
    .filter(([, parts]) => Object.keys(parts).length > 0);
  return filled.length > 0 ? Object.fromEntries(filled) : undefined;
}

function fromText({ name, label, kind }: FieldSpec, text: string): unknown {
  if (!text.trim()) return undefined;
  if (isAmong(LISTS, kind)) return lines(text);
  if (kind === "time") return new Date(text).toISOString();
  if (kind === "number") return Number(text);
  if (kind === "translations") return withoutBlanks(JSON.parse(text));
  if (!isAmong(STRUCTURES, kind)) return text;
  try {
    return JSON.parse(text);
  } catch (error) {
    const detail = `“${label}” is not JSON: ${(error as Error).message}`;
    throw new WaypostError({ status: 400, code: "invalid_json", detail, pointer: `/${name}` });
  }
}

export function useDraft(all: FieldSpec[], record: Fields): Draft {
  const [edits, setEdits] = useDraftState<Record<string, string>>("edits", {});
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
    record,
    text,
    set: (name, text) => setEdits((old) => ({ ...old, [name]: text })),
    discard: Object.keys(edits).length > 0 ? () => setEdits({}) : undefined,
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
