import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Input, Toggle } from "../../ui/forms";
import { List } from "../../ui/states";
import { folded } from "../filters";
import { placeWords } from "../state/offers";
import { enter, gps, placeName, places, room, setGps } from "../state/whereabouts";
import { words } from "../words";
import { HistoryNotice } from "./history-notice";

const ROOMS_SHOWN = 100;
const SEARCH_FROM_ROOMS = 8;

export function RoomPicker({ onDone }: { onDone?: () => void }): JSX.Element {
  const [search, setSearch] = useState("");
  useEffect(() => void places.reload(), []);
  const { compare } = new Intl.Collator(words.locale, { numeric: true });
  const ids = places.value?.map(({ id }) => id).sort((one, other) => compare(placeName(one), placeName(other)));
  const found = ids?.filter((id) => folded(placeName(id)).includes(folded(search.trim())));
  const gpsHint = isSecureContext ? gps.value.trouble : words.here.gpsNeedsHttps;
  return (
    <div class="stack">
      <HistoryNotice />
      <div class="card">
        <Toggle
          label={words.here.gps}
          hint={gpsHint}
          isOn={gps.value.isOn}
          isDisabled={!isSecureContext}
          onToggle={setGps}
        />
      </div>
      {(ids?.length ?? 0) >= SEARCH_FROM_ROOMS && (
        <Input type="search" label={placeWords().find} value={search} onValue={setSearch} />
      )}
      <List
        of={{ value: found, error: places.error, reload: places.reload }}
        empty={search ? words.explore.noResults : words.here.noPlaces}
      >
        {(rooms) => (
          <div class="choices">
            {rooms.slice(0, ROOMS_SHOWN).map((id) => (
              <Button key={id} isPressed={id === room.value} onClick={() => enter(id).then(onDone)}>
                {placeName(id)}
              </Button>
            ))}
            {rooms.length > ROOMS_SHOWN && (
              <p class="meta">{words.here.andMore({ count: rooms.length - ROOMS_SHOWN })}</p>
            )}
          </div>
        )}
      </List>
    </div>
  );
}
