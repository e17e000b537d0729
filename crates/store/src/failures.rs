//! Reading the sends that were given up.
//!
//! Memory is read before the disk, so one that a checkpoint moves in between is seen twice and never missed.

use std::{collections::BTreeMap, sync::Arc};

use waypost_model::{ChannelKey, FailureRow, Row, RowKey, SpaceKey};

use crate::{Store, StoreError, codec, layout};

impl Store {
    /// The first `limit` of a channel's that are past a `seq`.
    pub fn failures(
        &self,
        space: SpaceKey,
        channel: ChannelKey,
        after: u64,
        limit: usize,
    ) -> Result<Vec<Arc<FailureRow>>, StoreError> {
        let [first, last] = [after.saturating_add(1), u64::MAX].map(|seq| RowKey::Failure(channel, seq));
        let mut found: BTreeMap<RowKey, Option<Row>> = BTreeMap::new();
        for fold in self.recent(space).read().folds() {
            found.extend(fold.filed.range(first..=last).map(|(key, row)| (*key, row.clone())));
        }
        let mut taken = 0;
        for entry in self.database.threads.range(layout::page_key(space, first)..=layout::page_key(space, last)) {
            let (key, page) = entry.into_inner()?;
            for row in codec::decode_page::<Row>(&key, &page)? {
                taken += usize::from(found.entry(row.key()).or_insert(Some(row)).is_some());
            }
            if taken >= limit {
                break;
            }
        }
        let failure = |row| if let Some(Row::Failure(row)) = row { Some(row) } else { None };
        Ok(found.into_values().filter_map(failure).take(limit).collect())
    }
}
