// Interests are subscriptions. This makes them, and says in words what one is for.

import type { Subscription } from "waypost";
import {
  ALERTS,
  ART,
  artistIn,
  byArtist,
  inPeriod,
  isUnder,
  NO_STRAY_NOTE,
  NOT_MINE,
  NOTES,
  NOTES_FOR_ME,
  periodIn,
} from "./filters";
import { groupName, nameOf } from "./state/groups";
import { placeName } from "./state/whereabouts";
import { plainTopic } from "./topics";
import { formatYear, words } from "./words";

const MAX_ID_LETTERS = 55;

/** The same wish has the same id, within the 256 bytes of an id. */
function idOf(kind: string, subject: string): string {
  const letters = Array.from(subject);
  const hash = letters.reduce((sum, letter) => (Math.imul(sum, 31) + (letter.codePointAt(0) ?? 0)) >>> 0, 0);
  return `${kind}:${letters.length > MAX_ID_LETTERS ? letters.slice(0, MAX_ID_LETTERS).join("") + hash : subject}`;
}

const art = { type: "content", topic: ART } as const;
/** The server remembers a delivery under `repeat` for the user, so a work that two interests match also comes once. */
const works = { ...art, repeat: "once" } as const;

const at = (place: string): Pick<Subscription, "at"> => (place ? { at: { places: [place] } } : {});

/** Those of others, on a topic or below it. A topic that starts with `+` takes in the notes. */
function posts(topic: string): Omit<Subscription, "id"> {
  const filter = [NOTES, "+"].some((root) => isUnder(topic, root)) ? NOTES_FOR_ME : NOT_MINE;
  return { type: "content", topic: `${topic}/#`, filter, repeat: "once" };
}

export const interest = {
  artist: (name: string): Subscription => ({ id: idOf("artist", name), ...works, filter: byArtist(name) }),
  period: (from: number, to: number): Subscription => ({
    id: `period:${from}:${to}`,
    ...works,
    filter: inPeriod(from, to),
  }),
  topic: (topic: string, spellings: string[]): Subscription => ({
    id: idOf("topic", topic),
    ...posts(topic),
    topic: spellings.map((each) => `${each}/#`),
  }),
  /** An empty `place` is any place. */
  arrival: (user: string, place: string): Subscription => ({
    id: idOf("arrival", place ? `${user}:${place}` : user),
    type: "presence",
    who: { users: [user] },
    ...at(place),
    on: ["enter"],
  }),
  gathering: (group: string, count: number, place: string): Subscription => ({
    id: idOf("gathering", `${group}:${count}:${place}`),
    type: "occupancy",
    who: { group },
    ...at(place),
    at_least: count,
    on: ["reached"],
  }),
};

/** Those that need no form. */
export const switches = {
  notes: { id: "notes", ...posts(NOTES) },
  count: { id: "count", ...art, select: { as: "count" } },
  leaders: { id: "leaders", ...art, select: { as: "values", of: "artists", top: 3 } },
  related: { id: "related", type: "related", filter: NO_STRAY_NOTE },
} satisfies Record<string, Subscription>;

/** What a stored subscription lacks, if an earlier version of the app saved it so that it notifies too much. */
export function missingFields(subscription: Subscription): Pick<Subscription, "filter" | "repeat"> | undefined {
  const [{ id, type, filter, repeat }, [topic]] = [subscription, topicsOf(subscription)];
  if (id === switches.related.id && type === "related" && !filter) return { filter: switches.related.filter };
  if (/^(artist|period):/.test(id) && type === "content" && !repeat) return { repeat: works.repeat };
  return filter === NOT_MINE && topic && posts(topic).filter === NOTES_FOR_ME ? { filter: NOTES_FOR_ME } : undefined;
}

export function followedTopics(all: Subscription[]): Subscription[] {
  return all.filter(({ id }) => id.startsWith("topic:"));
}

export function topicsOf({ topic = [] }: Subscription): string[] {
  return [topic].flat().map((pattern) => pattern.replace(/\/#$/, ""));
}

/** It goes by the record, so that one made by another app is understood too. */
export function describe(subscription: Subscription): string {
  const [{ is }, { id, type, filter = "", select, who, at_least }] = [words.interests, subscription];
  const [artist, period, topics] = [artistIn(filter), periodIn(filter), topicsOf(subscription)];
  if (type === "related") return is.related;
  const places = subscription.at?.places?.map(placeName);
  if (type === "presence" && who?.users) {
    const names = who.users.map(nameOf);
    return places ? is.arrivalIn({ names, places }) : is.arrival({ names });
  }
  if (type === "occupancy" && who?.group && at_least) {
    const together = { count: at_least, group: groupName(who.group) };
    return places ? is.gatheringIn({ ...together, places }) : is.gathering(together);
  }
  if (select?.as === "count") return is.count;
  if (select?.of === "artists") return is.leaders;
  if (artist) return is.artist({ name: artist });
  if (period) return is.period({ from: formatYear(period[0]), to: formatYear(period[1]) });
  if (topics.join() === ALERTS) return words.alerts.title;
  if (topics.join() === NOTES) return is.notes;
  return topics.length > 0 && topics.join() !== "#" ? is.topic({ topics: [...new Set(topics.map(plainTopic))] }) : id;
}
