import type { Item, Page, ValueCount } from "../api/types";
import { ART, isUnder, NOTES } from "./filters";
import { api } from "./state/session";

export interface Search {
  topic?: string | string[];
  filter?: string | undefined;
  at?: { places: string[] };
}

export function findItems(search: Search, limit: number, cursor?: string): Promise<Page<Item>> {
  return api().post(["query"], { ...search, limit, cursor });
}

export async function countValues(search: Search, of: string): Promise<ValueCount[]> {
  const { values } = await api().post<{ values: ValueCount[] }>(["query"], { ...search, select: { as: "values", of } });
  return values.filter(({ value }) => typeof value === "string");
}

export async function allArtists(): Promise<string[]> {
  return (await countValues({ topic: ART }, "artists")).map(({ value }) => value).sort();
}

export interface Topic {
  topic: string;
  count: number;
}

/** Works, notes and alerts have screens of their own. */
export async function findTopics(q = "", cursor?: string, limit = 200): Promise<Page<Topic>> {
  const page = await api().get<Page<Topic>>(["topics"], { q, cursor, limit });
  const isBrowsed = ({ topic }: Topic): boolean => !["art", NOTES, "alerts"].some((root) => isUnder(topic, root));
  return { ...page, items: page.items.filter(isBrowsed) };
}
