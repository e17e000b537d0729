//! Reading a publication's comments.
//!
//! Memory is read before the disk, so one that a checkpoint moves in between is seen twice and never missed.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use waypost_model::{CommentKey, CommentRow, PublicationKey, Row, RowKey, SpaceKey};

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
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let (first, last) = (RowKey::Comment(publication, *keys.start()), RowKey::Comment(publication, *keys.end()));
        let mut rows = self.recent_comments(space, first..=last, limit);
        for entry in
            self.database.threads.range(layout::page_key(space, first)..=layout::page_key(space, last)).take(limit)
        {
            let (key, page) = entry.into_inner()?;
            rows.extend(codec::decode_page::<Row>(&key, &page)?);
        }
        let comments =
            rows.into_iter().filter_map(|row| if let Row::Comment(row) = row { Some((row.key, row)) } else { None });
        Ok(comments.collect::<BTreeMap<_, _>>().into_values().take(limit).collect())
    }

    fn recent_comments(&self, space: SpaceKey, keys: RangeInclusive<RowKey>, limit: usize) -> Vec<Row> {
        let recent = self.recent(space);
        let recent = recent.read();
        recent
            .folds()
            .flat_map(|fold| fold.filed.range(keys.clone()))
            .take(limit)
            .filter_map(|(_, row)| row.clone())
            .collect()
    }
}
