// Recommendations, and the likes that they come from. Neither list changes under the finger that rates one of its rows.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Item, Page } from "waypost";
import { useLoad, usePages } from "../../ui/load";
import { Section } from "../../ui/screen";
import { List } from "../../ui/states";
import { ART, withIds } from "../filters";
import { findItems } from "../queries";
import { api } from "../state/session";
import { ratings } from "../state/tastes";
import { words } from "../words";
import { Items } from "./items";

const LIKES_PER_PAGE = 20;

export function ForYou(): JSX.Element {
  const rated = ratings.value && JSON.stringify([...ratings.value].sort());
  const picks = useLoad(async () => {
    const { items } = await api().getRecommendations("me", { limit: 10, topic: ART, variety: 0.2 });
    return { items, rated };
  }, rated !== undefined);
  const update = (
    <button
      type="button"
      class={picks.value && picks.value.rated !== rated ? "quiet" : "quiet reserved"}
      onClick={picks.reload}
    >
      {words.likes.update}
    </button>
  );
  return (
    <>
      <Section title={words.explore.forYou} action={update}>
        <List of={{ ...picks, value: picks.value?.items }} empty={words.explore.noneForYou}>
          {(items) => <Items items={items} showsRooms />}
        </List>
      </Section>
      <Likes />
    </>
  );
}

/** A page of the works with these ids, in their order. The cursor is an index. */
async function pageOf(ids: string[], cursor = "0"): Promise<Page<Item>> {
  const end = Number(cursor) + LIKES_PER_PAGE;
  const wanted = ids.slice(Number(cursor), end);
  const found =
    wanted.length > 0 ? (await findItems({ topic: ART, filter: withIds(wanted) }, LIKES_PER_PAGE)).items : [];
  const items = wanted.flatMap((id) => found.filter((item) => item.id === id));
  return end < ids.length ? { items, cursor: `${end}` } : { items };
}

/** A work that she stops liking keeps its row until she leaves the screen, so that she can like it again. */
function Likes(): JSX.Element | null {
  const [ids] = useState<string[]>([]);
  ids.unshift(...[...(ratings.value ?? [])].flatMap(([id, isLiked]) => (isLiked && !ids.includes(id) ? id : [])));
  const likes = usePages((cursor) => pageOf(ids, cursor), null, ids.length);
  if (ids.length === 0 || (likes.value?.length === 0 && !likes.more)) return null;
  return (
    <Section title={words.likes.title}>
      <List of={likes} empty={null}>
        {(items) => <Items items={items} showsRooms />}
      </List>
    </Section>
  );
}
