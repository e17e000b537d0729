import type { Place } from "waypost";
import { api } from "../session";

export const MAX_PLACES = 20_000;

export function nameOfPlace({ id, name }: Place): string {
  return name || id;
}

/** By name, with "Gallery 2" before "Gallery 10". */
export async function loadPlaces(): Promise<Place[]> {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return (await api().listPlaces({ limit: 1000 }).all(MAX_PLACES)).sort((one, other) =>
    compare(nameOfPlace(one), nameOfPlace(other)),
  );
}

/** What has no level is on all of them. */
export function isOnLevel(thing: { level?: number | undefined }, level: number | undefined): boolean {
  return level === undefined || thing.level === undefined || thing.level === level;
}
