// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attachment {
    pub id: String,
    /// The media type, detected from the file's contents.
    pub media_type: String,
    /// The size of the stored file. An image is stored without its metadata.
    pub bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<u64>,
    /// For an image: the width in pixels, after it was turned upright.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<u64>,
}

/// The query parameters of `get_attachment`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GetAttachmentParams {
    /// Which version of the file to get. Only an image has a `thumb`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<GetAttachmentParamsSize>,
}

impl GetAttachmentParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Which version of the file to get. Only an image has a `thumb`.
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
