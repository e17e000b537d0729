import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Place } from "waypost";
import { Button, type Choice, Input, Select } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { QrCode } from "../../ui/qr";
import { href } from "../../ui/route";
import { Screen } from "../../ui/screen";
import { ROOT } from "../../ui/server";
import { List, Problem } from "../../ui/states";
import { loadPlaces, nameOfPlace } from "../map/places";
import { api, hasRank, loadSite, session } from "../session";

const MAX_CODES = 300;
const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])([:/]|$)/;

export function Codes(): JSX.Element {
  const [places, site] = [useLoad(loadPlaces), useLoad(loadSite)];
  const [chosenKind, setKind] = useState<string>();
  const [typedBase, setBase] = useState<string>();
  const [chosenFirst, setFirst] = useState(0);
  const kinds = [...new Set(places.value?.flatMap(({ kind }) => kind ?? []))].sort();
  const kind = chosenKind ?? (kinds.includes("gallery") ? "gallery" : "");
  const base = typedBase ?? site.value?.public_url ?? ROOT.href;
  const rooms = places.value?.filter((place) => !place.owner && (!kind || place.kind === kind));
  const firsts = Array.from({ length: Math.ceil((rooms?.length ?? 0) / MAX_CODES) }, (_, sheet) => sheet * MAX_CODES);
  const first = firsts.includes(chosenFirst) ? chosenFirst : 0;
  const print = (
    <button type="button" class="primary" onClick={() => window.print()}>
      Print
    </button>
  );
  return (
    <Screen title="QR codes" actions={print} class="printable">
      <Guests />
      <Problem error={site.error} retry={site.reload} />
      <div class="pair narrow">
        <Select
          label="Places"
          value={kind}
          onValue={setKind}
          choices={[["", "All"], ...kinds.map((each): Choice => [each, each])]}
        />
        <Input
          label="The address that visitors use"
          value={base}
          onValue={setBase}
          fault={LOOPBACK.test(base) && "A phone can't reach this address."}
        />
        {firsts.length > 1 && (
          <Select
            label="Part"
            value={String(first)}
            onValue={(chosen) => setFirst(Number(chosen))}
            choices={firsts.map((each): Choice => [String(each), `From number ${each + 1}`])}
          />
        )}
      </div>
      <List
        of={{ ...places, value: site.value || site.error ? rooms : undefined }}
        empty={<a href={href("import")}>There is no room yet. Import a collection, or places.</a>}
      >
        {(all) => (
          <ul class="sheet">
            {all.slice(first, first + MAX_CODES).map((place) => (
              <Code key={place.id} place={place} base={base.replace(/\/*$/, "/")} />
            ))}
          </ul>
        )}
      </List>
    </Screen>
  );
}

function Code({ place, base }: { place: Place; base: string }): JSX.Element {
  return (
    <li class="card">
      <h2>{nameOfPlace(place)}</h2>
      <QrCode
        text={base + href("enter", { space: session.value?.space, place: place.id })}
        label={`QR code of ${nameOfPlace(place)}`}
      />
      <p>Scan to see what is here</p>
      <p class="meta">Code: {place.id}</p>
    </li>
  );
}

function Guests(): JSX.Element | null {
  const space = useLoad(() => api().getSpace());
  if (!space.value || space.value.guests) return null;
  const admit = async (): Promise<void> => {
    await api().patchSpace({ guests: true });
    space.reload();
  };
  return (
    <div class="notice">
      <span>This space lets no guests in, so the codes work only for those who have a token.</span>
      {hasRank("service") && <Button onClick={admit}>Let guests in</Button>}
    </div>
  );
}
