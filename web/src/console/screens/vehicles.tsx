// Every vehicle with its states and its last report, kept up to date.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { HeldState, User, UserLocation } from "waypost";
import { Input, Select } from "../../ui/forms";
import { type Loaded, useBeat, useLoad } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen } from "../../ui/screen";
import { Await, Empty, Problem } from "../../ui/states";
import { choicesOf, compareNames, type Fleet, loadFleet, MAX_USERS, nameOfUser, PAGE } from "../fleet/fleet";
import { HistorySetting } from "../fleet/history";
import { speed } from "../fleet/units";
import { counted, duration, plain, when } from "../format";
import { usePlaceNames } from "../places";
import { api } from "../session";
import { type Column, LongTable, type Order } from "../table";

const PAUSE_MS = 3000;
const USERS_REFRESH_MS = 30_000;
const LOW_BATTERY = 20;

interface Live {
  locations: Map<string, UserLocation>;
  states: Map<string, HeldState[]>;
}

interface Row {
  user: User;
  name: string;
  states: HeldState[];
  at: string | undefined;
  speed: number | undefined;
  battery: number | undefined;
  places: string;
}

/** A row that has no value comes last in either direction. */
const SORT_KEYS: Record<string, (row: Row) => string | number | undefined> = {
  Vehicle: ({ name }) => name,
  States: ({ states }) => states[0]?.subscription,
  "Last report": ({ at }) => (at ? -Date.parse(at) : undefined),
  Speed: (row) => row.speed,
  Battery: ({ battery }) => battery,
  Places: ({ places }) => places || undefined,
};

function sorted(rows: Row[], { by, isDescending }: Order): Row[] {
  const keyed = rows.map((row) => ({ row, key: SORT_KEYS[by]?.(row) }));
  keyed.sort(({ key: one }, { key: other }) => {
    if (one === undefined || other === undefined) return Number(one === undefined) - Number(other === undefined);
    const order = typeof one === "string" ? compareNames(one, String(other)) : one - Number(other);
    return isDescending ? -order : order;
  });
  return keyed.map(({ row }) => row);
}

const ago = (at: string): string => duration(Math.max(0, Date.now() - Date.parse(at)) / 1000);
const numeric = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);

const COLUMNS: Column<Row>[] = [
  ["Vehicle", ({ user, name }) => <a href={href("vehicle", { id: user.id })}>{name}</a>],
  [
    "States",
    ({ states }) => (
      <div class="tags">
        {states.map(({ subscription, since }) => (
          <span key={subscription} class="tag bad" title={`Since ${when(since)}`}>
            {subscription} · {ago(since)}
          </span>
        ))}
      </div>
    ),
  ],
  [
    "Last report",
    ({ at }) =>
      at ? (
        <time dateTime={at} title={when(at)}>
          {ago(at)} ago
        </time>
      ) : (
        <span class="meta">None lately</span>
      ),
  ],
  ["Speed", (row) => (row.speed === undefined ? "" : speed(row.speed))],
  [
    "Battery",
    ({ battery }) =>
      battery === undefined ? (
        ""
      ) : (
        <span class={battery < LOW_BATTERY ? "tag bad" : undefined}>{Math.round(battery)}%</span>
      ),
  ],
  ["Places", ({ places }) => places],
];

async function loadLive({ recipients }: Fleet, group: string): Promise<Live> {
  const [locations, ...states] = await Promise.all([
    api()
      .listLocations({ ...PAGE, include: "context", ...(group && { group }) })
      .all(MAX_USERS),
    ...recipients.map(({ id }) => api().listStates(id, PAGE).all(MAX_USERS)),
  ]);
  // Two recipients may have the same rule.
  const distinct = new Map(states.flat().map((state) => [JSON.stringify([state.user, state.subscription]), state]));
  return {
    locations: new Map(locations.map((location) => [location.user, location])),
    states: Map.groupBy(distinct.values(), ({ user }) => user),
  };
}

/** It pauses after each answer, so that the calls for a large fleet never overlap. */
function useLive(fleet: Fleet, group: string): Loaded<Live> {
  const [live, [waits, setWaits]] = [useLoad(() => loadLive(fleet, group), group), useState(0)];
  useEffect(() => {
    if (!live.value && !live.error) return undefined;
    const timer = setTimeout(() => (document.hidden ? setWaits(waits + 1) : live.reload()), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [live.value, live.error, waits]);
  return live;
}

export function Vehicles(): JSX.Element {
  const [fleet, space] = [useLoad(loadFleet, null, useBeat(USERS_REFRESH_MS)), useLoad(() => api().getSpace())];
  return (
    <Screen title="Vehicles">
      <Problem error={space.error} retry={space.reload} />
      {space.value && <HistorySetting space={space.value} onChange={space.reload} />}
      <Await of={fleet}>
        {(loaded) =>
          loaded.vehicles.length > 0 ? (
            <VehicleTable fleet={loaded} />
          ) : (
            <Empty>
              No vehicle yet. Make <a href={href("users")}>a user</a> for each one.
            </Empty>
          )
        }
      </Await>
    </Screen>
  );
}

function VehicleTable({ fleet }: { fleet: Fleet }): JSX.Element {
  const [[group, setGroup], [search, setSearch]] = [useState(""), useState("")];
  const [order, setOrder] = useState<Order>({ by: "Vehicle", isDescending: false });
  const [live, { nameOf: nameOfPlace }] = [useLive(fleet, group), usePlaceNames()];
  const rows = useMemo(() => {
    const sought = search.trim().toLowerCase();
    const all = fleet.vehicles
      .filter(({ groups }) => !group || groups.includes(group))
      .map((user): Row => {
        const { at, context, places = [] } = live.value?.locations.get(user.id) ?? {};
        const states = live.value?.states.get(user.id) ?? [];
        const [speed, battery] = [numeric(context?.speed_mps), numeric(context?.battery)];
        return { user, name: nameOfUser(user), states, at, speed, battery, places: plain(places.map(nameOfPlace)) };
      });
    const textsOf = (row: Row): string[] => [
      row.user.id,
      row.name,
      row.places,
      ...row.states.map(({ subscription }) => subscription),
    ];
    return sorted(
      all.filter((row) => !sought || textsOf(row).some((text) => text.toLowerCase().includes(sought))),
      order,
    );
  }, [fleet, live.value, group, search, order, nameOfPlace]);
  return (
    <div class="stack">
      <div class="filters">
        <Select label="Group" value={group} onValue={setGroup} choices={choicesOf("All", fleet.groups, group)} />
        <Input
          label="Find"
          type="search"
          placeholder="A vehicle, a state or a place"
          value={search}
          onValue={setSearch}
        />
        <div class="phone-only">
          <Select
            label="Sort by"
            value={order.by}
            onValue={(by) => setOrder({ by, isDescending: false })}
            choices={COLUMNS.map(([heading]) => [heading, heading])}
          />
        </div>
      </div>
      {fleet.isCut && <p class="notice">Only the first {counted(MAX_USERS, "user")} are listed.</p>}
      <Await of={live}>
        {() => (
          <>
            <p class="meta">
              {counted(rows.length, "vehicle")}: {rows.filter(({ at }) => at).length.toLocaleString("en")} heard lately,{" "}
              {rows.filter(({ states }) => states.length > 0).length.toLocaleString("en")} flagged by{" "}
              <a href={href("rules")}>a rule</a>
            </p>
            {rows.length > 0 && (
              <LongTable
                label="vehicles"
                rows={rows}
                columns={COLUMNS}
                keyOf={({ user }) => user.id}
                order={order}
                onOrder={setOrder}
              />
            )}
          </>
        )}
      </Await>
    </div>
  );
}
