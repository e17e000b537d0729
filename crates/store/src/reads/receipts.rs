//! Reading delivery receipts.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use waypost_model::{ChannelKey, PublicationKey, Receipt, SendOutcome, SpaceKey, UserKey};

use crate::{
    Store, StoreError,
    encoding::layout::{self, ReceiptGroup, Table},
};

const EVERYONE: RangeInclusive<UserKey> = UserKey(0)..=UserKey(u64::MAX);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeliveryCounts {
    pub notified: usize,
    pub read: usize,
    /// The best outcome of each channel.
    pub outcomes: Vec<(UserKey, SendOutcome)>,
}

impl Store {
    /// How many users have a receipt that `counts`, and how many of them have read up to it.
    pub fn delivery_counts(
        &self,
        space: SpaceKey,
        publication: PublicationKey,
        counts: impl Fn(&Receipt) -> bool,
    ) -> Result<DeliveryCounts, StoreError> {
        let mut outcomes: HashMap<ChannelKey, (UserKey, SendOutcome)> = HashMap::default();
        let first_seqs = self.first_receipts(space, publication, EVERYONE, |receipt| {
            let counts = counts(receipt);
            if let Some(outcome) = receipt.outcome.filter(|_| counts) {
                let (_, best) = outcomes.entry(outcome.channel).or_insert((receipt.user, outcome));
                *best = std::cmp::min_by_key(*best, outcome, |outcome| outcome.result);
            }
            counts && receipt.outcome.is_none()
        })?;
        let memtables = self.memtables(space);
        let memtables = memtables.read();
        let read =
            first_seqs.iter().filter(|(user, seq)| memtables.marks.get(*user).is_some_and(|marks| marks.read >= **seq));
        Ok(DeliveryCounts {
            notified: first_seqs.len(),
            read: read.count(),
            outcomes: outcomes.into_values().collect(),
        })
    }

    /// Everyone who has a receipt, even if they have since been deleted.
    pub fn recipients(&self, space: SpaceKey, publication: PublicationKey) -> Result<Vec<UserKey>, StoreError> {
        Ok(self.first_receipts(space, publication, EVERYONE, |_| true)?.into_keys().collect())
    }

    pub fn has_receipt(&self, space: SpaceKey, publication: PublicationKey, user: UserKey) -> Result<bool, StoreError> {
        Ok(!self.first_receipts(space, publication, user..=user, |_| true)?.is_empty())
    }

    /// The lowest `seq` among each user's receipts that count.
    fn first_receipts(
        &self,
        space: SpaceKey,
        publication: PublicationKey,
        users: RangeInclusive<UserKey>,
        mut counts: impl FnMut(&Receipt) -> bool,
    ) -> Result<HashMap<UserKey, u64>, StoreError> {
        let mut first_seqs: HashMap<UserKey, u64> = HashMap::default();
        let mut note = |receipt: &Receipt| {
            if users.contains(&receipt.user) && counts(receipt) {
                let first = first_seqs.entry(receipt.user).or_insert(receipt.seq);
                *first = receipt.seq.min(*first);
            }
        };
        let memtables = self.memtables(space);
        memtables.read().oldest_first().flat_map(|memtable| memtable.receipts.of(publication)).for_each(&mut note);

        let stored = self.tables.snapshot();
        let links = stored.prefix(Table::Threads, &layout::link_key(space, publication, &[]));
        let bundles = links.map(|link| layout::linked_bundle(link?.key()));
        for group in bundles.chain([Ok(ReceiptGroup::Single(publication))]) {
            let group = group?;
            let [first, last] =
                [users.start(), users.end()].map(|user| group.page_key(space, layout::user_page(*user)));
            for entry in stored.range(Table::Threads, first..=last) {
                entry?.page()?.iter().for_each(&mut note);
            }
        }
        Ok(first_seqs)
    }
}
