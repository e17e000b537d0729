import { batch, computed, signal } from "@preact/signals";
import { pauseMs } from "../../api/backoff";
import { sleep } from "../../api/client";
import { followInbox } from "../../api/inbox";
import type { InboxPage, ListedItem, Notice } from "../../api/types";
import type { Loaded } from "../../ui/load";
import { api, signOut } from "./session";

const PAGE = 50;
const MAX_KEPT = 500;

const marks = signal({ last: 0, read: 0, expired: 0 });
const notices = signal<Notice[]>();
const failure = signal<unknown>();

export const isOffline = signal(false);
export const hasGap = signal(false);
export const readSeq = computed(() => marks.value.read);
export const unreadCount = computed(() => marks.value.last - Math.max(marks.value.read, marks.value.expired));
export const hasEarlier = computed(() => (notices.value?.[0]?.seq ?? 0) > marks.value.expired + 1);

/** Oldest first. */
export const inbox: Loaded<Notice[]> = {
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
  const earlier = (): Notice[] => notifications.filter(({ seq }) => seq < (old[0]?.seq ?? 0));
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
function append(old: Notice[], notice: Notice): Notice[] {
  if (notice.type !== "update") return [...old, notice];
  const revised = (item: ListedItem): ListedItem =>
    item.id === notice.publication ? (notice.items?.[0] ?? { id: item.id, withdrawn: true }) : item;
  return [
    ...old.map((each) => ("items" in each && each.items ? { ...each, items: each.items.map(revised) } : each)),
    notice,
  ];
}

const readPage = (after: number, limit = PAGE): Promise<InboxPage> =>
  api().get(["users", "me", "inbox"], { after, limit });

/** `onNews` is called whenever what the screens show may have changed. */
export async function openInbox(onNews: (hasReconnected: boolean) => void): Promise<void> {
  for (let failures = 0; !notices.peek(); failures++) {
    try {
      const { last_seq, read_seq } = await readPage(0, 1);
      // All that is unread, since an alert may be among it.
      const page = await readPage(Math.max(0, last_seq - MAX_KEPT, Math.min(last_seq - PAGE, read_seq)), MAX_KEPT);
      take(page);
      failure.value = undefined;
      follow(page.next, onNews);
    } catch (error) {
      failure.value = error;
      isOffline.value = true;
      await sleep(pauseMs(failures));
    }
  }
}

function follow(after: number, onNews: (hasReconnected: boolean) => void): void {
  followInbox(api(), "me", after, {
    onPage(page) {
      take(page);
      if (page.notifications.length > 0) onNews(false);
    },
    onConnection(isOpen) {
      if (isOpen && isOffline.peek()) onNews(true);
      isOffline.value = !isOpen;
    },
    onSignedOut: signOut,
  });
}

export async function loadEarlier(): Promise<void> {
  take(await readPage(Math.max(0, (notices.peek()?.[0]?.seq ?? 0) - 1 - PAGE)), true);
}

export async function markRead(seq: number): Promise<void> {
  if (seq <= marks.peek().read) return;
  await api().post(["users", "me", "inbox", "read"], { seq });
  marks.value = { ...marks.peek(), read: Math.max(seq, marks.peek().read) };
}
