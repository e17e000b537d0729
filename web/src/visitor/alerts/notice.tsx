// A standing alert in the inbox. A row keeps the words that were sent, and says when they no longer hold.

import type { JSX } from "preact";
import type { Item, Notification } from "waypost";
import { href } from "../../ui/route";
import { inForce } from "../state/alerts";
import { inbox } from "../state/inbox";
import { hasExpired } from "../state/posts";
import { languageOf } from "../translated";
import { words } from "../words";
import { AlertTags, titleOfAlert } from "./labels";

const say = words.alerts;

/** Why the words of this row no longer hold, if they don't. */
function fateOf(item: Item, seq: number): string | undefined {
  const last = inbox.value?.findLast(
    (each) => each.seq > seq && each.type === "update" && each.publication === item.id,
  );
  if (last?.type === "update") return last.event === "cancelled" ? say.isCancelled : say.isReplaced;
  const live = inForce.value?.find((each) => each.item.id === item.id)?.item;
  if (!live) return hasExpired(item) ? say.hasEnded : undefined;
  return live.title !== item.title || live.text !== item.text ? say.isReplaced : undefined;
}

export function SentAlert({ item, notice }: { item: Item; notice: Notification }): JSX.Element | null {
  const isAllClear = notice.type === "update" && notice.event === "cancelled";
  const fate = isAllClear ? undefined : fateOf(item, notice.seq);
  // The row's heading already names what is called off.
  const hasTitle = !isAllClear || (item.title && item.title !== notice.cancels);
  if (!hasTitle && !item.text) return null;
  return (
    <div class={`card alert-card ${isAllClear ? "all-clear" : fate ? "past" : (item.priority ?? "normal")}`}>
      <div class="alert-title">
        {fate && <span class="tag plain">{fate}</span>}
        <AlertTags item={fate || isAllClear ? { ...item, priority: undefined } : item} />
        {hasTitle && (
          <a href={href("item", { id: item.id })} {...languageOf(item)}>
            {titleOfAlert(item)}
          </a>
        )}
      </div>
      {item.text && (
        <p class={fate ? "clamped" : "prose"} {...languageOf(item)}>
          {item.text}
        </p>
      )}
    </div>
  );
}
