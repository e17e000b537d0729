//! Who may read an attachment, and whose quota it counts against.

use std::{ops::Deref, sync::Arc};

use rpds::RedBlackTreeSetSync;
use waypost_model::{AttachmentRow, Id, Key, PublicationKey, Refusal, Time};

use super::{Catalog, Viewer};

/// Each attachment counts for at least this much, so that the quota bounds the number of files too.
pub const LEAST_CHARGE_BYTES: u64 = 64 << 10;

pub fn charge(row: &AttachmentRow) -> u64 {
    row.record.file.bytes.max(LEAST_CHARGE_BYTES)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attachment {
    pub row: Arc<AttachmentRow>,
    pub(crate) listed_by: RedBlackTreeSetSync<PublicationKey>,
}

impl Deref for Attachment {
    type Target = AttachmentRow;

    fn deref(&self) -> &AttachmentRow {
        &self.row
    }
}

impl Catalog {
    pub(super) fn put_attachment(&mut self, row: Arc<AttachmentRow>) {
        let listed_by = self.remove_attachment(row.key).map(|old| old.listed_by.clone()).unwrap_or_default();
        if let Some(owner) = row.owner {
            self.users.edit(owner, |user| user.attachment_bytes += charge(&row));
        }
        self.attachments.put(row.key, &row.id.clone(), Arc::new(Attachment { row, listed_by }));
    }

    pub(super) fn remove_attachment(&mut self, key: Key) -> Option<Arc<Attachment>> {
        let attachment = self.attachments.get(key)?.clone();
        if let Some(owner) = attachment.owner {
            self.users.edit(owner, |user| user.attachment_bytes -= charge(&attachment));
        }
        self.attachments.remove(key, &attachment.id);
        Some(attachment)
    }

    /// Whether a publication lists the attachment, or it is the app's logo.
    pub(crate) fn is_in_use(&self, attachment: &Attachment) -> bool {
        !attachment.listed_by.is_empty() || self.app.logo.as_ref() == Some(&attachment.id)
    }

    /// Anyone may read it, even without a token.
    pub fn logo(&self) -> Option<&Arc<Attachment>> {
        self.attachments.named(self.app.logo.as_ref()?)
    }

    /// Finds an attachment for its uploader, for a service, or for whoever may read a publication that lists it.
    pub fn find_attachment(&self, viewer: Viewer<'_>, id: &Id, now: Time) -> Result<&Arc<Attachment>, Refusal> {
        let may_read = |attachment: &&Arc<Attachment>| {
            let mut listing = attachment.listed_by.iter().filter_map(|key| self.publications.get(*key));
            viewer.is_service()
                || viewer.key() == attachment.owner
                || self.app.logo.as_ref() == Some(id)
                || listing.any(|publication| self.may_read(viewer, publication, now))
        };
        self.attachments.named(id).filter(may_read).ok_or_else(|| Refusal::not_found("attachment", id))
    }
}
