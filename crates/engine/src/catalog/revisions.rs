//! The revisions of standing publications.

use std::sync::Arc;

use waypost_model::{PublicationKey, PublicationRecord, PublicationRow};

use super::{Catalog, Publication};

impl Catalog {
    /// The revisions before the present one, oldest first. They have no area.
    pub fn earlier_revisions(&self, key: PublicationKey) -> impl Iterator<Item = &Arc<Publication>> {
        self.revisions.range((key, 0)..=(key, u32::MAX)).map(|(_, revision)| revision)
    }

    /// One revision of a publication, which may be the present one.
    pub fn revision<'a>(&'a self, publication: &'a Publication, number: u32) -> &'a Publication {
        self.revisions.get(&(publication.key, number)).map_or(publication, |revision| revision)
    }
}

impl Publication {
    /// A cancelled publication in the words of its all-clear. `None` if it has no such words.
    pub fn as_all_clear(&self) -> Option<Arc<Self>> {
        let words = self.cancellation().filter(|words| words.has_words())?.clone();
        let record = PublicationRecord {
            title: words.title,
            text: words.text,
            translations: words.translations,
            attachments: Vec::new(),
            ..self.record.clone()
        };
        Some(Self::new(Arc::new(PublicationRow { record, ..PublicationRow::clone(self) })))
    }
}
