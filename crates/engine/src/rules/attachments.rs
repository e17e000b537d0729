//! Attachments' rows. One that no publication lists lapses, and the server then removes its file.

use std::sync::Arc;

use waypost_model::{
    AttachmentRecord, AttachmentRow, Code, Id, Key, PublicationKey, ROW_BYTES, Refusal, Row, RowKey, Time,
};

use crate::{Attachment, Publication, Quotas, Reply, Space, Viewer, catalog::LEAST_CHARGE_BYTES, state::Timer};

impl Quotas {
    pub fn check_room_for_upload(&self, viewer: Viewer<'_>, bytes: u64) -> Result<(), Refusal> {
        let used = viewer.user().filter(|_| !viewer.is_staff()).map(|member| member.attachment_bytes);
        if used.is_none_or(|used| used.saturating_add(bytes.max(LEAST_CHARGE_BYTES)) <= self.attachment_bytes) {
            return Ok(());
        }
        let detail = format!("over the limit of {} bytes of attachments per member", self.attachment_bytes);
        Err(Refusal::new(Code::QuotaExceeded, detail))
    }
}

impl Space {
    pub(crate) fn add_attachment(
        &mut self,
        viewer: Viewer<'_>,
        id: Id,
        record: AttachmentRecord,
    ) -> Result<Reply, Refusal> {
        self.quotas.check_room_for_upload(viewer, record.file.bytes)?;
        self.check_room_on_disk(viewer, record.file.bytes.max(LEAST_CHARGE_BYTES))?;
        self.check_room(viewer, None, ROW_BYTES)?;
        let row =
            AttachmentRow { key: self.journal.new_key(), id, owner: viewer.key(), record, released_at: self.stamp() };
        let row = Arc::new(row);
        self.journal.put(Row::Attachment(row.clone()));
        self.index_attachment(row.clone());
        Ok(Reply::Attachment(row))
    }

    pub(crate) fn index_attachment(&mut self, row: Arc<AttachmentRow>) {
        if let Some(owner) = row.owner {
            self.uploaded.add(owner, row.key);
        }
        self.arm_lapse(&row);
        self.catalog.put_attachment(row);
    }

    pub(crate) fn lapses_at(&self, row: &AttachmentRow) -> Time {
        self.timeline().time_of(row.released_at).plus_seconds(self.quotas.unlisted_attachment_s)
    }

    pub(crate) fn arm_lapse(&mut self, row: &AttachmentRow) {
        self.timers.set(Some(self.lapses_at(row)), Timer::AttachmentLapses(row.key));
    }

    /// Only its uploader may list one. What the publication had already may stay, whoever edits it.
    pub(crate) fn check_attachments(
        &self,
        viewer: Viewer<'_>,
        ids: &[Id],
        old: Option<&Publication>,
    ) -> Result<(), Refusal> {
        let may_list = |id: &Id| {
            old.is_some_and(|old| old.record.attachments.contains(id))
                || self.catalog.attachments.named(id).is_some_and(|attachment| attachment.owner == viewer.key())
        };
        match ids.iter().position(|id| !may_list(id)) {
            Some(index) => {
                let detail = format!("there is no attachment `{}` that the caller uploaded", ids[index]);
                Err(Refusal::invalid(format!("/attachments/{index}"), detail))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn list_attachments(&mut self, publication: PublicationKey, ids: &[Id]) {
        for id in ids {
            let Some(key) = self.catalog.attachments.named(id).map(|attachment| attachment.key) else { continue };
            self.catalog.attachments.edit(key, |attachment| attachment.listed_by.insert_mut(publication));
            self.timers.cancel(Timer::AttachmentLapses(key));
        }
    }

    /// Those of a publication's attachments that are not `kept`.
    pub(crate) fn release_attachments(&mut self, publication: &Publication, kept: &[Id]) {
        for id in publication.record.attachments.iter().filter(|id| !kept.contains(id)) {
            let Some(old) = self.catalog.attachments.named(id) else { continue };
            let mut attachment = Attachment::clone(old);
            attachment.listed_by.remove_mut(&publication.key);
            if attachment.listed_by.is_empty() {
                Arc::make_mut(&mut attachment.row).released_at = self.stamp();
                self.journal.put(Row::Attachment(attachment.row.clone()));
                self.arm_lapse(&attachment);
            }
            self.catalog.attachments.put(attachment.key, id, Arc::new(attachment));
        }
    }

    pub(crate) fn delete_attachment(&mut self, viewer: Viewer<'_>, id: &Id) -> Result<Reply, Refusal> {
        let attachment = self.catalog.find_attachment(viewer, id, self.now)?;
        if viewer.key() != attachment.owner {
            viewer.require_staff("delete another's attachment")?;
        }
        self.remove_attachment(attachment.key);
        Ok(Reply::Done)
    }

    pub(crate) fn remove_attachment(&mut self, key: Key) {
        let Some(attachment) = self.catalog.attachments.get(key).cloned() else { return };
        if let Some(owner) = attachment.owner {
            self.uploaded.remove(&owner, key);
        }
        self.timers.cancel(Timer::AttachmentLapses(key));
        self.catalog.remove_attachment(key);
        self.journal.delete(RowKey::Attachment(key));
    }
}
