// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: cap
impl Client {
    /// Apply a CAP 1.1 or 1.2 message.
    ///
    /// For staff. The body is the message's bytes, whatever its `Content-Type`. Sending it again changes nothing.
    ///
    /// `POST /v1/spaces/{space}/cap`
    pub async fn import_cap(&self, body: impl Into<Bytes>) -> Result<CapOutcome, Error> {
        self.call(Method::POST, &["cap"]).bytes(body.into()).answer().await
    }

    /// Read the present revision of one of the space's own public alerts, as CAP 1.2.
    ///
    /// It needs no token, and exists only if the space has the setting `cap_feed`.
    ///
    /// `GET /v1/spaces/{space}/cap/messages/{id}/{revision}`
    pub async fn get_cap_message(&self, id: &str, revision: &str) -> Result<Download, Error> {
        self.call(Method::GET, &["cap", "messages", id, revision]).download().await
    }
}
