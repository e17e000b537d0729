//! The rows of one space that stay on the disk: inboxes, comments, receipts, failed sends, visit totals and the audit log.

use std::{ops::RangeInclusive, sync::Arc};

use waypost_engine::{Catalog, Comments};
use waypost_model::{
    AuditRow, Body, ChannelKey, CommentKey, CommentRow, FailureRow, Key, Notification, PublicationKey, Receipt,
    Refusal, Time, TotalsRow, UserDelivery, UserKey,
};
use waypost_store::{InboxPage, InboxQuery, Store, StoreError};

use super::{Host, SpaceHandle, unreadable};
use crate::clock;

/// A comment may be as large as a request's body.
const COMMENTS_PER_READ: usize = 32;
const AUDIT_ENTRIES_PER_READ: usize = 256;
const TOTALS_PER_READ: usize = 1024;
const FIRST_KEYS_PER_READ: u64 = 4096;
const DELIVERIES_PER_READ: usize = 32_768;
/// The most text of comments that one page of an inbox loads.
const MAX_COMMENT_BYTES: usize = 16 << 20;

/// Reads that check no one's rights. The methods that are not `async` block, so call them inside [`Host::scan`].
#[derive(Clone)]
pub struct StoredSpace {
    host: Arc<Host>,
    space: Arc<SpaceHandle>,
}

/// Notifications from before this time have expired.
pub fn inbox_horizon(catalog: &Catalog) -> Time {
    catalog.space.inbox_horizon(catalog.expiry_time(clock::now()))
}

impl StoredSpace {
    pub fn new(host: &Arc<Host>, space: &Arc<SpaceHandle>) -> Self {
        Self { host: host.clone(), space: space.clone() }
    }

    /// Runs blocking reads on a thread for the disk.
    pub async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Self) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let stored = self.clone();
        self.host.disk_readers.run(&self.host, move || read(&stored)).await
    }

    /// The `seq` of a user's last notification. This reads only memory, and does not block.
    pub fn last_seq(&self, user: UserKey) -> u64 {
        self.host.store.last_seq(self.space.key, user)
    }

    /// The notifications past `after` that have not expired.
    pub async fn inbox(&self, user: UserKey, after: u64, limit: usize) -> Result<InboxPage, Refusal> {
        self.host.read_inbox(self.inbox_query(user, after, limit)).await
    }

    pub fn notifications(&self, user: UserKey, after: u64, limit: usize) -> Result<Vec<Notification>, Refusal> {
        Ok(self.host.store.inbox(&self.inbox_query(user, after, limit)).map_err(unreadable)?.notifications)
    }

    fn inbox_query(&self, user: UserKey, after: u64, limit: usize) -> InboxQuery {
        InboxQuery { space: self.space.key, user, after, limit, horizon: inbox_horizon(&self.space.catalog()) }
    }

    /// Loads the comments that the notifications refer to. Truncates the list if their text would exceed the limit.
    pub async fn comments_in(&self, notifications: &mut Vec<Notification>) -> Result<Comments, Refusal> {
        let comment_in = |(index, notification): (usize, &Notification)| match *notification.body {
            Body::Comment { publication, comment, .. } => Some((index, publication, comment)),
            _ => None,
        };
        let wanted = Vec::from_iter(notifications.iter().enumerate().filter_map(comment_in));
        if wanted.is_empty() {
            return Ok(Comments::default());
        }
        let space = self.space.key;
        let load = self.host.read_disk(move |store| {
            let (mut comments, mut bytes) = (Comments::default(), 0);
            for (index, publication, key) in wanted {
                if bytes >= MAX_COMMENT_BYTES {
                    return Ok((comments, index));
                }
                for comment in store.comments(space, publication, key..=key, 1)? {
                    bytes += comment.text.len();
                    comments.insert(key, comment);
                }
            }
            Ok((comments, usize::MAX))
        });
        let (comments, end) = load.await?;
        notifications.truncate(end);
        Ok(comments)
    }

    /// A publication's comments, from `first` on.
    pub fn comments(
        &self,
        publication: PublicationKey,
        first: CommentKey,
    ) -> impl Iterator<Item = Result<Arc<CommentRow>, Refusal>> + use<> {
        let space = self.space.key;
        self.paged(move |store, last: Option<&Arc<CommentRow>>| {
            let next = last.map_or(first, |last| CommentKey(last.key.0 + 1));
            store.comments(space, publication, next..=CommentKey(u64::MAX), COMMENTS_PER_READ)
        })
    }

    pub fn audit_log(&self, from: Time) -> impl Iterator<Item = Result<Arc<AuditRow>, Refusal>> + use<> {
        let (catalog, retention_s, space) = (self.space.catalog(), self.host.config.audit_retention_s, self.space.key);
        let from = from.max(catalog.space.timeline.horizon(catalog.expiry_time(clock::now()), retention_s));
        self.paged(move |store, last: Option<&Arc<AuditRow>>| {
            store.audit(space, last.map_or(from, |last| Time(last.order.0 + 1)), AUDIT_ENTRIES_PER_READ)
        })
    }

    /// The visit totals of the periods that start at `from` or later, in order of their start.
    pub fn totals(&self, from: Time) -> impl Iterator<Item = Result<Arc<TotalsRow>, Refusal>> + use<> {
        let space = self.space.key;
        self.paged(move |store, last: Option<&Arc<TotalsRow>>| {
            let first = last.map_or((from, Key(0)), |last| (last.period.start, Key(last.key.0 + 1)));
            store.totals(space, first, TOTALS_PER_READ)
        })
    }

    /// A channel's sends that were given up, past the `seq` in `after`.
    pub fn failures(&self, channel: ChannelKey, after: u64, limit: usize) -> Result<Vec<Arc<FailureRow>>, Refusal> {
        self.host.store.failures(self.space.key, channel, after, limit).map_err(unreadable)
    }

    /// What each of these users got of a publication, going by the receipts that pass the test.
    pub fn deliveries(
        &self,
        publication: PublicationKey,
        users: RangeInclusive<UserKey>,
        counts: impl Fn(&Receipt) -> bool,
    ) -> Result<Vec<UserDelivery>, Refusal> {
        self.host.store.deliveries(self.space.key, publication, users, counts).map_err(unreadable)
    }

    /// A publication's deliveries to some users, by user and then by revision, each with the time when it was read.
    pub fn timed_deliveries(
        &self,
        publication: PublicationKey,
        users: RangeInclusive<UserKey>,
    ) -> impl Iterator<Item = Result<(UserDelivery, Option<Time>), Refusal>> + use<> {
        let (stored, space, end) = (self.clone(), self.space.key, users.end().0);
        let (mut next, mut width) = (Some(users.start().0), FIRST_KEYS_PER_READ);
        // Users' keys may lie far apart, so each range of keys is wider until it holds enough.
        let ranges = std::iter::from_fn(move || {
            let first = next.filter(|first| *first <= end)?;
            let last = first.saturating_add(width).min(end);
            let found = stored.deliveries(publication, UserKey(first)..=UserKey(last), |_| true);
            next = last.checked_add(1).filter(|_| found.is_ok());
            width = width.saturating_mul(match found.as_ref().map_or(0, Vec::len) {
                0 => 16,
                1..DELIVERIES_PER_READ => 2,
                _ => 1,
            });
            Some(found.map_or_else(|refusal| vec![Err(refusal)], |found| found.into_iter().map(Ok).collect()))
        });
        let host = self.host.clone();
        ranges.flatten().map(move |delivery| {
            let delivery = delivery?;
            let read = || host.store.read_time(space, delivery.receipt.user, delivery.receipt.seq).map_err(unreadable);
            let read_at = (delivery.is_read && delivery.receipt.evidence.is_some()).then(read).transpose()?.flatten();
            Ok((delivery, read_at))
        })
    }

    /// Reads a list a few rows at a time. `read` is given the last row so far, and gives the next ones.
    pub fn paged<T: Clone, F>(&self, read: F) -> impl Iterator<Item = Result<T, Refusal>> + use<T, F>
    where
        F: Fn(&Store, Option<&T>) -> Result<Vec<T>, StoreError>,
    {
        let (host, mut last, mut has_failed) = (self.host.clone(), None, false);
        let next_page = move || match (!has_failed).then(|| read(&host.store, last.as_ref()))? {
            Ok(rows) => {
                last = Some(rows.last()?.clone());
                Some(Vec::from_iter(rows.into_iter().map(Ok)))
            }
            Err(error) => {
                has_failed = true;
                Some(vec![Err(unreadable(error))])
            }
        };
        std::iter::from_fn(next_page).flatten()
    }
}

impl Host {
    /// Reads a page of an inbox. Recent notifications are in memory, and are read on the calling thread.
    pub async fn read_inbox(self: &Arc<Self>, query: InboxQuery) -> Result<InboxPage, Refusal> {
        match self.store.inbox_from_memory(&query) {
            Some(page) => Ok(page),
            None => self.read_disk(move |store| store.inbox(&query)).await,
        }
    }
}
