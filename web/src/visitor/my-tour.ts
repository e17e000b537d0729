// "Make me a tour": the rooms that hold the visitor's interests and recommendations, in an order to walk them.

import type { Item } from "waypost";
import { Mistake } from "./errors";
import { ART } from "./filters";
import { findItems } from "./queries";
import { distanceBetween } from "./shapes";
import { api } from "./state/session";
import { ratings } from "./state/tastes";
import { setMyTour } from "./state/tours";
import { innermost, placeName, placesById, room } from "./state/whereabouts";
import { words } from "./words";

const MAX_ROOMS = 6;
const MAX_WORKS_PER_ROOM = 3;
const CANDIDATES = 40;
/** Changing floors counts as a walk of this length. */
const METRES_PER_FLOOR = 100;
/** For a room with no shape. */
const UNKNOWN_METRES = 1000;

/** Those that match her interests come before those that are only recommended. */
async function candidates(): Promise<Item[]> {
  const interests = (await api().listSubscriptions("me").all()).filter(
    ({ topic, filter }) => filter && [topic].flat().includes(ART),
  );
  const pages = await Promise.all([
    ...interests.map(({ filter }) => findItems({ topic: ART, filter }, CANDIDATES)),
    api().getRecommendations("me", { topic: ART, limit: CANDIDATES }),
  ]);
  const unique = new Map(pages.flatMap(({ items }) => items).map((item) => [item.id, item]));
  return [...unique.values()].filter(({ id }) => ratings.value?.get(id) !== false);
}

function walk(from: string | undefined, to: string): number {
  if (from === to) return 0;
  const [one, other] = [placesById.value.get(from ?? ""), placesById.value.get(to)];
  const floors = Math.abs((one?.level ?? 0) - (other?.level ?? 0));
  return (distanceBetween(one, other) ?? UNKNOWN_METRES) + floors * METRES_PER_FLOOR;
}

/** Always on to the nearest. Rooms with no shapes go by name, since museums number theirs in walking order. */
function inWalkingOrder(rooms: string[], from: string | undefined): string[] {
  const { compare } = new Intl.Collator(words.locale, { numeric: true });
  const [next, ...rest] = rooms.toSorted(
    (one, other) => walk(from, one) - walk(from, other) || compare(placeName(one), placeName(other)),
  );
  return next === undefined ? [] : [next, ...inWalkingOrder(rest, next)];
}

export async function makeMyTour(): Promise<void> {
  const byRoom = new Map<string, string[]>();
  for (const { id, places } of await candidates()) {
    const place = innermost(places);
    if (place) byRoom.set(place, [...(byRoom.get(place) ?? []), id]);
  }
  if (byRoom.size === 0) throw new Mistake(words.tours.nothingToMake);
  const rooms = inWalkingOrder([...byRoom.keys()].slice(0, MAX_ROOMS), room.value);
  await setMyTour(rooms.flatMap((each) => byRoom.get(each)?.slice(0, MAX_WORKS_PER_ROOM) ?? []));
}
