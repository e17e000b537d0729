//! `repeat`: whether a user may get a publication again, and how soon.

use foldhash::HashMap;
use waypost_model::{PublicationKey, Repeat, RepeatRow, Row, RowKey, SubscriptionRow, Time, Timeline, UserKey};

use crate::{
    catalog::{Catalog, Publication},
    rules::Rules,
    support::Relation,
    transaction::Transaction,
};

/// One delivery of a member's publication is remembered for each so many bytes of the members' memory quota.
const QUOTA_BYTES_PER_REPEAT: u64 = 256;

/// The subscription's `repeat` and the publication's. Both must allow a delivery.
pub fn repeat_rules(subscription: &SubscriptionRow, publication: &Publication) -> impl Iterator<Item = Repeat> {
    subscription.record.repeat.into_iter().chain(publication.record.repeat)
}

/// When each user last got each publication that is under a `repeat`.
#[derive(Debug, Default)]
pub struct Repeats {
    by_user: HashMap<UserKey, HashMap<PublicationKey, LastSent>>,
    /// The reverse of `by_user`, for when a publication is deleted.
    recipients: Relation<PublicationKey, UserKey>,
    /// How many entries are about members' publications.
    of_members: u64,
}

#[derive(Clone, Copy, Debug)]
struct LastSent {
    stamp: Time,
    is_members: bool,
}

impl Repeats {
    fn last_sent(&self, user: UserKey, publication: PublicationKey) -> Option<Time> {
        Some(self.by_user.get(&user)?.get(&publication)?.stamp)
    }

    pub(super) fn allows(&self, timeline: &Timeline, now: Time, row: &SubscriptionRow, item: &Publication) -> bool {
        self.last_sent(row.user, item.key).is_none_or(|last| {
            repeat_rules(row, item).all(|repeat| match repeat {
                Repeat::Once => false,
                Repeat::AfterSeconds(after_s) => now >= timeline.time_of(last).plus_seconds(after_s),
            })
        })
    }

    /// Nothing else bounds members' publications times their readers. So past the quota a delivery of one is not
    /// remembered, and may come again.
    pub(super) fn note_sent(&mut self, rules: &Rules, tx: &mut Transaction, user: UserKey, key: PublicationKey) {
        let is_full = self.of_members >= rules.quotas().members_memory_bytes / QUOTA_BYTES_PER_REPEAT;
        if !(is_full && rules.catalog().is_by_member(key)) || self.last_sent(user, key).is_some() {
            let row = RepeatRow { publication: key, user, stamp: rules.timeline().stamp(tx.now()) };
            self.insert(rules.catalog(), row);
            tx.put(Row::Repeat(row));
        }
    }

    pub fn insert(&mut self, catalog: &Catalog, RepeatRow { publication, user, stamp }: RepeatRow) {
        let entry = self.by_user.entry(user).or_default().entry(publication);
        entry.and_modify(|last| last.stamp = stamp).or_insert_with(|| {
            let is_members = catalog.is_by_member(publication);
            self.of_members += u64::from(is_members);
            self.recipients.add(publication, user);
            LastSent { stamp, is_members }
        });
    }

    pub fn remove_publication(&mut self, tx: &mut Transaction, publication: PublicationKey) {
        for user in self.recipients.take(&publication) {
            let sent = self.by_user.get_mut(&user).and_then(|sent| sent.remove(&publication));
            self.of_members -= u64::from(sent.expect("`recipients` mirrors `by_user`").is_members);
            tx.delete(RowKey::Repeat(publication, user));
        }
    }

    pub(super) fn remove_user(&mut self, tx: &mut Transaction, user: UserKey) {
        for (publication, sent) in self.by_user.remove(&user).unwrap_or_default() {
            self.of_members -= u64::from(sent.is_members);
            self.recipients.remove(&publication, user);
            tx.delete(RowKey::Repeat(publication, user));
        }
    }
}
