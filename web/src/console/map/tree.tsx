import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Place } from "waypost";
import { Input } from "../../ui/forms";
import { Empty } from "../../ui/states";
import { counted } from "../format";
import { nameOfPlace } from "../places";

const SIBLINGS_SHOWN = 100;
const SEARCH_FROM_PLACES = 12;

interface TreeProps {
  places: Place[];
  counts: Map<string, number> | undefined;
  onPick: (place: Place) => void;
}

/** Every place, with a shape or without, and how many are in it. */
export function Tree({ places, counts, onPick }: TreeProps): JSX.Element {
  const [search, setSearch] = useState("");
  const [toggled, setToggled] = useState(new Set<string>());
  const children = useMemo(() => {
    const ids = new Set(places.map(({ id }) => id));
    const found = places.filter((place) =>
      `${place.id} ${place.name ?? ""}`.normalize().toLowerCase().includes(search.normalize().toLowerCase()),
    );
    return Map.groupBy(found, ({ parent }) => (!search && parent && ids.has(parent) ? parent : undefined));
  }, [places, search]);
  // A large tree starts folded.
  const isOpen = (id: string): boolean => toggled.has(id) === places.length > SIBLINGS_SHOWN;
  const toggle = (id: string): void =>
    setToggled(new Set(toggled.has(id) ? [...toggled].filter((each) => each !== id) : [...toggled, id]));

  const branch = (siblings: Place[]): JSX.Element => (
    <ul class="tree">
      {siblings.slice(0, SIBLINGS_SHOWN).map((place) => {
        const [{ id }, below, count] = [place, children.get(place.id), counts?.get(place.id) ?? 0];
        return (
          <li key={id}>
            <div class="bar">
              <button type="button" class="quiet name" onClick={() => onPick(place)}>
                {nameOfPlace(place)}
              </button>
              {below && (
                <button
                  type="button"
                  class="quiet"
                  aria-expanded={isOpen(id)}
                  aria-label={`${below.length} inside ${nameOfPlace(place)}`}
                  onClick={() => toggle(id)}
                >
                  {below.length} inside
                </button>
              )}
              <span class={count ? "tag" : "tag plain"} role="img" aria-label={counted(count, "person", "people")}>
                {count}
              </span>
            </div>
            {below && isOpen(id) && branch(below)}
          </li>
        );
      })}
      {siblings.length > SIBLINGS_SHOWN && (
        <li class="meta">And {counted(siblings.length - SIBLINGS_SHOWN, "other")}, which a search finds.</li>
      )}
    </ul>
  );
  const roots = children.get(undefined);
  return (
    <>
      {places.length >= SEARCH_FROM_PLACES && (
        <Input type="search" label="Find a place" value={search} onValue={setSearch} />
      )}
      {roots ? branch(roots) : <Empty>No place matches.</Empty>}
    </>
  );
}
