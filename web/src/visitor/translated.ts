import { directionOf } from "./language";

interface Translatable {
  language?: string;
  translations?: Record<string, object>;
  reader_language?: string;
}

/** A publication, place or tour as the visitor reads it. Items in lists come translated already. */
export function translated<T extends Translatable>(record: T): T {
  const language = record.reader_language;
  return language ? { ...record, ...record.translations?.[language], language } : record;
}

/** The attributes for an element that holds a record's own text. */
export function languageOf({ language }: { language?: string }): {
  lang: string | undefined;
  dir: "ltr" | "rtl" | "auto";
} {
  return { lang: language, dir: language ? directionOf(language) : "auto" };
}
