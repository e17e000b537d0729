//! Reading the sends that were given up.

use std::sync::Arc;

use waypost_model::{ChannelKey, FailureRow, Row, RowKey, SpaceKey};

use crate::{Store, StoreError};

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
        let failure = |row| if let Row::Failure(row) = row { Some(row) } else { None };
        Ok(self.filed(space, first..=last, limit)?.filter_map(failure).collect())
    }
}
