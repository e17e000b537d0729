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
import { languageOf } from "../translated";
import { formatYear, words } from "../words";
import { mediaOf, Picture, pictureOf } from "./picture";
import { PostTags } from "./post-tags";
import { Time } from "./time";

const LONGEST_REASON = 40;

export const isWork = (item: Item): boolean => item.topics.some((topic) => isUnder(topic, "art"));

export function titleOf(item: Item): string {
  return item.title || (isWork(item) ? words.item.untitled : words.item.note);
}

export function dateOf({ attrs: { dated, year_from, year_to } }: Item): string | undefined {
  // A line must not break inside "c. 1895".
  if (typeof dated === "string") return dated.replaceAll(/\. (?=\d)/g, ".\u00a0");
  return typeof year_from === "number" && typeof year_to === "number"
    ? [...new Set([year_from, year_to])].map(formatYear).join("–")
    : undefined;
}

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
  /** Lays works out as a grid of pictures, if any has one. */
  isGallery?: boolean;
}

export function Items({ items, showsRooms = false, isGallery = false }: ItemsProps): JSX.Element {
  return (
    <ul class={isGallery && items.some(pictureOf) && items.every(isWork) ? "gallery" : "rows"}>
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
      <Summary item={item} link={href("item", { id: item.id })} rooms={roomsOf(props)} />
      <Rating item={item} />
    </li>
  );
}

/** A work's picture and label, for a list item with the class `work`. */
export function Summary({ item, link, rooms }: { item: Item; link: string; rooms: string[] }): JSX.Element {
  const picture = pictureOf(item);
  return (
    <>
      <div class="thumbnail">{picture ? <Picture media={picture} alt="" /> : <Icon name="photo" />}</div>
      <div class="label">
        <a class="title" href={link} {...languageOf(item)}>
          {titleOf(item)}
        </a>
        <div class="meta">
          <Facts of={[makerOf(item), dateOf(item), ...rooms]} />
        </div>
        {mediaOf(item, "audio/").length > 0 && (
          <div class="reason has-audio">
            <Icon name="headphones" />
            {words.media.audio}
          </div>
        )}
        <Reason item={item} />
      </div>
    </>
  );
}

/** Each is isolated, so that they keep their order whichever way each is written. */
export function Facts({ of }: { of: (string | undefined)[] }): JSX.Element {
  return <>{of.filter(Boolean).map((fact, index) => [index > 0 && " · ", <bdi key={fact}>{fact}</bdi>])}</>;
}

/** A word of the medium or the culture is given as that whole label: "Oil on canvas", and not "canvas and Oil". */
function Reason({ item: { because, attrs } }: { item: Item & Partial<Recommendation> }): JSX.Element | null {
  if (!because?.length) return null;
  const labels = [attrs.medium, attrs.culture].filter((label) => typeof label === "string");
  const labelWith = (word: string): string | undefined =>
    labels.find((label) => label.length <= LONGEST_REASON && label.split(/[^\p{L}\p{M}]+/u).includes(word));
  const reasons = [...new Set(because.map((word) => labelWith(word) ?? word))];
  return <div class="reason">{words.item.because({ reasons })}</div>;
}

export function Byline({ item, rooms }: { item: Item; rooms: string[] }): JSX.Element {
  const author = item.source ? nameOf(item.source.id) : undefined;
  const before = [author, ...rooms, item.topics.filter((topic) => topic !== NOTES).join(", ")];
  return (
    <div class="meta">
      <Facts of={before} />
      {before.some(Boolean) && " · "}
      <Time at={item.created_at} />
    </div>
  );
}

function Post(props: RowProps): JSX.Element {
  const [{ item }, photo] = [props, pictureOf(props.item)];
  const label = item.title || item.text || (photo ? words.item.photo : words.item.note);
  return (
    <li class="post">
      {photo && <Picture class="photo" media={photo} alt={item.title ?? words.item.photo} />}
      <a class={item.title ? "title" : "clamped"} href={href("item", { id: item.id })} {...languageOf(item)}>
        {label}
      </a>
      {item.title && item.text && (
        <p class="clamped" {...languageOf(item)}>
          {item.text}
        </p>
      )}
      <Byline item={item} rooms={roomsOf(props)} />
      <PostTags item={item} />
      <Reason item={item} />
    </li>
  );
}
