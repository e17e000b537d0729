import type { JSX } from "preact";
import type { Publication } from "waypost";
import { Icon } from "../../ui/icon";
import { useLoad, usePages } from "../../ui/load";
import { href, replace } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { Await, List } from "../../ui/states";
import { artistsOf, attributionOf } from "../../ui/works";
import { ART } from "../filters";
import { Comments } from "../parts/comments";
import { Byline, dateOf, Items, isWork, joined, Rating, titleOf } from "../parts/items";
import { Photo } from "../parts/photo";
import { PostActions } from "../parts/post-actions";
import { version } from "../state/live";
import { api } from "../state/session";
import { placeName } from "../state/whereabouts";
import { words } from "../words";

const say = words.item;

export function ItemScreen({ id = "" }: { id?: string | undefined }): JSX.Element {
  const loaded = useLoad(() => api().getPublication(id), id, version.value);
  const item = loaded.value;
  const back = (
    <button type="button" class="quiet back" onClick={() => (history.length > 1 ? history.back() : replace("here"))}>
      <Icon name="back" />
      {say.back}
    </button>
  );
  return (
    <Screen
      lead={back}
      title={item ? titleOf(item) : words.door.entering}
      actions={item && isWork(item) && <Rating item={item} />}
    >
      <Await of={loaded}>
        {(item) => (
          <>
            <Body item={item} />
            <PostActions item={item} />
            {isWork(item) && <Related id={id} />}
            <Comments item={item} />
          </>
        )}
      </Await>
    </Screen>
  );
}

function Body({ item }: { item: Publication }): JSX.Element {
  const rooms = item.places?.map(placeName) ?? [];
  return (
    <div class="stack">
      {attributionOf(item) && <p>{attributionOf(item)}</p>}
      {artistsOf(item).length > 0 && (
        <div class="buttons">
          {artistsOf(item).map((artist) => (
            <a key={artist} class="button chip" href={href("explore", { artist })}>
              {artist}
            </a>
          ))}
        </div>
      )}
      {isWork(item) ? (
        <p class="meta">{joined([dateOf(item), item.attrs.medium, ...rooms])}</p>
      ) : (
        <Byline item={item} rooms={rooms} />
      )}
      {item.attachments?.slice(0, 12).map((id) => (
        <Photo key={id} id={id} alt={item.title ?? say.photo} isFull />
      ))}
      {item.text && <p class="prose">{item.text}</p>}
    </div>
  );
}

function Related({ id }: { id: string }): JSX.Element {
  const related = usePages(() => api().getRelated(id, { limit: 4, topic: ART }), id);
  return (
    <Section title={say.related}>
      <List of={related} empty={say.noRelated}>
        {(items) => <Items items={items} showsRooms />}
      </List>
    </Section>
  );
}
