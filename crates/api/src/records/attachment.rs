//! Attachments: files that publications can list.

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::AttachmentRow;

use crate::common::values::Name;

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Attachment {
    id: Name,
    /// The media type, detected from the file's contents.
    media_type: String,
    /// The size of the stored file. An image is stored without its metadata.
    bytes: u64,
    /// For an image: the width in pixels, after it was turned upright.
    width: Option<u32>,
    height: Option<u32>,
}

impl From<&AttachmentRow> for Attachment {
    fn from(AttachmentRow { id, record, .. }: &AttachmentRow) -> Self {
        let (width, height) = record.image.as_ref().map(|image| (image.width, image.height)).unzip();
        Self { id: id.into(), media_type: record.file.media_type.clone(), bytes: record.file.bytes, width, height }
    }
}
