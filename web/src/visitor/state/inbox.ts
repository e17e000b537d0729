import { batch, computed, signal } from "@preact/signals";
import {
  type Cursor,
  cursorAfter,
  type InboxPage,
  type Item,
  type ListedItem,
  type Notification,
  type RelatedItem,
} from "waypost";
import type { Loaded } from "../../ui/load";
import { sleep } from "../../ui/sleep";
import { withIds } from "../filters";
import { findItems } from "../queries";
import { space } from "../space";
import { isPost } from "./posts";
import { api, myId } from "./session";
import { isActiveTab, whileActive } from "./tabs";

const PAGE = 50;
const MAX_KEPT = 500;
/** So that a filter which lists them stays within the server's limit. */
const IDS_PER_QUERY = 50;
const NO_MARKS = { last: 0, read: 0, expired: 0 };

const marks = signal(NO_MARKS);
const notices = signal<Notification[]>();
const failure = signal<unknown>();
/** An answer that was asked for before a rewind is of another history. */
let rewinds = 0;
/** How far this tab has followed the inbox. */
let cursor: Cursor | undefined;
/** The active tab passes each page on, so that the others need no connection. */
const otherTabs = new BroadcastChannel(`waypost.inbox.${space}`);
/** Each post that was checked, as it is now. One that has been deleted or has expired is withdrawn. */
const checked = signal(new Map<string, ListedItem>());
const current = computed(() =>
  notices.value?.map((notice) =>
    revise(notice, (item) => ("withdrawn" in item ? item : (checked.value.get(item.id) ?? item))),
  ),
);

export const isOffline = signal(false);
export const hasGap = signal(false);
export const readSeq = computed(() => marks.value.read);
export const unreadCount = computed(() => marks.value.last - Math.max(marks.value.read, marks.value.expired));
export const hasEarlier = computed(() => (notices.value?.[0]?.seq ?? 0) > marks.value.expired + 1);

/** Oldest first. */
export const inbox: Loaded<Notification[]> = {
  get value() {
    return current.value;
  },
  get error() {
    return failure.value;
  },
  reload: () => location.reload(),
};

export function itemsOf(notice: Notification): Item[] {
  return ("items" in notice ? (notice.items ?? []) : []).filter((item): item is Item => !("withdrawn" in item));
}

/** The inbox keeps the words that a standing publication had when it was sent. */
export const isStanding = (item: ListedItem): boolean => "revision" in item;

function take({ notifications, next, last_seq, read_seq, gap }: InboxPage, isEarlier = false): void {
  const [old, { last, read, expired }] = [notices.peek() ?? [], marks.peek()];
  const expiredThrough = gap ? (notifications[0]?.seq ?? next + 1) - 1 : 0;
  const earlier = (): Notification[] => notifications.filter(({ seq }) => seq < (old[0]?.seq ?? 0));
  batch(() => {
    marks.value = {
      last: Math.max(last, last_seq),
      read: Math.max(read, read_seq),
      expired: Math.max(expired, expiredThrough),
    };
    if (expiredThrough > read_seq) hasGap.value = true;
    if (isEarlier) notices.value = [...earlier(), ...old];
    else if (notifications.length > 0 || !notices.peek())
      notices.value = notifications.reduce(append, old).slice(-MAX_KEPT);
  });
}

function revise(notice: Notification, revised: (item: ListedItem) => ListedItem): Notification {
  const stillRelated = (item: RelatedItem): RelatedItem => {
    const now = revised(item);
    if ("withdrawn" in now) return now;
    return "withdrawn" in item ? item : { ...now, score: item.score, because: item.because };
  };
  if (notice.type === "related") return { ...notice, items: notice.items.map(stillRelated) };
  return "items" in notice && notice.items ? { ...notice, items: notice.items.map(revised) } : notice;
}

/** An update also revises what was said before, as reading the inbox again would. */
function append(old: Notification[], notice: Notification): Notification[] {
  if (notice.type !== "update") return [...old, notice];
  const now: ListedItem = notice.items?.[0] ?? { id: notice.publication, withdrawn: true };
  const revised = (item: ListedItem): ListedItem =>
    item.id !== notice.publication || (isStanding(item) && !("withdrawn" in now)) ? item : now;
  checked.value = new Map([...checked.peek()].filter(([id]) => id !== notice.publication));
  return [...old.map((each) => revise(each, revised)), notice];
}

/** No notification says that a post is gone, and the inbox still lists one that has expired. A query finds the rest. */
export async function recheckPosts(among = notices.peek() ?? []): Promise<void> {
  const posts = among.flatMap(itemsOf).filter((item) => isPost(item) && !isStanding(item));
  const [ids, now] = [[...new Set(posts.map(({ id }) => id))], new Map<string, ListedItem>()];
  for (let start = 0; start < ids.length; start += IDS_PER_QUERY) {
    const some = ids.slice(start, start + IDS_PER_QUERY);
    const found = await findItems({ filter: withIds(some) }, IDS_PER_QUERY).catch(() => undefined);
    // The next check tries again.
    if (!found || "partial" in found) return;
    for (const id of some) now.set(id, found.items.find((item) => item.id === id) ?? { id, withdrawn: true });
  }
  if (JSON.stringify([...now]) !== JSON.stringify([...checked.peek()])) checked.value = now;
}

/** Reads again what is held, for the comments and works that have been withdrawn since. */
export async function rereadInbox(): Promise<void> {
  const [asked, first] = [rewinds, notices.peek()?.[0]];
  const page = first && (await readPage(first.seq - 1, MAX_KEPT).catch(() => undefined));
  if (!page || page.rewound || asked !== rewinds) return;
  const fresh = new Map(page.notifications.map((notice) => [`${notice.seq} ${notice.order}`, notice]));
  notices.value = notices.peek()?.map((notice) => fresh.get(`${notice.seq} ${notice.order}`) ?? notice);
}

const readPage = (after: number, limit = PAGE): Promise<InboxPage> => api().getInbox("me", { after, limit });

/** `onNews` is called whenever what the screens show may have changed. */
export async function openInbox(onNews: (hasReconnected: boolean) => void): Promise<void> {
  for (let failures = 0; ; await sleep(api().pauseMs(failures++, failure.peek()))) {
    try {
      await loadLatest();
      await follow(onNews);
      failures = 0;
      onNews(true);
    } catch (error) {
      failure.value = error;
      isOffline.value = true;
    }
    forget();
  }
}

async function loadLatest(): Promise<void> {
  const { last_seq, read_seq } = await readPage(0, 1);
  // All that is unread, since an alert may be among it.
  const seq = Math.max(0, last_seq - MAX_KEPT, Math.min(last_seq - PAGE, read_seq));
  const page = await readPage(seq, MAX_KEPT);
  await recheckPosts(page.notifications);
  take(page);
  failure.value = undefined;
  cursor = cursorAfter(page, { seq });
}

/** Holds a socket whenever this is the active tab, until the server turns out to have been restored from a backup. */
function follow(onNews: (hasReconnected: boolean) => void): Promise<void> {
  let [hasMissedNews, stop] = [!isActiveTab.peek(), (): void => {}];
  const onConnected = (): void => {
    if (isOffline.peek() || hasMissedNews) onNews(true);
    [isOffline.value, hasMissedNews] = [false, false];
  };
  const onDisconnected = (): void => {
    isOffline.value = true;
  };
  async function isRewoundDuring(signal: AbortSignal): Promise<boolean> {
    signal.addEventListener("abort", () => {
      hasMissedNews = true;
    });
    for await (const page of api().inboxPages({ cursor, signal, onConnected, onDisconnected })) {
      if (page.rewound) return true;
      otherTabs.postMessage({ user: myId(), after: cursor, page } satisfies PassedPage);
      advance(page);
      if (page.notifications.length > 0) onNews(false);
    }
    return false;
  }
  return new Promise<void>((resolve, reject) => {
    stop = whileActive((signal) => isRewoundDuring(signal).then((isRewound) => isRewound && resolve(), reject));
  }).finally(() => stop());
}

function advance(page: InboxPage): void {
  cursor = cursor && cursorAfter(page, cursor);
  take(page);
}

interface PassedPage {
  user: string | undefined;
  after: Cursor | undefined;
  page: InboxPage;
}

// A tab that has missed a page catches up when it is next active.
otherTabs.onmessage = ({ data: { user, after, page } }: MessageEvent<PassedPage>): void => {
  const followsOn = cursor && after?.seq === cursor.seq && after.order === cursor.order;
  if (followsOn && user === myId() && !isActiveTab.peek()) advance(page);
};

/** All of it, and not only what is past the new cursor: that may have revised earlier ones, and moved the marks. */
function forget(): void {
  rewinds++;
  cursor = undefined;
  batch(() => {
    [marks.value, notices.value, hasGap.value] = [NO_MARKS, undefined, false];
  });
}

export async function loadEarlier(): Promise<void> {
  const [asked, page] = [rewinds, await readPage(Math.max(0, (notices.peek()?.[0]?.seq ?? 0) - 1 - PAGE))];
  await recheckPosts([...page.notifications, ...(notices.peek() ?? [])]);
  if (asked === rewinds && !page.rewound) take(page, true);
}

export async function markRead(seq: number): Promise<void> {
  if (seq <= marks.peek().read) return;
  const asked = rewinds;
  await api().markRead("me", { seq });
  if (asked === rewinds) marks.value = { ...marks.peek(), read: Math.max(seq, marks.peek().read) };
}
