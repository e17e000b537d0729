//! The settings of the visitor's app.

use std::sync::Arc;

use waypost_model::{AppRecord, Refusal, Row};

use super::attachments;
use crate::{catalog::Viewer, rules::Rules, transaction::Transaction};

pub fn put(
    rules: &mut Rules,
    tx: &mut Transaction,
    viewer: Viewer<'_>,
    record: AppRecord,
) -> Result<Arc<AppRecord>, Refusal> {
    viewer.require_staff("change the app")?;
    let (old, record) = (rules.catalog().app.clone(), Arc::new(record));
    // The logo becomes public, so it can't be someone else's file.
    if let Some(id) = record.logo.as_ref().filter(|_| record.logo != old.logo)
        && !rules
            .catalog()
            .attachments
            .named(id)
            .is_some_and(|file| file.owner == viewer.key() && file.record.image.is_some())
    {
        return Err(Refusal::invalid("/logo", format!("there is no image `{id}` that the caller uploaded")));
    }
    if record != old {
        rules.store(tx, Row::App(record.clone()));
        attachments::release(rules, tx, old.logo.iter());
    }
    Ok(record)
}
