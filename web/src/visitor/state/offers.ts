// What the space has to offer, and so which screens show.

import { computed } from "@preact/signals";
import { keep, recall } from "../../ui/stored";
import { ART } from "../filters";
import { findTopics } from "../queries";
import { settings, space } from "../space";
import { words } from "../words";
import { api } from "./session";
import { Shared } from "./shared";
import { tours } from "./tours";
import { places } from "./whereabouts";

type Offer = "works" | "rooms" | "tours" | "map" | "posts";

const STORED_AS = `offers.${space}`;

export const hasWorks = new Shared(async () => (await api().queryItems({ topic: ART, limit: 1 })).total > 0);

/** Where visitors may not post, the feed shows only if staff have. */
const hasPosts = new Shared(
  async () => (await api().getSpace()).public_posts !== "off" || (await findTopics()).items.length > 0,
);

/** The last visit's answers stand until the server gives new ones, so that the navigation does not jump. */
const last = recall<Partial<Record<Offer, boolean>>>("localStorage", STORED_AS) ?? {};

const offered = computed(() => ({
  works: hasWorks.value ?? last.works,
  rooms: places.value ? places.value.length > 0 : last.rooms,
  tours: tours.value ? tours.value.length > 0 : last.tours,
  map: places.value?.some(({ geometry, owner }) => geometry && !owner) ?? last.map,
  posts: hasPosts.value ?? last.posts ?? true,
}));
offered.subscribe((now) => keep("localStorage", STORED_AS, now));

export const offers = (what: Offer): boolean => offered.value[what] ?? false;

export function reloadOffers(): void {
  // Counting works is the costly one, and a museum does not cease to be one during a visit.
  for (const each of hasWorks.value ? [hasPosts, tours] : [hasWorks, hasPosts, tours]) each.reload();
}

/** Whether the space's settings let the screen show. */
export function allows(screen: string): boolean {
  return settings.screens?.some((each) => each === screen) ?? true;
}

const NEEDS: Record<string, Offer[]> = { explore: ["works"], tours: ["tours", "works"], map: ["map"], feed: ["posts"] };

/** Whether the screen is allowed, and has something to offer. */
export function shows(screen: string): boolean {
  return allows(screen) && (NEEDS[screen]?.some(offers) ?? true);
}

/** A museum's visitor has no use for the resident's page. */
export const showsAlerts = (): boolean => offered.value.works === false && allows("inbox");

/** A museum has rooms, and a town has places. */
export const placeWords = (): typeof words.here.room => words.here[offers("works") ? "room" : "place"];
