// A search of the works, as it stands in a form and in a link.

import type { Search } from "waypost";
import { ART, byArtist, inPeriod } from "./filters";

const FAR_YEAR = 1_000_000;

export type Wish = Partial<Record<"q" | "artist" | "from" | "to", string | undefined>>;

const yearsOf = ({ from, to }: Wish): [number, number] => [Number(from || -FAR_YEAR), Number(to || FAR_YEAR)];

export function isBackwards(wish: Wish): boolean {
  const [from, to] = yearsOf(wish);
  return from > to;
}

/** `undefined` if it asks for nothing. */
export function searchOf(wish: Wish): Search | undefined {
  const tests = [wish.artist && byArtist(wish.artist), (wish.from || wish.to) && inPeriod(...yearsOf(wish))];
  const [q, filter] = [wish.q?.trim() || undefined, tests.filter(Boolean).join(" AND ") || undefined];
  return q || filter ? { topic: ART, q, filter } : undefined;
}
