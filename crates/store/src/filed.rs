//! Reading the rows that are only ever added: comments, and the audit log.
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

    /// The oldest `limit` entries from that order on, of those that have not expired.
    pub fn audit(
        &self,
        space: SpaceKey,
        from: Time,
        now: Time,
        limit: usize,
    ) -> Result<Vec<Arc<AuditRow>>, StoreError> {
        let rows =
            self.filed(space, RowKey::Audit(from.max(self.audit_horizon(now)))..=RowKey::Audit(Time::MAX), limit)?;
        Ok(rows.filter_map(|row| if let Row::Audit(row) = row { Some(row) } else { None }).collect())
    }

    pub(crate) fn audit_horizon(&self, now: Time) -> Time {
        now.plus_seconds(-self.options.audit_retention_s)
    }

    fn filed(
        &self,
        space: SpaceKey,
        keys: RangeInclusive<RowKey>,
        limit: usize,
    ) -> Result<impl Iterator<Item = Row> + use<>, StoreError> {
        let mut rows = BTreeMap::new();
        if !keys.is_empty() {
            let recent = self.recent(space);
            let kept = |(key, row): (&RowKey, &Option<Row>)| Some((*key, row.clone()?));
            rows.extend(
                recent.read().folds().flat_map(|fold| fold.filed.range(keys.clone())).take(limit).filter_map(kept),
            );
            let [first, last] = [keys.start(), keys.end()].map(|key| layout::page_key(space, *key));
            for entry in self.database.threads.range(first..=last).take(limit) {
                let (key, page) = entry.into_inner()?;
                rows.extend(codec::decode_page::<Row>(&key, &page)?.into_iter().map(|row| (row.key(), row)));
            }
        }
        Ok(rows.into_values().take(limit))
    }
}
