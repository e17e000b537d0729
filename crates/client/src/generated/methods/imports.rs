// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: imports
impl Client {
    /// Plan how a work lists the files that an import uploaded.
    ///
    /// For staff. The patch replaces the files that earlier imports put in the same slots, and keeps all others.
    /// Nothing changes until you send it.
    ///
    /// `POST /v1/spaces/{space}/imports/attachments`
    pub async fn plan_attachments(&self, body: &UploadedMedia) -> Result<AttachmentsPlan, Error> {
        self.call(Method::POST, &["imports", "attachments"]).json(body).answer().await
    }

    /// Plan the import of a museum's export.
    ///
    /// For staff. The body is a CSV, JSON, JSON Lines or .xlsx file. Nothing changes until you make the calls in the
    /// plan.
    ///
    /// `POST /v1/spaces/{space}/imports/collection`
    pub async fn plan_collection(&self, body: impl Into<Bytes>) -> Result<ImportPlan, Error> {
        self.call(Method::POST, &["imports", "collection"]).bytes(body.into()).answer().await
    }

    /// As [`plan_collection`](Self::plan_collection), with query parameters.
    pub async fn plan_collection_with(
        &self,
        body: impl Into<Bytes>,
        params: &PlanCollectionParams,
    ) -> Result<ImportPlan, Error> {
        self.call(Method::POST, &["imports", "collection"]).bytes(body.into()).parameters(params).answer().await
    }

    /// Match a folder's files to the works of a museum's export.
    ///
    /// For staff. Give the same parameters as for the collection's plan. When that plan's calls are made, upload each
    /// work's files, and ask for the patch that attaches them.
    ///
    /// `POST /v1/spaces/{space}/imports/media`
    pub async fn plan_media(&self, body: &MediaFolder) -> Result<MediaPlan, Error> {
        self.call(Method::POST, &["imports", "media"]).json(body).answer().await
    }

    /// As [`plan_media`](Self::plan_media), with query parameters.
    pub async fn plan_media_with(&self, body: &MediaFolder, params: &PlanMediaParams) -> Result<MediaPlan, Error> {
        self.call(Method::POST, &["imports", "media"]).json(body).parameters(params).answer().await
    }
}
