// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: imports
impl Client {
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
}
