// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: link
impl Client {
    /// Read what a link shows.
    ///
    /// It takes a link's token, and no other.
    ///
    /// `GET /v1/spaces/{space}/link`
    pub async fn view_link(&self) -> Result<LinkView, Error> {
        self.call(Method::GET, &["link"]).answer().await
    }
}
