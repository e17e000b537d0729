//! Reading the rows that never change: comments, and the audit log.
//!
//! Memory is read before the disk, so one that a checkpoint moves in between is seen twice and never missed.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use waypost_model::{AuditRow, CommentKey, CommentRow, PublicationKey, Row, RowKey, SpaceKey, Time};

use crate::{Store, StoreError, codec, layout};

impl Store {
    /// The oldest `limit` comments in a range.
    pub fn comments(
        &self,
        space: SpaceKey,
        publication: PublicationKey,
        keys: RangeInclusive<CommentKey>,
        limit: usize,
    ) -> Result<Vec<Arc<CommentRow>>, StoreError> {
        let [first, last] = [keys.start(), keys.end()].map(|key| RowKey::Comment(publication, *key));
        let rows = self.filed(space, first..=last, limit)?;
        Ok(rows.filter_map(|row| if let Row::Comment(row) = row { Some(row) } else { None }).collect())
    }

    /// The oldest `limit` entries from that order on.
    pub fn audit(&self, space: SpaceKey, from: Time, limit: usize) -> Result<Vec<Arc<AuditRow>>, StoreError> {
        let rows = self.filed(space, RowKey::Audit(from)..=RowKey::Audit(Time::MAX), limit)?;
        Ok(rows.filter_map(|row| if let Row::Audit(row) = row { Some(row) } else { None }).collect())
    }

    /// The first `limit` rows in a range of those that are filed.
    pub(crate) fn filed(
        &self,
        space: SpaceKey,
        keys: RangeInclusive<RowKey>,
        limit: usize,
    ) -> Result<impl Iterator<Item = Row> + use<>, StoreError> {
        let mut rows = BTreeMap::new();
        if !keys.is_empty() {
            // `None` is a deletion, which hides the row in an older fold or on the disk.
            let recent = self.recent(space);
            let recent = recent.read();
            for fold in Vec::from_iter(recent.folds()).into_iter().rev() {
                let mut taken = 0;
                for (key, row) in fold.filed.range(keys.clone()) {
                    if taken >= limit {
                        break;
                    }
                    taken += usize::from(rows.entry(*key).or_insert_with(|| row.clone()).is_some());
                }
            }
            drop(recent);
            let [first, last] = [keys.start(), keys.end()].map(|key| layout::page_key(space, *key));
            let mut taken = 0;
            for entry in self.database.threads.range(first..=last) {
                if taken >= limit {
                    break;
                }
                let (key, page) = entry.into_inner()?;
                for row in codec::decode_page::<Row>(&key, &page)? {
                    taken += usize::from(rows.entry(row.key()).or_insert(Some(row)).is_some());
                }
            }
        }
        Ok(rows.into_values().flatten().take(limit))
    }
}
