// The room that the visitor is in, or another that she looks into.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Search } from "waypost";
import { Opener } from "../../ui/dialog";
import { Button } from "../../ui/forms";
import { useLoad, usePages } from "../../ui/load";
import { go, href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { Await, List } from "../../ui/states";
import { ART } from "../filters";
import { Back } from "../parts/back";
import { Compose } from "../parts/compose";
import { Items } from "../parts/items";
import { Scan } from "../parts/keypad";
import { MapLink } from "../parts/map-link";
import { Matches } from "../parts/matches";
import { Notes } from "../parts/notes";
import { RoomPicker } from "../parts/rooms";
import { countValues, findItems } from "../queries";
import { searchOf, type Wish } from "../search";
import { version } from "../state/live";
import { allows, offers, placeWords } from "../state/offers";
import { enter, placeName, room, whereabouts } from "../state/whereabouts";
import { formatNumber, words } from "../words";

const say = words.here;
const ARTISTS_SHOWN = 12;

export function Here(): JSX.Element {
  const id = room.value;
  if (id === undefined) {
    const hasFix = whereabouts.value?.lat !== undefined;
    return (
      <Screen
        title={whereabouts.value ? say.nowhere : words.nav.here}
        actions={hasFix ? <Compose /> : offers("rooms") && <Scan isNamed />}
      >
        <Await of={whereabouts}>
          {() => (
            <>
              <p>{hasFix ? say.outside : say.nowhereHelp}</p>
              <RoomPicker />
            </>
          )}
        </Await>
      </Screen>
    );
  }
  const actions = (
    <>
      <Opener label={placeWords().change} title={placeWords().change}>
        {(close) => <RoomPicker onDone={close} />}
      </Opener>
      <Compose />
      <Scan />
    </>
  );
  return (
    <Screen class="room" lead={say.lead} title={placeName(id)} actions={actions}>
      <Matches room={id} />
      <Notes room={id} />
      {offers("works") && <Works room={id} />}
    </Screen>
  );
}

/** Looking into a room does not report her there. With a search, the room's works that match it come first. */
export function RoomScreen({ id = "", ...wish }: Wish & { id?: string | undefined }): JSX.Element {
  const search = searchOf(wish);
  const actions = (
    <>
      {allows("here") && id !== room.value && (
        <Button onClick={() => enter(id).then(() => go("here"))}>{say.enter}</Button>
      )}
      <MapLink rooms={[id]} params={{ room: id }} />
    </>
  );
  return (
    <Screen class="room" lead={<Back />} title={placeName(id)} actions={actions}>
      {search ? <Searched search={{ ...search, at: { places: [id] } }} /> : <Matches room={id} />}
      <Notes room={id} />
      {offers("works") && <Works room={id} />}
    </Screen>
  );
}

function Searched({ search }: { search: Search }): JSX.Element {
  const works = usePages((cursor) => findItems(search, 10, cursor), search);
  return (
    <Section title={say.searched}>
      <List of={works} empty={words.explore.noResults}>
        {(items) => <Items items={items} isGallery />}
      </List>
    </Section>
  );
}

function Artists({ room }: { room: string }): JSX.Element | null {
  const artists = useLoad(
    () => countValues({ topic: ART, at: { places: [room] } }, "artists"),
    room,
    version.value,
  ).value;
  const [showsAll, setShowsAll] = useState(false);
  if (!artists?.length) return null;
  return (
    <section class="chips" aria-label={say.artists}>
      {artists.slice(0, showsAll ? undefined : ARTISTS_SHOWN).map(({ value, count }) => (
        <a key={value} class="button chip" href={href("explore", { artist: value })}>
          <bdi>{value}</bdi> <span class="meta">{formatNumber(count)}</span>
        </a>
      ))}
      {!showsAll && artists.length > ARTISTS_SHOWN && (
        <button type="button" class="quiet" onClick={() => setShowsAll(true)}>
          {say.andMore({ count: artists.length - ARTISTS_SHOWN })}
        </button>
      )}
    </section>
  );
}

function Works({ room }: { room: string }): JSX.Element {
  const search = { topic: ART, at: { places: [room] } };
  // A long list is fetched again only when its length or its newest work has changed.
  const { value: head } = useLoad(() => findItems(search, 1), room, version.value);
  const works = usePages((cursor) => findItems(search, 50, cursor), room, head && JSON.stringify(head));
  return (
    <Section title={works.total ? say.works({ count: works.total }) : say.allWorks}>
      {allows("explore") && <Artists room={room} />}
      <List of={works} empty={say.noWorks} isEndless>
        {(items) => <Items items={items} isGallery />}
      </List>
    </Section>
  );
}
