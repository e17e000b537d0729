import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Place, PlaceVisits } from "waypost";
import { Button, Input, Select } from "../../ui/forms";
import { useLoad, useSettled } from "../../ui/load";
import { Screen, Section } from "../../ui/screen";
import { Await, Empty, List } from "../../ui/states";
import { addDays, countDays, localTimeIn, nameOfDate, todayIn } from "../figures/calendar";
import { Bar, ColumnChart, type Point } from "../figures/charts";
import { downloadCsv } from "../figures/csv";
import { counted, duration } from "../format";
import { loadPlaces, placeChoices, roomsAmong } from "../places";
import { api, hasRank } from "../session";
import { Table } from "../table";

const USUAL_DAYS = 28;
const MAX_DAYS = 731;
const PAGE = 50;
const TOO_FEW = "Too few people";

interface Question {
  from: string;
  to: string;
  by: "day" | "hour";
  place?: string | undefined;
}

export function Figures(): JSX.Element {
  const loaded = useLoad(() => Promise.all([api().getSpace(), loadPlaces()]));
  return (
    <Screen title="Figures" lead="Visits to each room, and how long they last" class="figures">
      <Await of={loaded}>
        {([{ timezone: zone = "UTC" }, places]) => (
          <>
            <Period zone={zone} places={places} />
            <Caveats zone={zone} onZone={loaded.reload} />
          </>
        )}
      </Await>
    </Screen>
  );
}

function Period({ zone, places }: { zone: string; places: Place[] }): JSX.Element {
  const today = todayIn(zone);
  const [typed, setTyped] = useState<Question>({ from: addDays(today, 1 - USUAL_DAYS), to: today, by: "day" });
  const change = (fields: Partial<Question>): void => setTyped({ ...typed, ...fields });
  const question = useSettled(typed);
  const days = countDays(question.from, question.to);
  const fault =
    days > MAX_DAYS
      ? "Choose two years or less."
      : !(days >= 1) && "Choose a first day, and a last that is not before it.";
  return (
    <>
      <div class="filters">
        <Input type="date" label="From" value={typed.from} onValue={(from) => change({ from })} />
        <Input type="date" label="To" value={typed.to} onValue={(to) => change({ to })} fault={fault} />
        <Select
          label="By"
          value={typed.by}
          onValue={(by) => change({ by: by as Question["by"] })}
          choices={[
            ["day", "Day"],
            ["hour", "Hour"],
          ]}
        />
        <Select
          label="Place"
          value={typed.place ?? ""}
          onValue={(place) => change({ place: place || undefined })}
          choices={[["", "All rooms"], ...placeChoices(places)]}
        />
      </div>
      {!fault && <Answer key={JSON.stringify(question)} question={question} zone={zone} places={places} />}
    </>
  );
}

function Answer({ question, zone, places }: { question: Question; zone: string; places: Place[] }): JSX.Element {
  const { from, to, by, place } = question;
  const [names, localTime, [count, setCount]] = [new Map(placeChoices(places)), localTimeIn(zone), useState(PAGE)];
  const rooms = new Set(roomsAmong(places).map(({ id }) => id));
  // A visit to a room is also one to its wing, so "All rooms" must not add the wing. A deleted room still counts.
  const isCounted = (row: PlaceVisits): boolean => !!place || rooms.has(row.place) || !names.has(row.place);
  const load = async (by: Question["by"] | "range"): Promise<PlaceVisits[]> =>
    (
      await api()
        .listPlaceStats({ ...question, by, limit: 1000 })
        .all()
    ).filter(isCounted);
  const loaded = useLoad(() => Promise.all([load(by), load("range")]), zone);
  const nameOf = (row: PlaceVisits): string => names.get(row.place) ?? row.place;
  const startOf = ({ start = "" }: PlaceVisits): string => localTime(start).slice(0, by === "day" ? 10 : 16);

  const pointsOf = (rows: PlaceVisits[]): Point[] => {
    const slots = Map.groupBy(rows, (row) => (by === "day" ? startOf(row) : startOf(row).slice(11, 13)));
    if (by === "day") {
      const dates = Array.from({ length: countDays(from, to) }, (_, day) => addDays(from, day));
      return dates.map((date) => [nameOfDate(date), visitsIn(slots.get(date))]);
    }
    const hours = Array.from({ length: 24 }, (_, hour) => String(hour).padStart(2, "0"));
    return hours.map((hour) => [`${hour}:00`, visitsIn(slots.get(hour))]);
  };
  const download = (rows: PlaceVisits[]): void =>
    downloadCsv(`visits-by-${by}-${from}-${to}.csv`, [
      [by, "place", "name", "visits", "median_dwell_s"],
      ...rows.map((row) => [startOf(row), row.place, nameOf(row), row.visits, row.median_dwell_s]),
    ]);

  const report = ([rows, totals]: [PlaceVisits[], PlaceVisits[]]): JSX.Element => {
    if (totals.length === 0)
      return <Empty>There are no figures for these days. The notes below say what is left out.</Empty>;
    const title = by === "day" ? "Visits by day" : "Visits by hour of the day";
    const more = rows.length > count ? async () => setCount(count + 4 * PAGE) : undefined;
    const unplaced = visitsIn(totals) - visitsIn(rows);
    return (
      <>
        <div class="card">
          <Section title={title} action={<p class="figure">{counted(visitsIn(totals), "visit")}</p>}>
            {rows.length > 0 && <ColumnChart title={title} points={pointsOf(rows)} />}
            {unplaced > 0 && (
              <p class="hint">{counted(unplaced, "visit")} came in hours that were too quiet to show.</p>
            )}
          </Section>
        </div>
        <Totals totals={totals} nameOf={nameOf} />
        <Section
          title={`Each ${by}`}
          action={
            <button type="button" onClick={() => download(rows)}>
              Download CSV
            </button>
          }
        >
          <List of={{ ...loaded, value: rows.slice(0, count), more }} empty="No hour had five people in one room.">
            {(shown) => (
              <Table
                label={`Visits in each ${by}`}
                rows={shown}
                columns={[
                  [by === "day" ? "Day" : "Hour", startOf],
                  ["Place", nameOf],
                  ["Visits", ({ visits }) => visits.toLocaleString("en")],
                  ["Median stay", ({ median_dwell_s: stay }) => (stay === null ? TOO_FEW : duration(stay))],
                ]}
              />
            )}
          </List>
        </Section>
      </>
    );
  };
  return <Await of={loaded}>{report}</Await>;
}

function visitsIn(rows: PlaceVisits[] = []): number {
  return rows.reduce((sum, { visits }) => sum + visits, 0);
}

function Totals({ totals, nameOf }: { totals: PlaceVisits[]; nameOf: (row: PlaceVisits) => string }): JSX.Element {
  const rows = totals.toSorted((one, other) => other.visits - one.visits);
  const [busiest, longest] = [rows[0]?.visits ?? 0, Math.max(...rows.map((row) => row.median_dwell_s ?? 0))];
  return (
    <Section title="The whole period">
      <Table
        label="Visits to each place"
        rows={rows}
        columns={[
          ["Place", nameOf],
          ["Visits", ({ visits }) => <Bar value={visits} most={busiest} text={visits.toLocaleString("en")} />],
          [
            "Median stay",
            ({ median_dwell_s: stay }) =>
              stay === null ? TOO_FEW : <Bar value={stay} most={longest} text={duration(stay)} />,
          ],
        ]}
      />
    </Section>
  );
}

function Caveats({ zone, onZone }: { zone: string; onZone: () => void }): JSX.Element {
  const { timeZone: timezone } = Intl.DateTimeFormat().resolvedOptions();
  return (
    <Section title="What is counted, and what is left out">
      <ul class="caveats">
        <li>A visit is one entry into a room by someone who uses the app. Someone who comes back counts again.</li>
        <li>The current hour is left out until it is over, so that no one can be watched arriving.</li>
        <li>
          A figure that comes from fewer than five people is left out, because it could point to one of them. A day's
          quiet hours are added up when the day ends, and count for that day if together they had five people.
        </li>
        <li>Half of the stays are shorter than the median. A stay counts only if the visitor was seen to move on.</li>
        <li>Only totals are kept, with no names. Days and hours are in the time zone {zone}.</li>
      </ul>
      {hasRank("service") && zone === "UTC" && timezone !== "UTC" && (
        <div class="buttons">
          <Button onClick={() => api().patchSpace({ timezone }).then(onZone)}>
            Set the space's time zone to {timezone}
          </Button>
        </div>
      )}
    </Section>
  );
}
