// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: batch
impl Client {
    /// Save and delete many records.
    ///
    /// Each call is checked and applied as if it were sent alone, and a refused call does not fail the others. After
    /// a 503, some calls may have been applied: send the batch again.
    ///
    /// `POST /v1/spaces/{space}/batch`
    pub async fn run_batch(&self, body: &RecordBatch) -> Result<RecordResults, Error> {
        self.call(Method::POST, &["batch"]).json(body).answer().await
    }
}
