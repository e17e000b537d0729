//! Attachments' rows. An attachment that no publication lists lapses, and the server then removes its file.

use std::sync::Arc;

use foldhash::HashSet;
use waypost_model::{AttachmentRecord, AttachmentRow, Id, Key, PublicationRecord, ROW_BYTES, Refusal, Row, UserKey};

use crate::{
    catalog::{Catalog, LEAST_CHARGE_BYTES, Publication, Viewer},
    rules::Rules,
    support::Relation,
    transaction::Transaction,
};

/// Each user's attachments, so that erasing a user is no scan.
#[derive(Debug, Default)]
pub struct Attachments {
    by_uploader: Relation<UserKey, Key>,
}

impl Attachments {
    pub fn add(
        &mut self,
        rules: &mut Rules,
        tx: &mut Transaction,
        viewer: Viewer<'_>,
        id: Id,
        record: AttachmentRecord,
    ) -> Result<Arc<AttachmentRow>, Refusal> {
        rules.quotas().check_room_for_upload(viewer, record.file.bytes)?;
        rules.check_room_on_disk(viewer, record.file.bytes.max(LEAST_CHARGE_BYTES))?;
        rules.check_room(viewer, None, ROW_BYTES)?;
        let released_at = rules.timeline().stamp(tx.now());
        let row = Arc::new(AttachmentRow { key: tx.new_key(), id, owner: viewer.key(), record, released_at });
        self.index(&row);
        rules.store(tx, Row::Attachment(row.clone()));
        Ok(row)
    }

    pub fn index(&mut self, row: &AttachmentRow) {
        if let Some(owner) = row.owner {
            self.by_uploader.add(owner, row.key);
        }
    }

    pub fn delete(
        &mut self,
        rules: &mut Rules,
        tx: &mut Transaction,
        viewer: Viewer<'_>,
        id: &Id,
    ) -> Result<(), Refusal> {
        let attachment = rules.catalog().find_attachment(viewer, id, tx.now())?;
        if viewer.key() != attachment.owner {
            viewer.require_staff("delete another's attachment")?;
        }
        self.remove(rules, tx, attachment.key);
        Ok(())
    }

    pub(super) fn remove(&mut self, rules: &mut Rules, tx: &mut Transaction, key: Key) {
        let row = rules.catalog().attachments[key].row.clone();
        if let Some(owner) = row.owner {
            self.by_uploader.remove(&owner, key);
        }
        rules.delete(tx, Row::Attachment(row));
    }

    pub(super) fn remove_user(&mut self, rules: &mut Rules, tx: &mut Transaction, user: UserKey) {
        self.by_uploader.take(&user).into_iter().for_each(|key| self.remove(rules, tx, key));
    }
}

/// Only its uploader may list an attachment. What the publication listed already may stay, whoever edits it.
pub(super) fn check_listed(
    catalog: &Catalog,
    viewer: Viewer<'_>,
    record: &PublicationRecord,
    old: Option<&Publication>,
) -> Result<(), Refusal> {
    let listed = HashSet::from_iter(old.into_iter().flat_map(|old| old.record.all_attachments()));
    let may_list =
        |id: &Id| listed.contains(id) || catalog.attachments.named(id).is_some_and(|file| file.owner == viewer.key());
    let Some((index, id)) = record.all_attachments().enumerate().find(|(_, id)| !may_list(id)) else { return Ok(()) };
    let pointer =
        if index < record.attachments.len() { format!("/attachments/{index}") } else { "/translations".into() };
    Err(Refusal::invalid(pointer, format!("there is no attachment `{id}` that the caller uploaded")))
}

/// After a record was replaced or deleted: starts the lapse of its attachments that nothing uses any more.
pub(super) fn release<'a>(rules: &mut Rules, tx: &mut Transaction, ids: impl Iterator<Item = &'a Id>) {
    for id in ids {
        if let Some(attachment) = rules.catalog().attachments.named(id).filter(|each| !rules.catalog().is_in_use(each))
        {
            let released_at = rules.timeline().stamp(tx.now());
            rules.store(
                tx,
                Row::Attachment(Arc::new(AttachmentRow { released_at, ..AttachmentRow::clone(attachment) })),
            );
        }
    }
}
