// The app's built-in texts, by key. A key is a text's path in `en.ts`, such as `door.title`.
// A text may have `{placeholders}`. One that depends on `{count}` has a key for each plural form of its language:
// `here.works.one`, `here.works.other`, and in Arabic also `.zero`, `.two`, `.few` and `.many`.

import alerts from "./alerts/en";
import guide from "./guide/en";
import social from "./social/en";
import tracking from "./tracking/en";

export interface Tree {
  readonly [name: string]: string | Tree;
}

export type Texts = Record<string, string>;

/** The languages that ship besides English. All are model-translated. */
export const TRANSLATED = ["es", "fr", "de", "ar"];

export const ENGLISH_TREE = { ...guide, ...social, ...alerts, ...tracking };

export function flatten(tree: Tree, prefix = ""): Texts {
  const entries = Object.entries(tree).flatMap(([name, value]) =>
    typeof value === "string" ? [[prefix + name, value]] : Object.entries(flatten(value, `${prefix}${name}.`)),
  );
  return Object.fromEntries(entries);
}

export const ENGLISH = flatten(ENGLISH_TREE);

/** The built-in texts of a language, or of its base language (`fr` for `fr-CA`). Empty if it does not ship. */
export async function builtInTexts(tag: string): Promise<Texts> {
  const base = tag.split("-")[0]?.toLowerCase();
  if (base === "en") return ENGLISH;
  const files = Object.entries(import.meta.glob<{ default: Tree }>(["./*/*.ts", "!./*/en.ts"]));
  const parts = await Promise.all(files.filter(([path]) => path.endsWith(`/${base}.ts`)).map(([, load]) => load()));
  return Object.assign({}, ...parts.map((part) => flatten(part.default)));
}
