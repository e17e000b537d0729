// Every word that a visitor reads, in their language: `words.door.title`, or `words.here.works({ count: 3 })`.
// The texts are in `../words`. A space's own texts come first, then the built-in ones, then English.

import { builtInTexts, ENGLISH, ENGLISH_TREE, type Texts, type Tree } from "../words/catalog";
import { baseOf, directionOf, language, locale } from "./language";
import { settings } from "./space";

/** A number and a list are formatted for the language. */
type Value = string | number | string[];
type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never;
type Filler<Text> = (values: Record<Placeholders<Text>, Value>) => string;
type Words<Node> = Node extends string
  ? [Placeholders<Node>] extends [never]
    ? string
    : Filler<Node>
  : Node extends { other: infer Text }
    ? (values: Record<Placeholders<Text>, Value> & { count: number }) => string
    : { [Name in keyof Node]: Words<Node[Name]> };

const PLACEHOLDER = /\{(\w+)\}/g;
const direction = directionOf(language);
const [plurals, lists, numbers] = [
  new Intl.PluralRules(locale),
  new Intl.ListFormat(locale),
  new Intl.NumberFormat(locale),
];

const layers: (Texts | undefined)[] = [
  settings.words?.[language],
  settings.words?.[baseOf(language)],
  await builtInTexts(language).catch(() => undefined),
  settings.words?.en,
  ENGLISH,
];

function textOf(...keys: string[]): string {
  return layers.flatMap((texts) => keys.map((key) => texts?.[key])).find(Boolean) ?? "";
}

export const formatNumber = (value: number): string => numbers.format(value);

function format(value: Value): string {
  if (typeof value === "number") return formatNumber(value);
  if (typeof value !== "string") return lists.format(value.map(format));
  // Isolated, or a Latin name would reorder the sentence around it.
  return direction === "rtl" ? `\u2068${value}\u2069` : value;
}

function fill(text: string, values: Record<string, Value>): string {
  return text.replace(PLACEHOLDER, (whole, name) => format(Object.hasOwn(values, name) ? (values[name] ?? "") : whole));
}

function build(node: string | Tree, path: string[]): unknown {
  const key = path.join(".");
  if (typeof node === "string") {
    return node.includes("{") ? (values: Record<string, Value>) => fill(textOf(key), values) : textOf(key);
  }
  if ("other" in node) {
    return (values: { count: number }) =>
      fill(textOf(`${key}.${plurals.select(values.count)}`, `${key}.other`), values);
  }
  return Object.fromEntries(Object.entries(node).map(([name, child]) => [name, build(child, [...path, name])]));
}

export const words = { ...(build(ENGLISH_TREE, []) as Words<typeof ENGLISH_TREE>), locale, direction };

export function formatYear(year: number): string {
  const digits = Math.abs(year).toLocaleString(locale, { useGrouping: false });
  return year < 0 ? words.item.bce({ year: digits }) : digits;
}
