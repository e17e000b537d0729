// Who was in which place, and for how long.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Space, Visit } from "waypost";
import { Button, Input, Select } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { Await, Empty } from "../../ui/states";
import { downloadFrom } from "../download";
import { addDays, isDate, localTimeIn, todayIn } from "../figures/calendar";
import { choicesOf, compareNames, type Fleet, loadFleet, PAGE } from "../fleet/fleet";
import { HistorySetting } from "../fleet/history";
import { counted, duration } from "../format";
import { kindsOf, placeChoices, usePlaces } from "../places";
import { api } from "../session";
import { LongTable } from "../table";

const MAX_VISITS = 50_000;
const USUAL_DAYS = 7;

interface Total {
  name: string;
  visits: number;
  seconds: number;
}

/** Time that a vehicle spent in two places at once, such as a bay and its depot, counts once. */
function secondsIn(visits: Visit[]): number {
  let total = 0;
  for (const own of Map.groupBy(visits, ({ user }) => user).values()) {
    let counted = -Infinity;
    for (const [from, to] of own
      .map(({ from, to }) => [Date.parse(from), Date.parse(to)] as const)
      .sort(([one], [other]) => one - other)) {
      total += Math.max(0, to - Math.max(from, counted));
      counted = Math.max(counted, to);
    }
  }
  return total / 1000;
}

function totalsBy(visits: Visit[], key: "user" | "place", nameOf: (visit: Visit) => string): Total[] {
  const groups = [...Map.groupBy(visits, (visit) => visit[key]).values()];
  const totals = groups.map((own) => ({ name: nameOf(own[0] as Visit), visits: own.length, seconds: secondsIn(own) }));
  return totals.sort((one, other) => compareNames(one.name, other.name));
}

export function Timesheets(): JSX.Element {
  const loaded = useLoad(() => Promise.all([api().getSpace(), loadFleet()]));
  return (
    <Screen title="Timesheets">
      <Await of={loaded}>
        {([space, fleet]) => (
          <>
            <HistorySetting space={space} onChange={loaded.reload} />
            {[space, ...fleet.vehicles].some(({ track_retention_s }) => track_retention_s) && (
              <Timesheet space={space} fleet={fleet} />
            )}
          </>
        )}
      </Await>
    </Screen>
  );
}

function Timesheet({ space: { timezone }, fleet }: { space: Space; fleet: Fleet }): JSX.Element {
  const [today, { value: places }] = [todayIn(timezone), usePlaces()];
  const [filter, setFilter] = useState({
    from: addDays(today, 1 - USUAL_DAYS),
    to: today,
    group: "",
    place: "",
    kind: "",
  });
  const bind = (name: keyof typeof filter) => ({
    value: filter[name],
    onValue: (value: string) => setFilter({ ...filter, [name]: value }),
  });
  const query = Object.fromEntries(Object.entries(filter).filter(([, value]) => value));
  const isRange = isDate(filter.from) && isDate(filter.to) && filter.from <= filter.to;
  const visits = useLoad(
    async () =>
      isRange
        ? api()
            .listVisits({ ...PAGE, ...query })
            .all(MAX_VISITS + 1)
        : [],
    query,
  );
  const save = (): Promise<void> =>
    downloadFrom(`visits-${filter.from}-${filter.to}.csv`, { path: ["visits"], query: { ...query, format: "csv" } });
  return (
    <>
      <div class="filters">
        <Input label="First day" type="date" {...bind("from")} />
        <Input label="Last day" type="date" {...bind("to")} />
        <Select label="Group" {...bind("group")} choices={choicesOf("All", fleet.groups)} />
        <Select label="Place" {...bind("place")} choices={[["", "All"], ...placeChoices(places)]} />
        <Select label="Kind of place" {...bind("kind")} choices={choicesOf("All", kindsOf(places))} />
      </div>
      <Await of={visits}>
        {(rows) => {
          if (rows.length === 0)
            return (
              <Empty>
                {isRange ? "No visit matches." : "Choose a first day, and a last day that is not before it."}
              </Empty>
            );
          const isCut = rows.length > MAX_VISITS;
          return (
            <>
              <div class="bar">
                <p>
                  {isCut
                    ? `More than ${counted(MAX_VISITS, "visit")} match. Narrow the filter to see totals, or save them all.`
                    : `${counted(rows.length, "visit")}, ${duration(secondsIn(rows))} in all`}
                </p>
                <Button onClick={save}>Save as CSV</Button>
              </div>
              {!isCut && <Sheet visits={rows} fleet={fleet} zone={timezone} />}
            </>
          );
        }}
      </Await>
    </>
  );
}

const placeOf = ({ name, place }: Visit): string => name || place;

function Totals({ of, totals }: { of: string; totals: Total[] }): JSX.Element {
  return (
    <Section title={`By ${of.toLowerCase()}`}>
      <LongTable<Total>
        label={`totals by ${of.toLowerCase()}`}
        rows={totals}
        columns={[
          [of, ({ name }) => name],
          ["Visits", ({ visits }) => visits.toLocaleString("en")],
          ["Time", ({ seconds }) => duration(seconds)],
        ]}
      />
    </Section>
  );
}

function Sheet({ visits, fleet, zone }: { visits: Visit[]; fleet: Fleet; zone: string }): JSX.Element {
  const localTime = useMemo(() => localTimeIn(zone), [zone]);
  const left = ({ to, ongoing, lost }: Visit): string =>
    ongoing ? "Still there" : localTime(to) + (lost ? " (fell silent)" : "");
  return (
    <>
      <div class="charts totals">
        <Totals of="Vehicle" totals={totalsBy(visits, "user", ({ user }) => fleet.nameOf(user))} />
        <Totals of="Place" totals={totalsBy(visits, "place", placeOf)} />
      </div>
      <Section title="Visits">
        <p class="hint">Times are in the time zone {zone}. In a total, time in two places at once counts once.</p>
        <LongTable<Visit>
          label="visits"
          rows={visits}
          columns={[
            [
              "Vehicle",
              ({ user, from }) => (
                <a href={href("vehicle", { id: user, day: localTime(from).slice(0, 10) })}>{fleet.nameOf(user)}</a>
              ),
            ],
            ["Place", placeOf],
            ["Arrived", ({ from }) => localTime(from)],
            ["Left", left],
            ["Stayed", ({ duration_s }) => duration(duration_s)],
          ]}
        />
      </Section>
    </>
  );
}
