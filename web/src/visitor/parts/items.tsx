// A publication as a work of art, or as someone's post.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Item, Recommendation } from "waypost";
import { Button } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { href } from "../../ui/route";
import { makerOf } from "../../ui/works";
import { isUnder, NOTES } from "../filters";
import { nameOf } from "../state/groups";
import { rate, ratings } from "../state/tastes";
import { placeName } from "../state/whereabouts";
import { formatYear, words } from "../words";
import { Photo } from "./photo";
import { Time } from "./time";

export const isWork = (item: Item): boolean => item.topics.some((topic) => isUnder(topic, "art"));

export function titleOf(item: Item): string {
  return item.title || (isWork(item) ? words.item.untitled : words.item.note);
}

export function dateOf({ attrs: { dated, year_from, year_to } }: Item): string | undefined {
  if (typeof dated === "string") return dated;
  return typeof year_from === "number" && typeof year_to === "number"
    ? [...new Set([year_from, year_to])].map(formatYear).join("–")
    : undefined;
}

export const joined = (parts: unknown[]): string =>
  parts.filter((part) => part && typeof part === "string").join(" · ");

export function Rating({ item }: { item: Item }): JSX.Element {
  return (
    <div class="rating">
      {(["like", "dislike"] as const).map((kind) => (
        <Button
          key={kind}
          class="quiet"
          label={words.item[kind]({ title: titleOf(item) })}
          isPressed={ratings.value?.get(item.id) === (kind === "like")}
          onClick={() => rate(item.id, kind === "like")}
        >
          <Icon name={kind} />
        </Button>
      ))}
    </div>
  );
}

interface ItemsProps {
  items: Item[];
  showsRooms?: boolean;
}

export function Items({ items, showsRooms = false }: ItemsProps): JSX.Element {
  return (
    <ul class="rows">
      {items.map((item) => (
        <Row key={item.id} item={item} showsRooms={showsRooms} />
      ))}
    </ul>
  );
}

interface RowProps {
  item: Item;
  showsRooms: boolean;
}

/** So that a long list's next page costs only its own rows. */
function Row({ item, showsRooms }: RowProps): JSX.Element {
  const Kind = isWork(item) ? Work : Post;
  return useMemo(() => <Kind item={item} showsRooms={showsRooms} />, [item, showsRooms]);
}

const roomsOf = ({ item, showsRooms }: RowProps): string[] => (showsRooms ? (item.places ?? []).map(placeName) : []);

function Work(props: RowProps): JSX.Element {
  const { item } = props;
  return (
    <li class="work">
      <div>
        <a class="title" href={href("item", { id: item.id })}>
          {titleOf(item)}
        </a>
        <div class="meta">{joined([makerOf(item), dateOf(item), ...roomsOf(props)])}</div>
        <Reason item={item} />
      </div>
      <Rating item={item} />
    </li>
  );
}

function Reason({ item: { because } }: { item: Item & Partial<Recommendation> }): JSX.Element | null {
  return because?.length ? <div class="reason">{words.item.because({ reasons: because })}</div> : null;
}

export function Byline({ item, rooms }: { item: Item; rooms: string[] }): JSX.Element {
  const author = item.source ? nameOf(item.source.id) : undefined;
  const before = joined([author, ...rooms, item.topics.filter((topic) => topic !== NOTES).join(", ")]);
  return (
    <div class="meta">
      {before && `${before} · `}
      <Time at={item.created_at} />
    </div>
  );
}

function Post(props: RowProps): JSX.Element {
  const [{ item }, photo] = [props, props.item.attachments?.[0]];
  const label = item.title || item.text || (photo ? words.item.photo : words.item.note);
  return (
    <li class="post">
      {photo && <Photo id={photo} alt={item.title ?? words.item.photo} />}
      <a class={item.title ? "title" : "clamped"} href={href("item", { id: item.id })}>
        {label}
      </a>
      {item.title && item.text && <p class="clamped">{item.text}</p>}
      <Byline item={item} rooms={roomsOf(props)} />
      <Reason item={item} />
    </li>
  );
}
