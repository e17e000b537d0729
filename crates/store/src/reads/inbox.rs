//! Reading an inbox by cursor: the newest part from memory, the rest from its chunks.

use waypost_model::{Notification, SpaceKey, Time, UserKey};

use crate::{
    Store, StoreError,
    encoding::{
        changes::NoticeEntry,
        layout::{self, Table},
    },
    records::inbox_chunks,
};

#[derive(Clone, Copy, Debug)]
pub struct InboxQuery {
    pub space: SpaceKey,
    pub user: UserKey,
    pub after: u64,
    /// At least 1.
    pub limit: usize,
    /// Older notifications have expired.
    pub horizon: Time,
}

#[derive(Debug, Default, PartialEq)]
pub struct InboxPage {
    /// Numbered without holes.
    pub notifications: Vec<Notification>,
    /// The `after` of the next page.
    pub next: u64,
    /// Some notifications that came right after the cursor have expired.
    pub gap: bool,
    /// The `seq` of the newest notification in the inbox.
    pub last: u64,
    /// The `seq` that the user has read up to.
    pub read: u64,
}

impl InboxPage {
    fn wants_more(&self, query: &InboxQuery) -> bool {
        self.notifications.len() < query.limit
    }

    fn take<'a>(&mut self, query: &InboxQuery, notifications: impl IntoIterator<Item = &'a Notification>) {
        for notification in notifications {
            if !self.wants_more(query) || notification.seq > self.last {
                return;
            }
            if notification.seq <= self.next || notification.order < query.horizon {
                continue;
            }
            if notification.seq > self.next + 1 {
                // A sweep overtook this read. The next page will report the gap.
                if !self.notifications.is_empty() {
                    return;
                }
                self.gap = true;
            }
            self.next = notification.seq;
            self.notifications.push(notification.clone());
        }
    }

    fn finish(mut self) -> Self {
        if self.notifications.is_empty() && self.next < self.last {
            (self.gap, self.next) = (true, self.last);
        }
        self
    }
}

impl Store {
    /// The page, if it needs no disk. That is so for any reader who keeps up.
    pub fn inbox_from_memory(&self, query: &InboxQuery) -> Option<InboxPage> {
        let (page, first_in_memory) = self.part_in_memory(query);
        (query.after >= first_in_memory - 1).then(|| page.finish())
    }

    pub fn last_seq(&self, space: SpaceKey, user: UserKey) -> u64 {
        self.memtables(space).read().marks.get(&user).map_or(0, |marks| marks.last)
    }

    pub fn inbox(&self, query: &InboxQuery) -> Result<InboxPage, StoreError> {
        let (recent, first_in_memory) = self.part_in_memory(query);
        if query.after >= first_in_memory - 1 {
            return Ok(recent.finish());
        }
        let mut page = InboxPage { next: query.after, last: recent.last, read: recent.read, ..InboxPage::default() };
        let (space, user) = (query.space.0, query.user.0);
        let (stored, first, end) =
            (self.tables.snapshot(), layout::key(&[space, user, query.after + 1]), layout::key(&[space, user + 1]));
        for chunk in stored.range(Table::Inboxes, first..end) {
            let chunk = chunk?;
            let (last_seq, last_order) = layout::chunk_end(chunk.key())?;
            if last_order >= query.horizon {
                let wanted = |notice: &NoticeEntry| notice.seq > query.after && notice.order >= query.horizon;
                inbox_chunks::read(&stored, query.space, &chunk, wanted, |notification| {
                    page.take(query, [&notification]);
                    page.wants_more(query)
                })?;
            }
            if !page.wants_more(query) || last_seq + 1 >= first_in_memory {
                break;
            }
        }
        page.take(query, &recent.notifications);
        Ok(page.finish())
    }

    /// The part of the page that is in memory, and the first `seq` that is in memory.
    fn part_in_memory(&self, query: &InboxQuery) -> (InboxPage, u64) {
        let memtables = self.memtables(query.space);
        let memtables = memtables.read();
        let marks = memtables.marks.get(&query.user).copied().unwrap_or_default();
        let mut page = InboxPage { next: query.after, last: marks.last, read: marks.read, ..InboxPage::default() };
        let mut first_in_memory = marks.last + 1;
        for notifications in memtables.oldest_first().filter_map(|memtable| memtable.inboxes.get(&query.user)) {
            first_in_memory = notifications.first().map_or(first_in_memory, |first| first.seq.min(first_in_memory));
            let start = notifications.partition_point(|old| old.seq <= query.after || old.order < query.horizon);
            page.take(query, &notifications[start..]);
        }
        (page, first_in_memory)
    }
}
