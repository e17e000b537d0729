// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attachment {
    pub id: String,
    /// As its bytes show it.
    pub media_type: String,
    /// As it is kept, which for an image is without its metadata.
    pub bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<u64>,
    /// Of an image, upright.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<u64>,
}

/// The query parameters of `get_attachment`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GetAttachmentParams {
    /// `thumb` is for images.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<GetAttachmentParamsSize>,
}

impl GetAttachmentParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// `thumb` is for images.
    pub fn with_size(mut self, size: impl Into<GetAttachmentParamsSize>) -> Self {
        self.size = Some(size.into());
        self
    }
}

words! {
    GetAttachmentParamsSize {
        Full = "full",
        Thumb = "thumb",
    }
}
