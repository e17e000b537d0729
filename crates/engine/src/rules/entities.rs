//! Entities: what is known of an attribute's value.

use std::sync::Arc;

use waypost_model::{Attrs, EntityRow, Id, Refusal, Row, RowKey};

use crate::{Reply, Space, Viewer};

impl Space {
    pub(crate) fn put_entity(
        &mut self,
        viewer: Viewer<'_>,
        attribute: Id,
        value: Id,
        attrs: Attrs,
    ) -> Result<Reply, Refusal> {
        viewer.require_staff("write an entity")?;
        let (key, created) = match self.catalog.entity(&attribute, &value) {
            Some(old) if old.attrs == attrs => return Ok(Reply::Entity { row: old.clone(), created: false }),
            Some(old) => (old.key, false),
            None => (self.journal.new_key(), true),
        };
        let row = Arc::new(EntityRow { key, attribute, value, attrs });
        self.journal.put(Row::Entity(row.clone()));
        self.catalog.put_entity(row.clone());
        Ok(Reply::Entity { row, created })
    }

    pub(crate) fn delete_entity(&mut self, viewer: Viewer<'_>, attribute: &Id, value: &Id) -> Result<Reply, Refusal> {
        viewer.require_staff("delete an entity")?;
        let row = self.catalog.entity(attribute, value).cloned().ok_or_else(|| Refusal::not_found("entity", value))?;
        self.catalog.remove_entity(&row);
        self.journal.delete(RowKey::Entity(row.key));
        Ok(Reply::Done)
    }
}
