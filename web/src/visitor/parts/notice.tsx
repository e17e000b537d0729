// A notification in words.

import type { JSX } from "preact";
import type { Event, Notification } from "waypost";
import { href } from "../../ui/route";
import { addressName } from "../alerts/labels";
import { SentAlert } from "../alerts/notice";
import { describe } from "../interests";
import { isAlert } from "../state/alerts";
import { groupName, groups, nameOf } from "../state/groups";
import { inbox, isStanding, itemsOf } from "../state/inbox";
import { subscriptions } from "../state/tastes";
import { placeName } from "../state/whereabouts";
import { words } from "../words";
import { EndLink, RemoveMember } from "./group-actions";
import { Items } from "./items";

const ITEMS_SHOWN = 5;

// The API has one type for the events of presence, of occupancy and of states.
type Threshold = "reached" | "dropped";
type Change = "began" | "ended";
type Passage = Exclude<Event, Threshold | Change>;

function updateHeadline(notice: Notification & { type: "update" }): string {
  if (notice.event !== "cancelled") return itemsOf(notice).some(isAlert) ? words.alerts.updated : words.inbox.changed;
  const earlier = inbox.value?.filter(({ seq }) => seq < notice.seq).flatMap(itemsOf);
  const title = notice.cancels ?? earlier?.findLast(({ id }) => id === notice.publication)?.title;
  return title ? words.alerts.cancelled({ title }) : words.inbox.cancelled;
}

export function headline(notice: Notification): string {
  const say = words.inbox;
  switch (notice.type) {
    case "content": {
      const asked = subscriptions.value?.find(({ id }) => id === notice.subscription);
      const what = itemsOf(notice).some(isAlert) ? say.alert : asked ? describe(asked) : say.news;
      if (notice.address) return `${what} · ${words.alerts.forWhere({ where: addressName(notice.address) })}`;
      return notice.place ? say.found({ what, room: placeName(notice.place) }) : what;
    }
    case "presence": {
      const event = notice.cause === "appeared" || notice.cause === "lost" ? notice.cause : (notice.event as Passage);
      return say[event]({ who: nameOf(notice.user), room: placeName(notice.place) });
    }
    case "occupancy":
      return say[notice.event as Threshold]({ count: notice.count, room: placeName(notice.place) });
    case "state": {
      const event = notice.cause === "lost" ? "lost" : (notice.event as Change);
      return words.state[event]({ who: nameOf(notice.user), state: notice.subscription ?? "" });
    }
    case "proximity":
      return say[notice.event]({ who: nameOf(notice.user) });
    case "update":
      return updateHeadline(notice);
    case "source":
      return words.alerts[notice.event === "stale" ? "sourceStale" : "sourceRecovered"]({ source: notice.source });
    case "comment":
      return notice.user ? say.commented({ who: nameOf(notice.user) }) : say.withdrawn;
    case "related":
      return say.related;
    case "group":
      return say.joined({ who: nameOf(notice.user), group: groupName(notice.group) });
    case "share":
      return say.sharingPaused;
  }
}

/** Anyone with the link can join, so the maker can undo that from here. */
function Joined({ group: id, user }: { group: string; user: string }): JSX.Element | null {
  const group = groups.value?.find((each) => each.id === id);
  if (!group) return null;
  return (
    <>
      <p class="meta">
        {group.members.some((member) => member.id === user) ? words.inbox.joinedHint : words.inbox.hasLeft}
      </p>
      <div class="buttons">
        <RemoveMember group={group} user={user} />
        <EndLink group={group} />
      </div>
    </>
  );
}

export function NoticeBody({
  notice,
  most = ITEMS_SHOWN,
}: {
  notice: Notification;
  most?: number;
}): JSX.Element | null {
  if (notice.type === "share") return <a href={href("privacy")}>{words.inbox.reviewSharing}</a>;
  if (notice.type === "group") return <Joined group={notice.group} user={notice.user} />;
  if (notice.type === "comment") {
    return notice.text ? (
      <a class="clamped" dir="auto" href={href("item", { id: notice.publication })}>
        {notice.text}
      </a>
    ) : null;
  }
  if (notice.type === "content" && notice.count !== undefined)
    return <p>{words.inbox.works({ count: notice.count })}</p>;
  if (notice.type === "content" && notice.values) {
    return <p>{notice.values.map(({ value, count }) => `${value} (${count})`).join(", ")}</p>;
  }
  if (!("items" in notice && notice.items)) return null;
  const items = itemsOf(notice);
  const left = ((notice.type === "content" && notice.total) || items.length) - most;
  if (items.length === 0) return <p class="meta">{words.inbox.withdrawn}</p>;
  if (items.every((item) => isAlert(item) && isStanding(item))) {
    return (
      <>
        {items.map((item) => (
          <SentAlert key={item.id} item={item} notice={notice} />
        ))}
      </>
    );
  }
  return (
    <>
      <Items items={items.slice(0, most)} showsRooms={notice.type === "related"} />
      {left > 0 && <p class="meta">{words.here.andMore({ count: left })}</p>}
    </>
  );
}
