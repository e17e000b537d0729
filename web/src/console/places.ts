import { useMemo } from "preact/hooks";
import type { Place } from "waypost";
import type { Choice } from "../ui/forms";
import { type Loaded, useLoad } from "../ui/load";
import { importsEnded } from "./importing/job";
import { api } from "./session";

export const MAX_PLACES = 20_000;
const CLOSED_KINDS = ["storage", "office", "nonpublic"];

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

export function usePlaces(): Loaded<Place[]> {
  return useLoad(loadPlaces, null, importsEnded.value);
}

/** What has no level is on all of them. */
export function isOnLevel(thing: { level?: number | undefined }, level: number | undefined): boolean {
  return level === undefined || thing.level === undefined || thing.level === level;
}

/** The places that a visitor walks into: galleries, and any other public place that has none inside it. */
export function roomsAmong(places: Place[]): Place[] {
  const official = places.filter(({ owner }) => !owner);
  const parents = new Set(official.map(({ parent }) => parent));
  return official.filter(
    ({ id, kind = "" }) => kind === "gallery" || !(parents.has(id) || CLOSED_KINDS.includes(kind)),
  );
}

/** Members' own places are left out. Places of one name are told apart by their ids. */
export function placeChoices(places: Place[] = []): Choice[] {
  const official = places.filter(({ owner }) => !owner);
  const namesakes = Map.groupBy(official, nameOfPlace);
  return official.map((place) => {
    const name = nameOfPlace(place);
    return [place.id, name === place.id || namesakes.get(name)?.length === 1 ? name : `${name} (${place.id})`];
  });
}

export interface PlaceNames {
  choices: Choice[];
  /** A place that is not known keeps its id. */
  nameOf(id: string): string;
}

export function usePlaceNames(): PlaceNames {
  const { value: places } = usePlaces();
  return useMemo(() => {
    const choices = placeChoices(places);
    const names = new Map(choices);
    return { choices, nameOf: (id) => names.get(id) ?? id };
  }, [places]);
}

export function kindsOf(places: Place[] = []): string[] {
  return [...new Set(places.flatMap(({ kind, owner }) => (kind && !owner ? kind : [])))].sort();
}
