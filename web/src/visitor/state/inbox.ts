import { batch, computed, signal } from "@preact/signals";
import {
  type Cursor,
  cursorAfter,
  type InboxPage,
  type ListedItem,
  type Notification,
  type RelatedItem,
} from "waypost";
import type { Loaded } from "../../ui/load";
import { sleep } from "../../ui/sleep";
import { api } from "./session";

const PAGE = 50;
const MAX_KEPT = 500;
const NO_MARKS = { last: 0, read: 0, expired: 0 };

const marks = signal(NO_MARKS);
const notices = signal<Notification[]>();
const failure = signal<unknown>();
/** An answer that was asked for before a rewind is of another history. */
let rewinds = 0;

export const isOffline = signal(false);
export const hasGap = signal(false);
export const readSeq = computed(() => marks.value.read);
export const unreadCount = computed(() => marks.value.last - Math.max(marks.value.read, marks.value.expired));
export const hasEarlier = computed(() => (notices.value?.[0]?.seq ?? 0) > marks.value.expired + 1);

/** Oldest first. */
export const inbox: Loaded<Notification[]> = {
  get value() {
    return notices.value;
  },
  get error() {
    return failure.value;
  },
  reload: () => location.reload(),
};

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

/** An update also revises what was said before, as reading the inbox again would. */
function append(old: Notification[], notice: Notification): Notification[] {
  if (notice.type !== "update") return [...old, notice];
  const revised = (item: ListedItem): ListedItem =>
    item.id === notice.publication ? (notice.items?.[0] ?? { id: item.id, withdrawn: true }) : item;
  const stillRelated = (item: RelatedItem): RelatedItem => {
    const now = revised(item);
    if ("withdrawn" in now) return now;
    return "withdrawn" in item ? item : { ...now, score: item.score, because: item.because };
  };
  const revise = (each: Notification): Notification => {
    if (each.type === "related") return { ...each, items: each.items.map(stillRelated) };
    return "items" in each && each.items ? { ...each, items: each.items.map(revised) } : each;
  };
  return [...old.map(revise), notice];
}

const readPage = (after: number, limit = PAGE): Promise<InboxPage> => api().getInbox("me", { after, limit });

/** `onNews` is called whenever what the screens show may have changed. */
export async function openInbox(onNews: (hasReconnected: boolean) => void): Promise<void> {
  for (let failures = 0; ; await sleep(api().pauseMs(failures++, failure.peek()))) {
    try {
      await follow(await loadLatest(), onNews);
      failures = 0;
      onNews(true);
    } catch (error) {
      failure.value = error;
      isOffline.value = true;
    }
    forget();
  }
}

async function loadLatest(): Promise<Cursor> {
  const { last_seq, read_seq } = await readPage(0, 1);
  // All that is unread, since an alert may be among it.
  const seq = Math.max(0, last_seq - MAX_KEPT, Math.min(last_seq - PAGE, read_seq));
  const page = await readPage(seq, MAX_KEPT);
  take(page);
  failure.value = undefined;
  return cursorAfter(page, { seq });
}

/** Until the server turns out to have been restored from a backup. */
async function follow(cursor: Cursor, onNews: (hasReconnected: boolean) => void): Promise<void> {
  const onConnected = (): void => {
    if (isOffline.peek()) onNews(true);
    isOffline.value = false;
  };
  const onDisconnected = (): void => {
    isOffline.value = true;
  };
  for await (const page of api().inboxPages({ cursor, onConnected, onDisconnected })) {
    if (page.rewound) return;
    take(page);
    if (page.notifications.length > 0) onNews(false);
  }
}

/** All of it, and not only what is past the new cursor: that may have revised earlier ones, and moved the marks. */
function forget(): void {
  rewinds++;
  batch(() => {
    [marks.value, notices.value, hasGap.value] = [NO_MARKS, undefined, false];
  });
}

export async function loadEarlier(): Promise<void> {
  const [asked, page] = [rewinds, await readPage(Math.max(0, (notices.peek()?.[0]?.seq ?? 0) - 1 - PAGE))];
  if (asked === rewinds && !page.rewound) take(page, true);
}

export async function markRead(seq: number): Promise<void> {
  if (seq <= marks.peek().read) return;
  const asked = rewinds;
  await api().markRead("me", { seq });
  if (asked === rewinds) marks.value = { ...marks.peek(), read: Math.max(seq, marks.peek().read) };
}
