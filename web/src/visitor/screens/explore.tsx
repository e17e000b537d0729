import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Choice, Input, Select, Toggle } from "../../ui/forms";
import { useLoad, usePages, useSettled } from "../../ui/load";
import { Screen, Section } from "../../ui/screen";
import { List, Problem } from "../../ui/states";
import { ART, byArtist, inPeriod, withWords } from "../filters";
import { interest } from "../interests";
import { ForYou } from "../parts/for-you";
import { Items } from "../parts/items";
import { YearFields, type Years } from "../parts/years";
import { allArtists, countValues, findItems } from "../queries";
import { isSubscribed, setSubscribed } from "../state/tastes";
import { placeName } from "../state/whereabouts";
import { words } from "../words";

const say = words.explore;
const FAR_YEAR = 1_000_000;

/** What was typed is still there on coming back from a work. */
let lastSearch: { text: string; artist: string; years: Years } = { text: "", artist: "", years: ["", ""] };

export function Explore({ artist: linked }: { artist?: string | undefined }): JSX.Element {
  const [search, setSearch] = useState<typeof lastSearch>(
    linked ? { text: "", artist: linked, years: ["", ""] } : lastSearch,
  );
  lastSearch = search;
  const [artists, { text, artist, years }] = [useLoad(allArtists), search];
  const period = years.some(Boolean) && inPeriod(Number(years[0] || -FAR_YEAR), Number(years[1] || FAR_YEAR));
  const tests = [withWords(text, artists.value ?? []), artist && byArtist(artist), period];
  const filter = useSettled(tests.filter(Boolean).join(" AND "));
  const choices = (artists.value ?? [artist]).map((name): Choice => [name, name]);
  return (
    <Screen title={say.title}>
      <search class="stack">
        <Input
          type="search"
          label={say.search}
          placeholder={say.searchHint}
          value={text}
          onValue={(text) => setSearch({ ...search, text })}
        />
        <div class="narrowing">
          <Select
            label={words.choose.artist}
            value={artist}
            onValue={(artist) => setSearch({ ...search, artist })}
            choices={[["", say.anyArtist], ...choices]}
          />
          <YearFields years={years} onYears={(years) => setSearch({ ...search, years })} />
        </div>
        <Problem error={artists.error} retry={artists.reload} />
        {artist && (
          <Toggle
            label={say.followArtist}
            isOn={isSubscribed(interest.artist(artist))}
            onToggle={(isOn) => setSubscribed(interest.artist(artist), isOn)}
          />
        )}
      </search>
      {filter ? <Found filter={filter} /> : <ForYou />}
    </Screen>
  );
}

function Found({ filter }: { filter: string }): JSX.Element {
  const rooms = useLoad(() => countValues({ topic: ART, filter }, "pub.places"), filter);
  const works = usePages((cursor) => findItems({ topic: ART, filter }, 50, cursor), filter);
  return (
    <>
      <Section title={say.rooms}>
        <List of={rooms} empty={say.noRooms}>
          {(values) => (
            <ul class="buttons">
              {values.map(({ value, count }) => (
                <li key={value} class="tag large">
                  {placeName(value)}: {say.works({ count })}
                </li>
              ))}
            </ul>
          )}
        </List>
      </Section>
      <Section title={works.total ? say.works({ count: works.total }) : say.results}>
        <List of={works} empty={say.noResults} isEndless>
          {(items) => <Items items={items} showsRooms />}
        </List>
      </Section>
    </>
  );
}
