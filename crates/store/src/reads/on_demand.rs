//! Reading the rows that no space loads: comments, the audit log, visit totals, failed sends and embeddings.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use waypost_model::{
    AuditRow, ChannelKey, CommentKey, CommentRow, FailureRow, Key, PublicationKey, Row, RowKey, SpaceKey, Time,
    TotalsRow, UserKey, VectorRow,
};

use crate::{
    Store, StoreError,
    encoding::layout::{self, Table},
};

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
        let rows = self.on_demand_rows(space, first..=last, limit)?;
        Ok(rows.filter_map(|row| if let Row::Comment(row) = row { Some(row) } else { None }).collect())
    }

    /// The oldest `limit` entries of the audit log, from that `order` on.
    pub fn audit(&self, space: SpaceKey, from: Time, limit: usize) -> Result<Vec<Arc<AuditRow>>, StoreError> {
        let rows = self.on_demand_rows(space, RowKey::Audit(from)..=RowKey::Audit(Time::MAX), limit)?;
        Ok(rows.filter_map(|row| if let Row::Audit(row) = row { Some(row) } else { None }).collect())
    }

    /// The first `limit` rows of visit totals, from this start of a period and this key on.
    pub fn totals(
        &self,
        space: SpaceKey,
        (start, key): (Time, Key),
        limit: usize,
    ) -> Result<Vec<Arc<TotalsRow>>, StoreError> {
        let rows = self.on_demand_rows(space, RowKey::Totals(start, key)..=RowKey::Totals(Time::MAX, Key(0)), limit)?;
        Ok(rows.filter_map(|row| if let Row::Totals(row) = row { Some(row) } else { None }).collect())
    }

    /// The first `limit` sends after a `seq` that a channel gave up.
    pub fn failures(
        &self,
        space: SpaceKey,
        channel: ChannelKey,
        after: u64,
        limit: usize,
    ) -> Result<Vec<Arc<FailureRow>>, StoreError> {
        let [first, last] = [after.saturating_add(1), u64::MAX].map(|seq| RowKey::Failure(channel, seq));
        let rows = self.on_demand_rows(space, first..=last, limit)?;
        Ok(rows.filter_map(|row| if let Row::Failure(row) = row { Some(row) } else { None }).collect())
    }

    /// When a user's read mark passed a notification of a standing publication.
    pub fn read_time(&self, space: SpaceKey, user: UserKey, seq: u64) -> Result<Option<Time>, StoreError> {
        let mut rows = self.on_demand_rows(space, RowKey::ReadTime(user, seq)..=RowKey::ReadTime(user, u64::MAX), 1)?;
        Ok(if let Some(Row::ReadTime(row)) = rows.next() { Some(row.at) } else { None })
    }

    /// A publication's embedding.
    pub fn vector(&self, space: SpaceKey, publication: PublicationKey) -> Result<Option<Arc<VectorRow>>, StoreError> {
        let key = RowKey::Vector(publication);
        let in_memory = self.memtables(space).read().row(key).map(Option::<&Row>::cloned);
        let row = match in_memory {
            Some(row) => row,
            None => self.tables.snapshot().page(Table::Threads, &layout::page_key(space, key))?.pop(),
        };
        Ok(if let Some(Row::Vector(row)) = row { Some(row) } else { None })
    }

    /// The first `limit` rows in a range.
    fn on_demand_rows(
        &self,
        space: SpaceKey,
        keys: RangeInclusive<RowKey>,
        limit: usize,
    ) -> Result<impl Iterator<Item = Row> + use<>, StoreError> {
        // `None` is a deletion, which hides the row in an older memtable or in the tables.
        let mut rows = BTreeMap::new();
        if !keys.is_empty() {
            for memtable in self.memtables(space).read().oldest_first().rev() {
                let mut taken = 0;
                for (key, row) in memtable.on_demand.range(keys.clone()) {
                    if taken >= limit {
                        break;
                    }
                    taken += usize::from(rows.entry(*key).or_insert_with(|| row.clone()).is_some());
                }
            }
            let [first, last] = [keys.start(), keys.end()].map(|key| layout::page_key(space, *key));
            let (stored, mut taken) = (self.tables.snapshot(), 0);
            for entry in stored.range(Table::Threads, first..=last) {
                if taken >= limit {
                    break;
                }
                for row in entry?.page::<Row>()? {
                    taken += usize::from(rows.entry(row.key()).or_insert(Some(row)).is_some());
                }
            }
        }
        Ok(rows.into_values().flatten().take(limit))
    }
}
