import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Tour } from "waypost";
import { Button, Toggle } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { go, href, replace } from "../../ui/route";
import { Screen } from "../../ui/screen";
import { Await, List } from "../../ui/states";
import { makeMyTour } from "../my-tour";
import { Back } from "../parts/back";
import { Facts, Summary } from "../parts/items";
import { canScan, Keypad, loadReader, stopNumbered } from "../parts/keypad";
import { MapLink } from "../parts/map-link";
import { Picture, pictureOf } from "../parts/picture";
import { loadItem } from "../state/content";
import { version } from "../state/live";
import { offers, shows } from "../state/offers";
import { canSave } from "../state/saved";
import {
  allTours,
  isSaved,
  loadStops,
  MY_TOUR,
  type Stop,
  saveTour,
  seenIn,
  setSeen,
  tours,
  unsaveTour,
} from "../state/tours";
import { placeName } from "../state/whereabouts";
import { languageOf } from "../translated";
import { words } from "../words";
import { loadPlan } from "./map";

const say = words.tours;

export function Tours(): JSX.Element {
  const all = allTours();
  const hasNumbers = all?.some(({ stops }) => stops?.some(({ number }) => number !== undefined));
  return (
    <Screen title={words.nav.tours}>
      {hasNumbers && <Keypad />}
      {!(all?.length === 0 && offers("works")) && (
        <List of={{ value: all, error: tours.error, reload: tours.reload }} empty={say.none}>
          {(found) => (
            <ul class="rows">
              {found.map((tour) => (
                <TourRow key={tour.id} tour={tour} />
              ))}
            </ul>
          )}
        </List>
      )}
      {offers("works") && (
        <div class="card stack">
          <p>{say.makeHint}</p>
          <Button onClick={() => makeMyTour().then(() => go("tour", { id: MY_TOUR }))}>
            <Icon name="star" />
            {say.make}
          </Button>
        </div>
      )}
    </Screen>
  );
}

function TourRow({ tour }: { tour: Tour }): JSX.Element {
  const ids = tour.stops?.map(({ publication }) => publication) ?? [];
  const cover = useLoad(async () => (ids[0] && pictureOf(await loadItem(ids[0]))) || null, ids[0]).value;
  const [seen, count] = [ids.filter((id) => seenIn(tour.id).includes(id)).length, ids.length];
  return (
    <li class="work">
      <div class="thumbnail">{cover && <Picture media={cover} alt="" />}</div>
      <div class="label">
        <a class="title" href={href("tour", { id: tour.id })} {...languageOf(tour)}>
          {tour.title}
        </a>
        <div class="meta">
          <Facts
            of={[
              seen > 0 ? say.progress({ seen, count }) : say.stops({ count }),
              isSaved(tour.id) ? say.saved : undefined,
            ]}
          />
        </div>
      </div>
      <Icon name="next" />
    </li>
  );
}

export function TourScreen({ id = "" }: { id?: string | undefined }): JSX.Element {
  const tour = allTours()?.find((each) => each.id === id);
  const stops = useLoad(() => loadStops(id), id, `${version.value} ${JSON.stringify(tour?.stops)}`);
  return (
    <Screen
      lead={<Back />}
      title={tour?.title ?? (stops.error ? words.item.missing : words.nav.tours)}
      lang={tour?.language}
    >
      {tour?.text && (
        <p class="prose" {...languageOf(tour)}>
          {tour.text}
        </p>
      )}
      <List of={stops} empty={say.noStops}>
        {(all) => <Stops tour={id} stops={all} />}
      </List>
    </Screen>
  );
}

function Stops({ tour, stops }: { tour: string; stops: Stop[] }): JSX.Element {
  const isSeen = ({ item }: Stop): boolean => seenIn(tour).includes(item.id);
  const [seen, next] = [stops.filter(isSeen).length, stops.find((stop) => !isSeen(stop))];
  const linkTo = ({ item }: Stop): string => href("item", { id: item.id, tour });
  return (
    <>
      <div class="stack">
        <p class="meta">{next ? say.progress({ seen, count: stops.length }) : say.finished}</p>
        <progress value={seen} max={stops.length} aria-hidden="true" />
        <div class="buttons">
          {next && (
            <a class="button primary" href={linkTo(next)}>
              {seen > 0 ? say.resume : say.start}
            </a>
          )}
          {seen > 0 && <Button onClick={async () => setSeen(tour, [])}>{say.restart}</Button>}
          <MapLink rooms={stops.flatMap(({ item }) => item.places ?? [])} params={{ tour }} />
        </div>
      </div>
      <ol class="rows" aria-label={say.stops({ count: stops.length })}>
        {stops.map((stop, index) => (
          <li key={index} class="work" aria-current={stop === next ? "step" : undefined}>
            <Summary item={stop.item} link={linkTo(stop)} rooms={stop.item.places?.map(placeName) ?? []} />
            {isSeen(stop) ? (
              <span class="stop-mark seen" role="img" aria-label={say.seen}>
                <Icon name="tick" />
              </span>
            ) : (
              stop.number !== undefined && <span class="stop-mark">{stop.number}</span>
            )}
          </li>
        ))}
      </ol>
      <Saving tour={tour} />
    </>
  );
}

function Saving({ tour }: { tour: string }): JSX.Element {
  const [progress, setProgress] = useState<string>();
  const save = async (): Promise<void> => {
    // The parts of the app that load on demand are saved only once they have loaded.
    await Promise.all([shows("map") && loadPlan(), canScan && loadReader()]);
    await saveTour(tour, (done, count) => setProgress(say.saving({ done: done + 1, count }))).finally(() =>
      setProgress(undefined),
    );
  };
  return (
    <div class="card">
      <Toggle
        label={say.save}
        hint={canSave ? (progress ?? (isSaved(tour) ? say.saved : say.saveHint)) : say.saveNeedsHttps}
        isOn={isSaved(tour)}
        isDisabled={!canSave}
        onToggle={(isOn) => (isOn ? save() : unsaveTour(tour))}
      />
    </div>
  );
}

/** A stop's printed code. */
export function StopByNumber({ number = "" }: { number?: string | undefined }): JSX.Element {
  const stop = useLoad(() => stopNumbered(number), number);
  useEffect(() => stop.value && replace("item", stop.value), [stop.value]);
  return (
    <Screen title={say.stop({ number })}>
      <Await of={stop}>{() => null}</Await>
      {stop.error !== undefined && <Keypad />}
    </Screen>
  );
}
