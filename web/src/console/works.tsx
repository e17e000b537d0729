// How the console finds a work, and shows it in a list.

import type { JSX } from "preact";
import type { Item } from "waypost";
import { makerOf } from "../ui/works";
import { nameOfItem } from "./format";
import { kindOfFile, Thumbnail } from "./media";

export const WORKS = "art/#";

export function isWork({ topics }: Item): boolean {
  return topics.some((topic) => topic.split("/")[0] === "art");
}

/** Its picture, title and maker. `note` follows the maker. */
export function ItemSummary({ item, note }: { item: Item; note?: unknown }): JSX.Element {
  const files = item.media?.filter(({ id }) => item.attachments?.includes(id));
  return (
    <div class="summary">
      <Thumbnail id={files?.find((file) => kindOfFile(file) === "Picture")?.id} />
      <div>
        {nameOfItem(item)}
        <div class="meta">{[makerOf(item), note].filter(Boolean).join(" · ")}</div>
      </div>
    </div>
  );
}
