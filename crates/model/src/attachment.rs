//! The rows of uploaded files.

use minicbor::{Decode, Encode};

use crate::{Id, Key, Time, UserKey};

/// What is known of an uploaded file. Its bytes are kept elsewhere, under its id.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct AttachmentRecord {
    #[n(0)]
    pub file: FileFacts,
    #[n(1)]
    pub image: Option<ImageFacts>,
    /// `Some(true)` if the file was cleaned, or needed no cleaning. Format 1 stored all but images as they came.
    #[n(2)]
    pub is_screened: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct FileFacts {
    #[n(0)]
    pub media_type: String,
    #[n(1)]
    pub bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct ImageFacts {
    #[n(0)]
    pub width: u32,
    #[n(1)]
    pub height: u32,
    #[n(2)]
    pub thumbnail: FileFacts,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct AttachmentRow {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub id: Id,
    /// `None` for the administrator.
    #[n(2)]
    pub owner: Option<UserKey>,
    #[n(3)]
    pub record: AttachmentRecord,
    /// The stamp of when the attachment was uploaded, or was last taken off a publication.
    #[n(4)]
    pub released_at: Time,
}
