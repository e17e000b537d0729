// The editor of a tour's stops.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Item, Tour } from "waypost";
import { useDraftState } from "../../ui/drafts";
import { Input } from "../../ui/forms";
import { useLoad, useSettled } from "../../ui/load";
import { Await, Empty, Problem } from "../../ui/states";
import { nameOfItem, plain } from "../format";
import { usePlaceNames } from "../places";
import { api } from "../session";
import { ItemSummary, WORKS } from "../works";
import { Group, OrderButtons } from "./controls";

type Stop = Tour["stops"][number];

const FOUND_SHOWN = 6;

/** A work keeps the number that it has in another tour. Any other gets the next free one after this tour's highest. */
function numberFor(publication: string, own: Stop[], others: Stop[]): number {
  const all = [...own, ...others];
  const given = all.find((stop) => stop.publication === publication && stop.number !== undefined)?.number;
  if (given !== undefined) return given;
  const taken = new Set(all.map(({ number }) => number));
  let next = Math.max(0, ...own.map(({ number = 0 }) => number)) + 1;
  while (taken.has(next)) next++;
  return next;
}

interface StopsProps {
  /** The tour's id, unless it is new. */
  tour: unknown;
  stops: Stop[];
  onStops: (stops: Stop[]) => void;
}

export function Stops({ tour, stops, onStops }: StopsProps): JSX.Element {
  const [tours, { nameOf }] = [useLoad(() => api().listTours({ limit: 1000 }).all()), usePlaceNames()];
  const saved = useLoad(async () => (tour ? (await api().getTourStops(String(tour))).items : []));
  const [added, setAdded] = useDraftState<Item[]>("added works", []);
  const items = new Map([...(saved.value?.map(({ item }) => item) ?? []), ...added].map((item) => [item.id, item]));
  const otherTours = tours.value?.filter(({ id }) => id !== tour) ?? [];
  const others = otherTours.flatMap((each) => each.stops);
  const roomOf = ({ places = [] }: Item): string => plain(places.map(nameOf));

  const row = ({ publication, number }: Stop, index: number): JSX.Element => {
    const item = items.get(publication);
    const name = item ? nameOfItem(item) : publication;
    const clashes = (stop: Stop): boolean =>
      number !== undefined && stop.number === number && stop.publication !== publication;
    const rival = stops.some(clashes) ? "this tour" : otherTours.find((each) => each.stops.some(clashes))?.title;
    const renumber = (text: string): void =>
      onStops(stops.with(index, { publication, number: text ? Number(text) : undefined }));
    return (
      <li key={`${publication} ${stops.slice(0, index).filter((stop) => stop.publication === publication).length}`}>
        <input
          type="number"
          min={0}
          step={1}
          placeholder="No."
          aria-label={`Number of ${name}`}
          aria-invalid={!!rival}
          value={number ?? ""}
          onInput={(event) => renumber(event.currentTarget.value)}
        />
        {item ? <ItemSummary item={item} note={roomOf(item)} /> : <div class="summary">{name}</div>}
        <OrderButtons name={name} index={index} values={stops} onValues={onStops} />
        {rival && (
          <p class="fault" role="status">
            Another work has {number} in {rival}. The next free number is{" "}
            {numberFor(publication, stops.toSpliced(index, 1), others)}.
          </p>
        )}
      </li>
    );
  };
  const add = (item: Item): void => {
    setAdded([...added, item]);
    onStops([...stops, { publication: item.id, number: numberFor(item.id, stops, others) }]);
  };
  return (
    <Group label="Stops">
      <Problem error={saved.error} retry={saved.reload} />
      {stops.length > 0 && (
        <>
          <ol class="rows ordered">{stops.map(row)}</ol>
          <p class="hint">A visitor keys in a stop's number, which names the same work in every tour.</p>
        </>
      )}
      <Await of={tours}>
        {() => <WorkFinder without={stops.map(({ publication }) => publication)} roomOf={roomOf} onPick={add} />}
      </Await>
    </Group>
  );
}

interface FinderProps {
  without: string[];
  roomOf: (item: Item) => string;
  onPick: (item: Item) => void;
}

function WorkFinder({ without, roomOf, onPick }: FinderProps): JSX.Element {
  const [typed, setTyped] = useState("");
  const q = useSettled(typed.trim());
  const found = useLoad(async () => (q ? (await api().queryItems({ q, topic: WORKS, limit: 50 })).items : []), q);
  const offered = found.value?.filter(({ id }) => !without.includes(id)).slice(0, FOUND_SHOWN) ?? [];
  // Enter in the search box must not save the tour.
  const holdEnter = (event: KeyboardEvent): unknown =>
    event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault();
  return (
    <fieldset class="stack" onKeyDown={holdEnter}>
      <Input type="search" label="Add a work" placeholder="Title, artist or number" value={typed} onValue={setTyped} />
      <Problem error={found.error} retry={found.reload} />
      {q && found.value && offered.length === 0 && <Empty>No other work matches.</Empty>}
      {offered.length > 0 && (
        <ul class="rows ordered" aria-label="Works found">
          {offered.map((item) => (
            <li key={item.id}>
              <ItemSummary item={item} note={roomOf(item)} />
              <button type="button" aria-label={`Add ${nameOfItem(item)}`} onClick={() => onPick(item)}>
                Add
              </button>
            </li>
          ))}
        </ul>
      )}
    </fieldset>
  );
}
