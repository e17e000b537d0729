//! Entities: what is known about one value of an attribute.

use std::sync::Arc;

use waypost_model::{Attrs, EntityRow, Id, Refusal, Row};

use crate::{catalog::Viewer, command::Saved, rules::Rules, transaction::Transaction};

pub fn put(
    rules: &mut Rules,
    tx: &mut Transaction,
    viewer: Viewer<'_>,
    (attribute, value): (Id, Id),
    attrs: Attrs,
) -> Result<Saved<EntityRow>, Refusal> {
    viewer.require_staff("write an entity")?;
    let (key, created) = match rules.catalog().entity(&attribute, &value) {
        Some(old) if old.attrs == attrs => return Ok(Saved { row: old.clone(), created: false }),
        Some(old) => (old.key, false),
        None => (tx.new_key(), true),
    };
    let row = Arc::new(EntityRow { key, attribute, value, attrs });
    rules.store(tx, Row::Entity(row.clone()));
    Ok(Saved { row, created })
}

pub fn delete(
    rules: &mut Rules,
    tx: &mut Transaction,
    viewer: Viewer<'_>,
    attribute: &Id,
    value: &Id,
) -> Result<(), Refusal> {
    viewer.require_staff("delete an entity")?;
    let row = rules.catalog().entity(attribute, value).cloned().ok_or_else(|| Refusal::not_found("entity", value))?;
    rules.delete(tx, Row::Entity(row));
    Ok(())
}
