import { computed, signal } from "@preact/signals";
import { ifMissing, type Location, type Place, type ReportStatus } from "waypost";
import { keep, recall } from "../../ui/stored";
import { explain } from "../errors";
import { folded } from "../filters";
import { translated } from "../translated";
import { words } from "../words";
import { orSaved } from "./saved";
import { api } from "./session";
import { Shared } from "./shared";

const MAX_PLACES = 3000;
const FIX_INTERVAL_MS = 3000;

export const listPlaces = (client = api()): Promise<Place[]> => client.listPlaces({ limit: 1000 }).all(MAX_PLACES);
export const places = new Shared(() => orSaved("places", listPlaces));
export const placesById = computed(() => new Map(places.value?.map((place) => [place.id, place])));

export const whereabouts = new Shared<Omit<Location, "at">>(
  async () => (await api().getLocation("me").catch(ifMissing)) ?? { places: [] },
);

export function placeName(id: string): string {
  const place = placesById.value.get(id);
  return (place && translated(place).name) ?? id;
}

/** The place that someone means who types this, whatever its capitals, accents and spaces. */
export function placeCalled(typed: string, all: Place[]): Place | undefined {
  const plain = (text = ""): string =>
    folded(text)
      .replace(/[^\p{L}\p{N}\p{M}]+/gu, " ")
      .trim();
  const namesOf = (place: Place): (string | undefined)[] => [
    place.id,
    place.name,
    ...Object.values(place.translations ?? {}).map(({ name }) => name),
  ];
  const wanted = plain(typed);
  const isCalled = (place: Place): boolean =>
    [...namesOf(place), ...(place.aliases ?? [])].some((name) => plain(name) === wanted);
  return (
    all.find(({ id }) => id === typed) ??
    all.find(({ aliases }) => aliases?.includes(typed)) ??
    (wanted ? all.find(isCalled) : undefined)
  );
}

/** Of the places that someone is in, the one that they would name. */
export function innermost(ids: string[] = []): string | undefined {
  const parents = new Set(ids.map((id) => placesById.value.get(id)?.parent));
  const leaves = ids.filter((id) => !parents.has(id));
  return leaves.find((id) => placesById.value.get(id)?.parent) ?? leaves[0];
}

export const room = computed(() => innermost(whereabouts.value?.places));

type Fix = { lat: number; lon: number; accuracy_m: number };

let lastReport: Promise<unknown> = Promise.resolve();

/** One at a time, or a slow fix could arrive after "forget where I am", and undo it. */
async function report(body: Fix | { place: string } | { gone: true }): Promise<ReportStatus> {
  const answer = lastReport.then(() => api().reportLocation("me", body));
  lastReport = answer.catch(() => {});
  const { status, places } = await answer;
  if (status === "applied") whereabouts.set({ places, ...("lat" in body && body) });
  return status;
}

/** GPS goes off, since its next fix would take them out of a room that has no shape. */
export async function enter(place: string): Promise<void> {
  setGps(false);
  await report({ place });
}

export async function forgetWhereabouts(): Promise<void> {
  setGps(false);
  await report({ gone: true });
}

export const gps = signal<{ isOn: boolean; trouble?: string | undefined }>({ isOn: false });
let stopGps = (): void => {};

export function setGps(isOn: boolean): void {
  stopGps();
  gps.value = { isOn };
  keep("localStorage", "gps", isOn);
  if (isOn) stopGps = watchPosition();
}

export function resumeGps(): void {
  if (isSecureContext && recall("localStorage", "gps")) setGps(true);
}

// One tab that goes on reporting would undo another's "forget where I am".
addEventListener("storage", () => gps.peek().isOn && !recall("localStorage", "gps") && setGps(false));

/** Sends the latest fix at each beat, so that one which could not be sent is tried again. */
function watchPosition(): () => void {
  let [isFirst, unsent]: [boolean, Fix | undefined] = [true, undefined];
  const show = (trouble?: string): void => {
    gps.value = { ...gps.peek(), trouble };
  };
  async function send(): Promise<void> {
    const fix = unsent;
    if (!fix) return;
    unsent = undefined;
    try {
      const status = await report(fix);
      // A phone that stands still gives no next fix to confirm a held one, so the next beat sends it again.
      if (status === "held") unsent ??= fix;
      show(status === "vague" ? words.here.gpsVague : undefined);
    } catch (error) {
      unsent ??= fix;
      show(explain(error));
    }
  }
  const onFix = ({ coords }: GeolocationPosition): void => {
    unsent = { lat: coords.latitude, lon: coords.longitude, accuracy_m: coords.accuracy };
    if (isFirst) send();
    isFirst = false;
  };
  const onError = ({ code, PERMISSION_DENIED }: GeolocationPositionError): void => {
    if (code === PERMISSION_DENIED) setGps(false);
    show(code === PERMISSION_DENIED ? words.here.gpsDenied : words.here.gpsFailed);
  };
  const watch = navigator.geolocation.watchPosition(onFix, onError, { enableHighAccuracy: true });
  const timer = setInterval(send, FIX_INTERVAL_MS);
  return () => {
    navigator.geolocation.clearWatch(watch);
    clearInterval(timer);
  };
}
