import type { ComponentChildren, JSX } from "preact";
import { type Choice, Select } from "../../ui/forms";

const NAMES = new Intl.DisplayNames("en", { type: "language", fallback: "none", languageDisplay: "standard" });
/** Chromium has no name for the sign languages, and calls Twi "Akan". */
const OWN_NAMES = new Map([
  ["ase", "American Sign Language"],
  ["bfi", "British Sign Language"],
  ["tw", "Twi"],
]);
/** Offered beside every language that has a two-letter tag. */
const LONGER_TAGS = "ase bfi en-GB en-US es-419 fil fr-CA haw pt-BR pt-PT yue zh-Hans zh-Hant".split(" ");

export function nameOfLanguage(tag: string): string {
  try {
    return OWN_NAMES.get(tag) ?? NAMES.of(tag) ?? tag;
  } catch {
    // The server takes some tags that a browser does not.
    return tag;
  }
}

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const TAGS = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
  .filter((tag) => NAMES.of(tag) && Intl.getCanonicalLocales(tag)[0] === tag)
  .concat(LONGER_TAGS);

interface PickerProps {
  label: string;
  value: string;
  onValue: (tag: string) => void;
  /** The label of the empty choice. */
  none: string;
  without?: string[];
  hint?: ComponentChildren;
  fault?: ComponentChildren;
}

export function LanguagePicker({ none, without = [], ...props }: PickerProps): JSX.Element {
  const choices = [...new Set([...TAGS, props.value])]
    .filter((tag) => tag && !without.includes(tag))
    .map((tag): Choice => [tag, nameOfLanguage(tag)])
    .sort(([, one], [, other]) => one.localeCompare(other));
  return <Select {...props} choices={[["", none], ...choices]} />;
}
