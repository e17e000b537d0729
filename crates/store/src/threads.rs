//! Reading what hangs off a publication: its comments and its receipts.
//!
//! Memory is read before the disk, so a row that a checkpoint moves in between is seen twice and never missed.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use foldhash::HashMap;
use waypost_model::{CommentKey, CommentRow, PublicationKey, ReceiptRow, Row, RowKey, SpaceKey, UserKey};

use crate::{Store, StoreError, codec, layout};

const EVERYONE: RangeInclusive<UserKey> = UserKey(0)..=UserKey(u64::MAX);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeliveryCounts {
    pub notified: usize,
    pub read: usize,
}

impl Store {
    /// The oldest `limit` comments in a range.
    pub fn comments(
        &self,
        space: SpaceKey,
        publication: PublicationKey,
        keys: RangeInclusive<CommentKey>,
        limit: usize,
    ) -> Result<Vec<Arc<CommentRow>>, StoreError> {
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let (first, last) = (RowKey::Comment(publication, *keys.start()), RowKey::Comment(publication, *keys.end()));
        let mut rows = self.recent_thread(space, first..=last, limit);
        for entry in
            self.database.threads.range(layout::page_key(space, first)..=layout::page_key(space, last)).take(limit)
        {
            let (key, page) = entry.into_inner()?;
            rows.extend(codec::decode_page(&key, &page)?);
        }
        let comments =
            rows.into_iter().filter_map(|row| if let Row::Comment(row) = row { Some((row.key, row)) } else { None });
        Ok(comments.collect::<BTreeMap<_, _>>().into_values().take(limit).collect())
    }

    /// How many users have a receipt that `counts`, and how many of them have read up to it.
    pub fn delivery_counts(
        &self,
        space: SpaceKey,
        publication: PublicationKey,
        counts: impl Fn(&ReceiptRow) -> bool,
    ) -> Result<DeliveryCounts, StoreError> {
        let first_seqs = self.first_receipts(space, publication, EVERYONE, counts)?;
        let recent = self.recent(space);
        let recent = recent.read();
        let read =
            first_seqs.iter().filter(|(user, seq)| recent.marks.get(*user).is_some_and(|marks| marks.read >= **seq));
        Ok(DeliveryCounts { notified: first_seqs.len(), read: read.count() })
    }

    /// Everyone who has a receipt, even if they have since been deleted.
    pub fn recipients(&self, space: SpaceKey, publication: PublicationKey) -> Result<Vec<UserKey>, StoreError> {
        Ok(self.first_receipts(space, publication, EVERYONE, |_| true)?.into_keys().collect())
    }

    pub fn has_receipt(&self, space: SpaceKey, publication: PublicationKey, user: UserKey) -> Result<bool, StoreError> {
        Ok(self.first_receipts(space, publication, user..=user, |_| true)?.contains_key(&user))
    }

    /// The lowest `seq` among each user's receipts that count. A page may bring in users just outside the range.
    fn first_receipts(
        &self,
        space: SpaceKey,
        publication: PublicationKey,
        users: RangeInclusive<UserKey>,
        counts: impl Fn(&ReceiptRow) -> bool,
    ) -> Result<HashMap<UserKey, u64>, StoreError> {
        let mut first_seqs: HashMap<UserKey, u64> = HashMap::default();
        let mut note = |rows: Vec<Row>| {
            for row in rows {
                if let Row::Receipt(receipt) = row
                    && counts(&receipt)
                {
                    let first = first_seqs.entry(receipt.user).or_insert(receipt.seq);
                    *first = receipt.seq.min(*first);
                }
            }
        };
        let (first, last) =
            (RowKey::Receipt(publication, *users.start(), 0), RowKey::Receipt(publication, *users.end(), u64::MAX));
        note(self.recent_thread(space, first..=last, usize::MAX));
        for entry in self.database.threads.range(layout::page_key(space, first)..=layout::page_key(space, last)) {
            let (key, page) = entry.into_inner()?;
            note(codec::decode_page(&key, &page)?);
        }
        Ok(first_seqs)
    }

    fn recent_thread(&self, space: SpaceKey, keys: RangeInclusive<RowKey>, limit: usize) -> Vec<Row> {
        let recent = self.recent(space);
        let recent = recent.read();
        recent
            .folds()
            .flat_map(|fold| fold.threads.range(keys.clone()))
            .take(limit)
            .map(|(_, row)| row.clone())
            .collect()
    }
}
