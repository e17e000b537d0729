import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Notification, Subscription } from "waypost";
import { Opener } from "../../ui/dialog";
import { useLoad, usePages } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { Await, List } from "../../ui/states";
import { ART, NOTES } from "../filters";
import { describe, topicsOf } from "../interests";
import { Compose } from "../parts/compose";
import { Items } from "../parts/items";
import { Notes } from "../parts/notes";
import { itemsOf, NoticeBody } from "../parts/notice";
import { RoomPicker } from "../parts/rooms";
import { countValues, findItems } from "../queries";
import { inbox } from "../state/inbox";
import { version } from "../state/live";
import { subscriptions } from "../state/tastes";
import { placeName, room, whereabouts } from "../state/whereabouts";
import { words } from "../words";

const say = words.here;
const ARTISTS_SHOWN = 12;

export function Here(): JSX.Element {
  const id = room.value;
  if (id === undefined) {
    const hasFix = whereabouts.value?.lat !== undefined;
    return (
      <Screen title={whereabouts.value ? say.nowhere : words.nav.here} actions={hasFix && <Compose />}>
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
  const picker = (
    <Opener label={say.change} title={say.change}>
      {(close) => <RoomPicker onDone={close} />}
    </Opener>
  );
  return (
    <Screen lead={say.lead} title={placeName(id)} actions={picker}>
      <Matches />
      <Notes room={id} />
      <Artists room={id} />
      <Works room={id} />
    </Screen>
  );
}

/** All that one interest was told of in these places, as a single notification. */
function gather(subscription: Subscription, notices: Notification[], places: string[]): Notification | undefined {
  const own = notices.filter(
    (each) => each.type === "content" && each.subscription === subscription.id && places.includes(each.place ?? ""),
  );
  const [last, items] = [own.at(-1), new Map(own.flatMap(itemsOf).map((item) => [item.id, item]))];
  if (last?.type !== "content" || !last.items) return last;
  return items.size > 0 ? { ...last, items: [...items.values()], total: items.size } : undefined;
}

function Matches(): JSX.Element {
  const [notices, places] = [inbox.value, whereabouts.value?.places ?? []];
  // Notes have a section of their own.
  const interests = subscriptions.value?.filter((each) => topicsOf(each).join() !== NOTES);
  const value =
    notices &&
    interests?.flatMap((interest) => {
      const notice = gather(interest, notices, places);
      return notice ? [{ interest, notice }] : [];
    });
  const empty = (
    <>
      {say.noMatches} <a href={href("interests")}>{say.chooseInterests}</a>
    </>
  );
  return (
    <Section title={say.matches}>
      <List of={{ value, error: subscriptions.error ?? inbox.error, reload: subscriptions.reload }} empty={empty}>
        {(matches) =>
          matches.map(({ interest, notice }) => (
            <div key={interest.id} class="match">
              <h3>{describe(interest)}</h3>
              <NoticeBody notice={notice} most={Infinity} />
            </div>
          ))
        }
      </List>
    </Section>
  );
}

function Artists({ room }: { room: string }): JSX.Element {
  const artists = useLoad(() => countValues({ topic: ART, at: { places: [room] } }, "artists"), room, version.value);
  const [showsAll, setShowsAll] = useState(false);
  return (
    <Section title={say.artists}>
      <List of={artists} empty={say.noArtists}>
        {(values) => (
          <div class="buttons">
            {values.slice(0, showsAll ? undefined : ARTISTS_SHOWN).map(({ value, count }) => (
              <a key={value} class="button chip" href={href("explore", { artist: value })}>
                {value} <span class="meta">{count}</span>
              </a>
            ))}
            {!showsAll && values.length > ARTISTS_SHOWN && (
              <button type="button" class="quiet" onClick={() => setShowsAll(true)}>
                {say.andMore({ count: values.length - ARTISTS_SHOWN })}
              </button>
            )}
          </div>
        )}
      </List>
    </Section>
  );
}

function Works({ room }: { room: string }): JSX.Element {
  const search = { topic: ART, at: { places: [room] } };
  // A long list is fetched again only when its length or its newest work has changed.
  const { value: head } = useLoad(() => findItems(search, 1), room, version.value);
  const works = usePages((cursor) => findItems(search, 50, cursor), room, head && JSON.stringify(head));
  return (
    <Section title={works.total ? say.works({ count: works.total }) : say.allWorks}>
      <List of={works} empty={say.noWorks} isEndless>
        {(items) => <Items items={items} />}
      </List>
    </Section>
  );
}
