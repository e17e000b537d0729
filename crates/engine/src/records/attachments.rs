//! Attachments' rows. An attachment that no publication lists lapses, and the server then removes its file.

use std::sync::Arc;

use waypost_model::{AttachmentRecord, AttachmentRow, Id, Key, ROW_BYTES, Refusal, Row, UserKey};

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
    ids: &[Id],
    old: Option<&Publication>,
) -> Result<(), Refusal> {
    let may_list = |id: &Id| {
        old.is_some_and(|old| old.record.attachments.contains(id))
            || catalog.attachments.named(id).is_some_and(|attachment| attachment.owner == viewer.key())
    };
    match ids.iter().position(|id| !may_list(id)) {
        Some(index) => {
            let detail = format!("there is no attachment `{}` that the caller uploaded", ids[index]);
            Err(Refusal::invalid(format!("/attachments/{index}"), detail))
        }
        None => Ok(()),
    }
}

/// After a publication was replaced or deleted: starts the lapse of its attachments that nothing lists any more.
pub(super) fn release(rules: &mut Rules, tx: &mut Transaction, old: &Publication) {
    for id in &old.record.attachments {
        if let Some(attachment) = rules.catalog().attachments.named(id).filter(|each| each.listed_by.is_empty()) {
            let released_at = rules.timeline().stamp(tx.now());
            rules.store(
                tx,
                Row::Attachment(Arc::new(AttachmentRow { released_at, ..AttachmentRow::clone(attachment) })),
            );
        }
    }
}
