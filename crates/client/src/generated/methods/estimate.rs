// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: estimate
impl Client {
    /// Estimate how many people an alert in an area or in some places would concern.
    ///
    /// For staff, who get a blurred figure that may be a minute old. Services get an exact one.
    ///
    /// `POST /v1/spaces/{space}/estimate`
    pub async fn estimate_reach(&self, body: &ReachQuestion) -> Result<Reach, Error> {
        self.call(Method::POST, &["estimate"]).json(body).answer().await
    }
}
