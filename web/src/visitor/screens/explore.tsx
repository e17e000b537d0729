import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Search } from "waypost";
import { type Choice, Input, Select, Toggle } from "../../ui/forms";
import { useLoad, usePages, useSettled } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { Await, Empty, List, Problem } from "../../ui/states";
import { ART } from "../filters";
import { interest } from "../interests";
import { ForYou } from "../parts/for-you";
import { Items } from "../parts/items";
import { MapLink } from "../parts/map-link";
import { YearFields } from "../parts/years";
import { allArtists, countValues, findItems } from "../queries";
import { isBackwards, searchOf, type Wish } from "../search";
import { hasWorks, shows } from "../state/offers";
import { isSubscribed, setSubscribed } from "../state/tastes";
import { placeName } from "../state/whereabouts";
import { words } from "../words";

const say = words.explore;

/** What was typed is still there on coming back by the navigation. */
let lastWish: Wish = {};

export function Explore({ q, artist }: Wish): JSX.Element {
  return (
    <Screen title={say.title}>
      <Await of={hasWorks}>
        {(has) => (has ? <Searching first={q || artist ? { q, artist } : lastWish} /> : <Empty>{say.nothing}</Empty>)}
      </Await>
    </Screen>
  );
}

function Searching({ first }: { first: Wish }): JSX.Element {
  const [wish, setWish] = useState(first);
  const change = (fields: Wish): void => {
    lastWish = { ...wish, ...fields };
    setWish(lastWish);
  };
  const [artists, { q = "", artist = "", from = "", to = "" }] = [useLoad(allArtists), wish];
  const settled = useSettled(wish);
  const search = searchOf(settled);
  const choices = (artists.value ?? [artist]).map((name): Choice => [name, name]);
  return (
    <>
      <search class="stack">
        <Input type="search" label={say.search} placeholder={say.searchHint} value={q} onValue={(q) => change({ q })} />
        <div class="narrowing">
          <Select
            label={words.choose.artist}
            value={artist}
            onValue={(artist) => change({ artist })}
            choices={[["", say.anyArtist], ...choices]}
          />
          <YearFields years={[from, to]} onYears={([from, to]) => change({ from, to })} />
        </div>
        <Problem error={artists.error} retry={artists.reload} />
        {artist && shows("interests") && (
          <Toggle
            label={say.followArtist}
            isOn={isSubscribed(interest.artist(artist))}
            onToggle={(isOn) => setSubscribed(interest.artist(artist), isOn)}
          />
        )}
      </search>
      {isBackwards(settled) ? (
        <div class="notice" role="status">
          {say.backwards}
          <button type="button" onClick={() => change({ from: to, to: from })}>
            {say.swap}
          </button>
        </div>
      ) : search ? (
        <Found search={search} wish={settled} />
      ) : (
        <>
          <ForYou />
          <Works search={{ topic: ART }} />
        </>
      )}
    </>
  );
}

function Found({ search, wish }: { search: Search; wish: Wish }): JSX.Element {
  const rooms = useLoad(() => countValues(search, "pub.places"), search).value ?? [];
  return (
    <>
      {rooms.length > 0 && (
        <Section title={say.rooms} action={<MapLink rooms={rooms.map(({ value }) => value)} params={wish} />}>
          <ul class="chips">
            {rooms.map(({ value, count }) => (
              <li key={value}>
                <a class="button chip" href={href("room", { id: value, ...wish })}>
                  <span>
                    <bdi>{placeName(value)}</bdi>: {say.works({ count })}
                  </span>
                </a>
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Works search={search} />
    </>
  );
}

function Works({ search }: { search: Search }): JSX.Element {
  const works = usePages((cursor) => findItems(search, 30, cursor), search);
  return (
    <Section title={works.total ? say.works({ count: works.total }) : say.results}>
      <List of={works} empty={say.noResults} isEndless>
        {(items) => <Items items={items} showsRooms isGallery />}
      </List>
    </Section>
  );
}
