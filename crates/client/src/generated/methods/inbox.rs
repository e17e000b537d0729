// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: inbox
impl Client {
    /// Read a user's notifications, or wait for the next.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/inbox`
    pub async fn get_inbox(&self, user: &str) -> Result<InboxPage, Error> {
        self.call(Method::GET, &["users", user, "inbox"]).answer().await
    }

    /// As [`get_inbox`](Self::get_inbox), with query parameters.
    pub async fn get_inbox_with(&self, user: &str, params: &GetInboxParams) -> Result<InboxPage, Error> {
        self.call(Method::GET, &["users", user, "inbox"]).parameters(params).answer().await
    }

    /// Mark an inbox as read up to a `seq`, on all the user's devices.
    ///
    /// `POST /v1/spaces/{space}/users/{user}/inbox/read`
    pub async fn mark_read(&self, user: &str, body: &ReadMark) -> Result<(), Error> {
        self.call(Method::POST, &["users", user, "inbox", "read"]).json(body).done().await
    }
}
