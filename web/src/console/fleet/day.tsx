// A vehicle's day: its track to replay, and its stops and trips in order.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Spot, TimedFix, TrackStop, Trip } from "waypost";
import { Button, Input } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { Await, Empty } from "../../ui/states";
import { downloadFrom } from "../download";
import { addDays, isDate, localTimeIn, todayIn } from "../figures/calendar";
import { counted, duration, plain } from "../format";
import { usePlaceNames } from "../places";
import { api } from "../session";
import { LongTable } from "../table";
import { PAGE } from "./fleet";
import { Replay } from "./replay";
import { distance } from "./units";

/** More than one a second. */
const MAX_FIXES = 100_000;

const FILES = [
  ["Track as GPX", "track", "gpx"],
  ["Track as CSV", "track", "csv"],
  ["Stops as CSV", "stops", "csv"],
  ["Trips as CSV", "trips", "csv"],
] as const;

interface Journey {
  fixes: TimedFix[];
  stops: TrackStop[];
  trips: Trip[];
}

async function loadJourney(user: string, day: string): Promise<Journey | null> {
  if (!isDate(day)) return null;
  const query = { ...PAGE, from: day, to: day };
  const [fixes, stops, trips] = await Promise.all([
    api().getTrack(user, query).all(MAX_FIXES),
    api().listStops(user, query).all(),
    api().listTrips(user, query).all(),
  ]);
  return fixes.length > 0 ? { fixes, stops, trips } : null;
}

export function Day({
  user,
  zone,
  initial = "",
}: {
  user: string;
  zone: string;
  initial: string | undefined;
}): JSX.Element {
  const [day, setDay] = useState(isDate(initial) ? initial : todayIn(zone));
  const journey = useLoad(() => loadJourney(user, day), [user, day]);
  const step = (days: number): void => setDay(isDate(day) ? addDays(day, days) : todayIn(zone));
  return (
    <section class="stack" aria-label="Day">
      <div class="day-bar">
        <div class="buttons">
          <Input label={`Day (${zone})`} type="date" value={day} onValue={setDay} />
          <button type="button" aria-label="The day before" onClick={() => step(-1)}>
            <Icon name="back" />
          </button>
          <button type="button" aria-label="The day after" onClick={() => step(1)}>
            <Icon name="next" />
          </button>
        </div>
        {journey.value && (
          <div class="buttons">
            {FILES.map(([label, what, format]) => (
              <Button
                key={label}
                onClick={() =>
                  downloadFrom(`${user}-${day}-${what}.${format}`, {
                    path: ["users", user, what],
                    query: { from: day, to: day, format },
                  })
                }
              >
                {label}
              </Button>
            ))}
          </div>
        )}
      </div>
      <Await of={journey}>
        {(loaded) =>
          loaded ? <JourneyView key={day} {...loaded} zone={zone} /> : <Empty>No position was kept on this day.</Empty>
        }
      </Await>
    </section>
  );
}

function JourneyView({ fixes, stops, trips, zone }: Journey & { zone: string }): JSX.Element {
  const [[index, setIndex], { nameOf }] = [useState(0), usePlaceNames()];
  // A replay draws many times a second, and the table does not depend on it.
  const table = useMemo(() => {
    const localTime = localTimeIn(zone);
    const timeOf = (at: string): string => localTime(at).slice(-5);
    const where = ({ places, lat, lon }: Spot): string =>
      plain(places.map(nameOf)) || `${lat.toFixed(4)}, ${lon.toFixed(4)}`;
    const legs = [...stops, ...trips].sort(
      (one, other) => Date.parse(one.from) - Date.parse(other.from) || Date.parse(one.to) - Date.parse(other.to),
    );
    const seek = (at: string): void =>
      setIndex(
        Math.max(
          0,
          fixes.findIndex((fix) => Date.parse(fix.at) >= Date.parse(at)),
        ),
      );
    return (
      legs.length > 0 && (
        <LongTable<TrackStop | Trip>
          label="stops and trips"
          rows={legs}
          columns={[
            [
              "What",
              (leg) =>
                "start" in leg ? (
                  <span class="tag plain">Trip</span>
                ) : (
                  <span class="tag">Stop {stops.indexOf(leg) + 1}</span>
                ),
            ],
            ["Time", ({ from, to }) => `${timeOf(from)} – ${timeOf(to)}`],
            ["Lasted", ({ duration_s }) => duration(duration_s)],
            ["Where", (leg) => ("start" in leg ? `${distance(leg.distance_m)} to ${where(leg.end)}` : where(leg))],
          ]}
          actions={({ from }) => (
            <button
              type="button"
              aria-label={`Show ${timeOf(from)} on the map`}
              onClick={() => [seek(from), document.querySelector(".map")?.scrollIntoView({ block: "nearest" })]}
            >
              Show
            </button>
          )}
        />
      )
    );
  }, [fixes, nameOf]);
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  return (
    <>
      <p>
        <strong>{distance(sum(trips.map((trip) => trip.distance_m)))}</strong> in {counted(trips.length, "trip")} (
        {duration(sum(trips.map((trip) => trip.duration_s)))}), with {counted(stops.length, "stop")} (
        {duration(sum(stops.map((stop) => stop.duration_s)))})
      </p>
      {fixes.length === MAX_FIXES && (
        <p class="notice">The map shows the first {counted(MAX_FIXES, "position")}. The files have them all.</p>
      )}
      <Replay fixes={fixes} stops={stops} zone={zone} index={index} onIndex={setIndex} />
      {table}
    </>
  );
}
