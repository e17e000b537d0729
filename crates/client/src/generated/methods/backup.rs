// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: backup
impl Client {
    /// Take a backup of every space.
    ///
    /// For the administrator. An error during the download shows only in the file, so check the file with `waypost
    /// verify`.
    ///
    /// `GET /v1/backup`
    pub async fn get_backup(&self) -> Result<Download, Error> {
        self.call_server(Method::GET, &["v1", "backup"]).download().await
    }
}
