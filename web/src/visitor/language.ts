// Which language the app speaks. A page keeps one for life, and loads again for another.

import { keep, recall } from "../ui/stored";
import { TRANSLATED } from "../words/catalog";
import { settings } from "./space";

const RIGHT_TO_LEFT_SCRIPTS = ["Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"];

export const baseOf = (tag: string): string => tag.replace(/-.*/, "").toLowerCase();

/** `undefined` for a tag that the browser can't read. */
function localeOf(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag);
  } catch {
    return undefined;
  }
}

export function directionOf(tag: string): "ltr" | "rtl" {
  return RIGHT_TO_LEFT_SCRIPTS.includes(localeOf(tag)?.maximize().script ?? "") ? "rtl" : "ltr";
}

/** The languages in the switch. The first is for a phone that speaks none of them. */
export const offered = (
  settings.languages?.length
    ? settings.languages
    : [...new Set(["en", ...TRANSLATED, ...Object.keys(settings.words ?? {})])]
).filter(localeOf);

function bestOffered(wanted: string): string | undefined {
  const begins = (tag: string): boolean => `${wanted}-`.toLowerCase().startsWith(`${tag.toLowerCase()}-`);
  const [closest] = offered.filter(begins).sort((one, other) => other.length - one.length);
  return closest ?? offered.find((tag) => baseOf(tag) === baseOf(wanted));
}

const chosen = recall<string>("localStorage", "language");
const wishes = [...(chosen ? [chosen] : []), ...navigator.languages].filter(localeOf);

/** The language of the app's own words. */
export const language = wishes.map(bestOffered).find(Boolean) ?? offered[0] ?? "en";

/** For dates and numbers: the phone's variant of the language, such as `en-GB`, if it has one. */
export const locale = wishes.find((tag) => tag.includes("-") && bestOffered(tag) === language) ?? language;

/** The language that items are asked in. A space that lists no languages may have texts in one that the app lacks. */
export const readerLanguage = settings.languages?.length || chosen ? language : (wishes[0] ?? language);

export function chooseLanguage(tag: string): void {
  keep("localStorage", "language", tag);
  location.reload();
}
