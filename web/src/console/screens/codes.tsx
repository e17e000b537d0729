import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Item, Place, Tour } from "waypost";
import { type Choice, Input, Select } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen } from "../../ui/screen";
import { ROOT } from "../../ui/server";
import { Await, List } from "../../ui/states";
import { makerOf } from "../../ui/works";
import { NoGuestsNotice } from "../brand/guests";
import { type Brand, Sign } from "../brand/sign";
import { counted, nameOfItem } from "../format";
import { importsEnded } from "../importing/job";
import { useThumbnailUrl } from "../media";
import { loadPlaces, nameOfPlace, roomsAmong } from "../places";
import { api, appLink, loadSite } from "../session";

const MAX_CODES = 300;
const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])([:/]|$)/;

/** What one printed code says, and where it leads. */
interface Code {
  name: string;
  number?: number;
  subtitle?: string;
  screen: string;
  params?: Record<string, string>;
  /** What a visitor can type instead of scanning. */
  typed?: string;
}

interface Sheet {
  id: string;
  label: string;
  caption: string;
  load(): Promise<Code[]>;
}

function placeSheet(id: string, label: string, places: Place[]): Sheet {
  const code = (place: Place): Code => ({
    name: nameOfPlace(place),
    subtitle: [...new Set(Object.values(place.translations ?? {}).map(({ name }) => name))]
      .filter((name) => name !== nameOfPlace(place))
      .join(" · "),
    screen: "enter",
    params: { place: place.id },
    typed: place.id,
  });
  return { id, label, caption: "Scan to see what is here", load: async () => places.map(code) };
}

function stopSheet(id: string, label: string, tours: Tour[]): Sheet {
  const code = ({ number, item }: { number?: number | undefined; item: Item }): Code => ({
    name: nameOfItem(item),
    subtitle: makerOf(item),
    ...(number === undefined
      ? { screen: "item", params: { id: item.id } }
      : { number, screen: "stop", params: { number: String(number) } }),
  });
  const load = async (): Promise<Code[]> => {
    const stops = (await Promise.all(tours.map((tour) => api().getTourStops(tour.id)))).flatMap(({ items }) => items);
    return [...new Map(stops.map((stop) => [`${stop.number} ${stop.item.id}`, stop])).values()].map(code);
  };
  return { id, label, caption: "Scan to learn more", load };
}

async function loadSheets(): Promise<[Sheet, ...Sheet[]]> {
  const [all, tours] = await Promise.all([loadPlaces(), api().listTours({ limit: 1000 }).all()]);
  const places = all.filter(({ owner }) => !owner);
  const kinds = [...new Set(places.flatMap(({ kind }) => kind ?? []))].sort();
  const entrance = [{ name: "Welcome", screen: "enter" }];
  return [
    placeSheet("rooms", "Rooms", roomsAmong(places)),
    { id: "entrance", label: "The entrance", caption: "Scan to open the guide", load: async () => entrance },
    ...(tours.length > 1 ? [stopSheet("stops", "Stops of all tours", tours)] : []),
    ...tours.map((tour) => stopSheet(`tour ${tour.id}`, `Stops of “${tour.title}”`, [tour])),
    placeSheet("places", "All places", places),
    ...kinds.map((kind) =>
      placeSheet(
        `kind ${kind}`,
        `Places of the kind “${kind}”`,
        places.filter((place) => place.kind === kind),
      ),
    ),
  ];
}

export function Codes({ tour }: { tour?: string | undefined }): JSX.Element {
  const loaded = useLoad(() => Promise.all([loadSheets(), api().getApp(), loadSite()]), null, importsEnded.value);
  const [, app] = loaded.value ?? [];
  const brand = { name: app?.name, color: app?.color, logoUrl: useThumbnailUrl(app?.logo) };
  const print = (
    <button type="button" class="primary" onClick={() => window.print()}>
      Print
    </button>
  );
  return (
    <Screen title="QR codes" actions={print} class="printable">
      <NoGuestsNotice />
      <Await of={loaded}>
        {([sheets, , site]) => (
          <Sheets sheets={sheets} first={`tour ${tour}`} brand={brand} address={site.public_url ?? ROOT.href} />
        )}
      </Await>
    </Screen>
  );
}

interface SheetsProps {
  sheets: [Sheet, ...Sheet[]];
  /** The id of the sheet to show at first, if there is such a sheet. */
  first: string;
  brand: Brand;
  address: string;
}

function Sheets({ sheets, first, brand, address }: SheetsProps): JSX.Element {
  const [[chosen, setChosen], [base, setBase]] = [useState(first), useState(address)];
  const [[typedCaption, setCaption], [chosenStart, setStart]] = [useState<string>(), useState(0)];
  const sheet = sheets.find(({ id }) => id === chosen) ?? sheets[0];
  const [codes, caption] = [useLoad(sheet.load, sheet.id, sheets), typedCaption ?? sheet.caption];
  const starts = Array.from(
    { length: Math.ceil((codes.value?.length ?? 0) / MAX_CODES) },
    (_, part) => part * MAX_CODES,
  );
  const start = starts.includes(chosenStart) ? chosenStart : 0;
  const addressFault = !/^https?:\/\/./.test(base)
    ? "It must start with https://."
    : LOOPBACK.test(base) && "A phone can't reach this address.";
  const sign = ({ name, number, subtitle, screen, params, typed }: Code): JSX.Element => {
    const link = appLink(base, screen, params);
    const heading = (
      <>
        {number !== undefined && <p class="number">{number}</p>}
        <h2 dir="auto">{name}</h2>
        {subtitle && <p class="meta">{subtitle}</p>}
      </>
    );
    return (
      <li key={link}>
        <Sign brand={brand} name={name} link={link} heading={heading}>
          <p dir="auto">{caption}</p>
          {typed && <p class="meta">Code: {typed}</p>}
        </Sign>
      </li>
    );
  };
  return (
    <>
      <div class="filters">
        <Select
          label="Codes for"
          value={sheet.id}
          onValue={setChosen}
          choices={sheets.map(({ id, label }): Choice => [id, label])}
          hint={codes.value && counted(codes.value.length, "code")}
        />
        <Input label="The address that visitors use" value={base} onValue={setBase} fault={addressFault} />
        <Input
          label="Caption"
          value={caption}
          onValue={setCaption}
          hint={!brand.name && <a href={href("app")}>Add your name, logo and colour</a>}
        />
        {starts.length > 1 && (
          <Select
            label="Part"
            value={String(start)}
            onValue={(each) => setStart(Number(each))}
            choices={starts.map((each): Choice => [String(each), `From number ${each + 1}`])}
          />
        )}
      </div>
      <List
        of={codes}
        empty={
          sheet.id === "rooms" ? (
            <a href={href("import")}>There is no room yet. Import a collection, or places.</a>
          ) : (
            "There is nothing to print."
          )
        }
      >
        {(all) => <ul class="sheet">{all.slice(start, start + MAX_CODES).map(sign)}</ul>}
      </List>
    </>
  );
}
