// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: flags
impl Client {
    /// List the open flags, oldest first.
    ///
    /// For staff. A flag stays open until it is dismissed, or its publication or comment is deleted.
    ///
    /// `GET /v1/spaces/{space}/flags`
    pub fn list_flags(&self) -> Pager<Flag> {
        self.call(Method::GET, &["flags"]).pages()
    }

    /// Close a flag, and keep what it reports.
    ///
    /// For staff.
    ///
    /// `DELETE /v1/spaces/{space}/flags/{id}`
    pub async fn dismiss_flag(&self, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["flags", id]).done().await
    }
}
