//! What a command was worked out from: a record that must not have changed, and rows that only the disk has.

use minicbor::{Decode, Encode};
use waypost_model::{CommentKey, CommentRow, PublicationKey, UserDelivery, UserKey, Version};

use crate::catalog::RecordId;

/// The record as the server read it for a PATCH or an `If-Match`. If it has changed since, the command is refused.
#[derive(Clone, Debug, Encode, Decode)]
pub struct Basis {
    #[n(0)]
    pub record: RecordId,
    /// `None` if it did not exist.
    #[n(1)]
    pub version: Option<Version>,
    /// The caller did not name the places that the record lists. So they stay, even those that the caller does not know.
    #[n(2)]
    pub keeps_places: bool,
}

/// What must be read from the disk before a request is applied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// Who got each of these publications, and by which channels.
    Recipients(Vec<PublicationKey>),
    Comment(PublicationKey, CommentKey),
}

/// What a [`Lookup`] found.
#[derive(Clone, Debug, Default)]
pub struct FromDisk {
    /// Each publication's deliveries, by user and then by revision.
    pub deliveries: Vec<(PublicationKey, Vec<UserDelivery>)>,
    /// `None` if it has been deleted.
    pub comment: Option<StoredComment>,
}

impl FromDisk {
    pub(crate) fn deliveries_of(&self, publication: PublicationKey) -> &[UserDelivery] {
        self.deliveries.iter().find(|(key, _)| *key == publication).map_or(&[], |(_, deliveries)| deliveries)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct StoredComment {
    /// `None` for the administrator.
    pub writer: Option<UserKey>,
    pub text_bytes: usize,
}

impl From<&CommentRow> for StoredComment {
    fn from(row: &CommentRow) -> Self {
        Self { writer: row.writer, text_bytes: row.text.len() }
    }
}
