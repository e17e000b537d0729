import type { JSX } from "preact";
import { useBeat, usePages } from "../../ui/load";
import { href } from "../../ui/route";
import { Section } from "../../ui/screen";
import { List } from "../../ui/states";
import { NOT_ART } from "../filters";
import { findItems } from "../queries";
import { version } from "../state/live";
import { heldPosts, myPosts } from "../state/posts";
import { isActiveTab } from "../state/tabs";
import { words } from "../words";
import { Items } from "./items";

/** No notification says that a note was deleted or has expired. */
const RECHECK_MS = 10_000;

/** A room with no notes shows nothing here. */
export function Notes({ room }: { room: string }): JSX.Element | null {
  const beat = useBeat(RECHECK_MS);
  const notes = usePages(
    (cursor) => findItems({ filter: NOT_ART, at: { places: [room] } }, 5, cursor),
    room,
    `${version.value} ${isActiveTab.peek() && beat}`,
  );
  const held = heldPosts().filter(
    ({ id, places }) => places?.includes(room) && !notes.value?.some((each) => each.id === id),
  );
  const value = [...held, ...(notes.value ?? [])];
  if (value.length === 0) return null;
  return (
    <Section title={words.here.notes} action={<MyPostsLink />}>
      <List of={{ ...notes, value }} empty={null}>
        {(items) => <Items items={items} />}
      </List>
    </Section>
  );
}

export function MyPostsLink(): JSX.Element | null {
  return myPosts.value?.length ? <a href={href("posts")}>{words.post.mine}</a> : null;
}
