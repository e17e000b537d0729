//! Reading delivery receipts.

use std::ops::RangeInclusive;

use waypost_model::{PublicationKey, Receipt, SpaceKey, UserDelivery, UserKey};

use crate::{
    Store, StoreError,
    encoding::layout::{self, ReceiptGroup, Table},
};

impl Store {
    /// What each of these users got of a publication, by user and then by revision, going by the receipts that `count`.
    /// A user may have been deleted since.
    pub fn deliveries(
        &self,
        space: SpaceKey,
        publication: PublicationKey,
        users: RangeInclusive<UserKey>,
        counts: impl Fn(&Receipt) -> bool,
    ) -> Result<Vec<UserDelivery>, StoreError> {
        let is_wanted = |receipt: &Receipt| users.contains(&receipt.user) && counts(receipt);
        let memtables = self.memtables(space);
        let mut receipts = Vec::new();
        for memtable in memtables.read().oldest_first() {
            receipts.extend(memtable.receipts.of(publication).filter(|receipt| is_wanted(receipt)).cloned());
        }
        let stored = self.tables.snapshot();
        let links = stored.prefix(Table::Threads, &layout::link_key(space, publication, &[]));
        let bundles = links.map(|link| layout::linked_bundle(link?.key()));
        for group in bundles.chain([Ok(ReceiptGroup::Single(publication))]) {
            let group = group?;
            let [first, last] =
                [users.start(), users.end()].map(|user| group.page_key(space, layout::user_page(*user)));
            for entry in stored.range(Table::Threads, first..=last) {
                receipts.extend(entry?.page()?.into_iter().filter(is_wanted));
            }
        }
        let mut deliveries = UserDelivery::all_of(receipts);
        // Commits wait for the lock, so it is taken for a few at a time.
        for part in deliveries.chunks_mut(4096) {
            let marks = &memtables.read().marks;
            for UserDelivery { receipt, is_read, .. } in part {
                *is_read = marks.get(&receipt.user).is_some_and(|marks| marks.read >= receipt.seq);
            }
        }
        Ok(deliveries)
    }
}
