//! Who may read an attachment.

use std::{ops::Deref, sync::Arc};

use rpds::RedBlackTreeSetSync;
use waypost_model::{AttachmentRow, Id, PublicationKey, Refusal, Time};

use super::{Catalog, Viewer};

#[derive(Clone, Debug)]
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
    /// For its uploader, and for whoever may read a publication that lists it.
    pub fn find_attachment(&self, viewer: Viewer<'_>, id: &Id, now: Time) -> Result<&Arc<Attachment>, Refusal> {
        let may_read = |attachment: &&Arc<Attachment>| {
            let mut listing = attachment.listed_by.iter().filter_map(|key| self.publications.get(*key));
            viewer.is_service()
                || viewer.key() == attachment.owner
                || listing.any(|publication| self.may_read(viewer, publication, now))
        };
        self.attachments.named(id).filter(may_read).ok_or_else(|| Refusal::not_found("attachment", id))
    }
}
