//! Reading a publication's embedding. It lies beside the comments, and is swept with them.

use std::sync::Arc;

use waypost_model::{PublicationKey, Row, RowKey, SpaceKey, VectorRow};

use crate::{Store, StoreError, codec, layout};

impl Store {
    pub fn vector(&self, space: SpaceKey, publication: PublicationKey) -> Result<Option<Arc<VectorRow>>, StoreError> {
        let row_key = RowKey::Vector(publication);
        let mut row = self.recent(space).read().folds().filter_map(|fold| fold.filed.get(&row_key)?.clone()).last();
        let key = layout::page_key(space, row_key);
        if row.is_none()
            && let Some(page) = self.database.threads.get(&key)?
        {
            row = codec::decode_page(&key, &page)?.pop();
        }
        Ok(if let Some(Row::Vector(row)) = row { Some(row) } else { None })
    }
}
