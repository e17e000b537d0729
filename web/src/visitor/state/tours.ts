// The space's tours, the visitor's own, her progress in each, and saving one.

import { signal } from "@preact/signals";
import { type Item, ifMissing, type Tour } from "waypost";
import { keep, recall } from "../../ui/stored";
import { artistsOf } from "../../ui/works";
import { Mistake } from "../errors";
import { translated } from "../translated";
import { words } from "../words";
import { keys, loadArtist, loadFile, loadItem } from "./content";
import { dropCopy, forgetSaved, orSaved, saveApp, saveCopy, TOURS_STORED_AS } from "./saved";
import { api } from "./session";
import { Shared } from "./shared";
import { listPlaces } from "./whereabouts";

/** The id of the tour that the app makes for the visitor. It exists only on her device. */
export const MY_TOUR = "~mine";

export interface Stop {
  number?: number | undefined;
  item: Item;
}

interface Kept {
  /** By tour: the publications that she has opened in it. */
  seen: [tour: string, publications: string[]][];
  /** By saved tour: the keys of its copies. */
  saved: [tour: string, keys: string[]][];
  /** The publications of her own tour, in order. */
  mine: string[];
  /** The tour that she last opened a stop of. */
  current?: string;
}

const read = (): Kept => recall<Kept>("localStorage", TOURS_STORED_AS) ?? { seen: [], saved: [], mine: [] };
const kept = signal(read());

function change(fields: Partial<Kept>): void {
  kept.value = { ...kept.peek(), ...fields };
  keep("localStorage", TOURS_STORED_AS, kept.peek());
}

// A camera opens each stop's code in a new tab.
addEventListener("storage", () => {
  kept.value = read();
});

const without = <T>(entries: [string, T][], id: string): [string, T][] => entries.filter(([each]) => each !== id);
const listTours = (): Promise<Tour[]> => api().listTours().all();

export const tours = new Shared(async () => (await orSaved("tours", listTours)).map(translated));

/** Her own comes first. */
export function allTours(): Tour[] | undefined {
  const stops = kept.value.mine.map((publication) => ({ publication }));
  return (
    tours.value && [...(stops.length > 0 ? [{ id: MY_TOUR, title: words.tours.mine, stops }] : []), ...tours.value]
  );
}

export async function setMyTour(mine: string[]): Promise<void> {
  await unsaveTour(MY_TOUR);
  change({ mine, seen: without(kept.peek().seen, MY_TOUR) });
}

export function loadStops(tour: string): Promise<Stop[]> {
  return orSaved(`stops/${tour}`, async () => {
    if (tour !== MY_TOUR) return (await api().getTourStops(tour)).items;
    const items = await Promise.all(kept.peek().mine.map((id) => loadItem(id).catch(ifMissing)));
    return items.flatMap((item) => (item ? { item } : []));
  });
}

/** The link to the stop with a typed number, in the tour that she is on if that has it. Arabic digits count too. */
export function findStop(typed: string, among: Tour[]): { id: string; tour: string } | undefined {
  const digits = typed.trim().replace(/[٠-٩۰-۹]/g, (digit) => `${digit.charCodeAt(0) % 16}`);
  const id = among
    .flatMap(({ stops = [] }) => stops)
    .find(({ number }) => /^\d+$/.test(digits) && number === Number(digits))?.publication;
  const holders = among.filter(({ stops }) => stops?.some(({ publication }) => publication === id));
  const tour = holders.find((each) => each.id === kept.peek().current) ?? holders.find((each) => each.id !== MY_TOUR);
  return id && tour ? { id, tour: tour.id } : undefined;
}

export const currentTour = (): string | undefined => kept.value.current;
export const seenIn = (tour: string): string[] => new Map(kept.value.seen).get(tour) ?? [];

export function setSeen(tour: string, publications: string[]): void {
  change({ current: tour, seen: [...without(kept.peek().seen, tour), [tour, [...new Set(publications)]]] });
}

export const isSaved = (tour: string): boolean => new Map(kept.value.saved).has(tour);

/** Saves the tour with its texts and files in the visitor's language, and the app itself. */
export async function saveTour(tour: string, onProgress: (done: number, count: number) => void): Promise<void> {
  const own: string[] = [];
  const save = (key: string, value: unknown): Promise<void> => {
    own.push(key);
    return saveCopy(key, value);
  };
  const record = (): void => change({ saved: [...without(kept.peek().saved, tour), [tour, own]] });
  try {
    const stops = await loadStops(tour);
    await save(`stops/${tour}`, stops);
    for (const [done, { item }] of stops.entries()) {
      onProgress(done, stops.length);
      await save(keys.item(item.id), await api().getPublication(item.id));
      for (const name of artistsOf(item)) await save(keys.artist(name), await loadArtist(name));
      for (const { id, width } of item.media?.filter((file) => item.attachments?.includes(file.id)) ?? []) {
        await save(keys.file(id), await loadFile(id));
        if (width) await save(keys.file(id, "thumb"), await loadFile(id, "thumb"));
      }
    }
    await Promise.all([saveCopy("tours", await listTours()), saveCopy("places", await listPlaces()), saveApp()]);
    record();
  } catch (error) {
    record();
    await unsaveTour(tour);
    throw error instanceof DOMException && error.name === "QuotaExceededError" ? new Mistake(words.tours.full) : error;
  }
}

export async function unsaveTour(tour: string): Promise<void> {
  const [own, others] = [new Map(kept.peek().saved).get(tour), without(kept.peek().saved, tour)];
  if (!own) return;
  change({ saved: others });
  if (others.length === 0) return forgetSaved();
  const needed = new Set(others.flatMap(([, theirs]) => theirs));
  await Promise.all(own.filter((key) => !needed.has(key)).map(dropCopy));
}
