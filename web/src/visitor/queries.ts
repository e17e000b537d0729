import type { Item, Page, Search, Topic } from "waypost";
import { ART, isUnder, NOTES } from "./filters";
import { api } from "./state/session";

export function findItems(search: Search, limit: number, cursor?: string): Promise<Page<Item> & { total: number }> {
  return api().queryItems({ ...search, limit, cursor });
}

export async function countValues(search: Search, of: string): Promise<{ value: string; count: number }[]> {
  const values = await api().queryValues(search, { of });
  return values.flatMap(({ value, count }) => (typeof value === "string" ? { value, count } : []));
}

export async function allArtists(): Promise<string[]> {
  return (await countValues({ topic: ART }, "artists")).map(({ value }) => value).sort();
}

/** Works, notes and alerts have screens of their own. */
export async function findTopics(q = "", cursor?: string, limit = 200): Promise<Page<Topic>> {
  const page = await api().listTopics({ q: q || undefined, cursor, limit });
  const isBrowsed = ({ topic }: Topic): boolean => !["art", NOTES, "alerts"].some((root) => isUnder(topic, root));
  return { ...page, items: page.items.filter(isBrowsed) };
}
