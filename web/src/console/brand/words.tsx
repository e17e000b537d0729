// The editor of a space's corrections to the app's words.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Choice, Input, Select } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { Await, Empty } from "../../ui/states";
import { builtInTexts, ENGLISH, type Texts } from "../../words/catalog";
import { counted } from "../format";
import { nameOfLanguage } from "../records/languages";

const PAGE = 12;

type Words = Record<string, Texts>;

const placeholdersIn = (text: string): string[] => text.match(/\{\w+\}/g) ?? [];
const otherForm = (key: string): string => key.replace(/\.(zero|one|two|few|many)$/, ".other");

/** English's keys, with the plural forms of `language` in place of English's. */
function keysOf(language: string): string[] {
  const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
  const isPlural = (key: string): boolean => key.endsWith(".other") && key.replace(/other$/, "one") in ENGLISH;
  return Object.keys(ENGLISH).flatMap((key) => {
    if (isPlural(key)) return forms.map((form) => key.replace(/other$/, form));
    return isPlural(otherForm(key)) ? [] : [key];
  });
}

interface WordsProps {
  languages: string[];
  words: Words;
  onWords: (words: Words) => void;
}

export function WordsEditor({ languages, words, onWords }: WordsProps): JSX.Element {
  const [[chosen, setChosen], [search, setSearch], [count, setCount]] = [useState(""), useState(""), useState(PAGE)];
  // A text that is being edited stays listed, even when it no longer matches.
  const [edited, setEdited] = useState<string[]>([]);
  const offered = [...new Set([...languages, ...Object.keys(words)])];
  const language = offered.includes(chosen) ? chosen : (offered[0] ?? "en");
  const [own, builtIn] = [words[language] ?? {}, useLoad(() => builtInTexts(language), language)];

  const set = (key: string, text: string): void => {
    const kept = Object.entries({ ...own, [key]: text }).filter(([, each]) => each !== "");
    const { [language]: _, ...others } = words;
    onWords(kept.length > 0 ? { ...others, [language]: Object.fromEntries(kept) } : others);
    if (!edited.includes(key)) setEdited([...edited, key]);
  };
  const list = (texts: Texts): JSX.Element => {
    const [sought, isShipped] = [search.trim().toLowerCase(), Object.keys(texts).length > 0];
    const english = (key: string): string => ENGLISH[key] ?? ENGLISH[otherForm(key)] ?? key;
    const matches = (key: string): boolean =>
      sought
        ? [english(key), texts[key], own[key]].some((text) => text?.toLowerCase().includes(sought))
        : !isShipped || key in own;
    const found = keysOf(language).filter((key) => edited.includes(key) || matches(key));
    const field = (key: string): JSX.Element => {
      const [usual, text] = [texts[key] ?? english(key), own[key] ?? ""];
      const known = placeholdersIn(usual + english(otherForm(key)));
      const unknown = placeholdersIn(text).find((each) => !known.includes(each));
      const form = otherForm(key).endsWith(".other") && `Plural form: ${key.split(".").at(-1)}.`;
      const hints = [
        usual !== english(key) && `In English: “${english(key)}”`,
        form,
        known.length > 0 && `The app fills in ${[...new Set(known)].join(" and ")}.`,
      ];
      return (
        <Input
          key={key}
          label={usual}
          placeholder="Your wording"
          value={text}
          onValue={(changed) => set(key, changed)}
          hint={hints.filter(Boolean).join(" ")}
          fault={unknown && `The app has nothing to put in place of ${unknown}.`}
        />
      );
    };
    return (
      <>
        {!isShipped && (
          <p class="notice">
            The app has no {nameOfLanguage(language)} of its own. What you leave empty stays in English.
          </p>
        )}
        {found.length === 0 && (
          <Empty>{sought ? "No text matches." : "Search for a text that you want to change."}</Empty>
        )}
        {found.slice(0, count).map(field)}
        {found.length > count && (
          <button type="button" onClick={() => setCount(count + 4 * PAGE)}>
            Show more of {counted(found.length, "text")}
          </button>
        )}
      </>
    );
  };
  return (
    <>
      <div class="filters">
        <Select
          label="Language of the words"
          value={language}
          onValue={(tag) => [setChosen(tag), setEdited([])]}
          choices={offered.map((tag): Choice => [tag, nameOfLanguage(tag)])}
        />
        <Input type="search" label="Find a text" value={search} onValue={(text) => [setSearch(text), setEdited([])]} />
      </div>
      <Await of={builtIn}>{list}</Await>
    </>
  );
}
