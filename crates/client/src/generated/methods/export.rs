// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: export
impl Client {
    /// Export a space as JSON Lines.
    ///
    /// For services. The last line has the `type` `end`.
    ///
    /// `GET /v1/spaces/{space}/export`
    pub async fn export_space(&self) -> Result<Download, Error> {
        self.call(Method::GET, &["export"]).download().await
    }
}
