// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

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
