import type { JSX } from "preact";
import { useLoad } from "../../ui/load";
import { Screen } from "../../ui/screen";
import { Await } from "../../ui/states";
import { ART } from "../filters";
import type { Marks } from "../parts/plan";
import { countValues } from "../queries";
import { searchOf, type Wish } from "../search";
import { loadStops } from "../state/tours";
import { places } from "../state/whereabouts";
import { formatNumber, words } from "../words";

type Asked = Wish & { room?: string | undefined; tour?: string | undefined };

export const loadPlan = () => import("../parts/plan");

/** The rooms in the answer that the link is about: one room, a tour's rooms in order, or a search's with their counts. */
async function marksOf({ room, tour, ...wish }: Asked): Promise<Marks> {
  if (room) return new Map([[room, ""]]);
  if (tour) {
    const rooms = new Set((await loadStops(tour)).flatMap(({ item }) => item.places ?? []));
    return new Map([...rooms].map((id, index) => [id, formatNumber(index + 1)]));
  }
  const search = searchOf(wish);
  const counts = search ? await countValues(search, "pub.places") : [];
  return new Map(counts.map(({ value, count }) => [value, words.explore.works({ count })]));
}

export function MapScreen(asked: Asked): JSX.Element {
  const loaded = useLoad(() => {
    // With no signal the map does without them, and is framed less well.
    const galleries = countValues({ topic: ART }, "pub.places").catch(() => []);
    return Promise.all([loadPlan(), marksOf(asked), galleries]);
  }, asked);
  return (
    <Screen title={words.nav.map}>
      <Await of={places}>
        {(all) => (
          <Await of={loaded}>
            {([{ Plan }, marks, galleries]) => (
              <Plan places={all} marks={marks} galleries={galleries.map(({ value }) => value)} />
            )}
          </Await>
        )}
      </Await>
    </Screen>
  );
}
