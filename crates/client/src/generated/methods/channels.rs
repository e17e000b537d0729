// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: channels
impl Client {
    /// List the types of channel that can be created.
    ///
    /// `GET /v1/spaces/{space}/channels`
    pub async fn list_channel_types(&self) -> Result<ChannelTypes, Error> {
        self.call(Method::GET, &["channels"]).answer().await
    }

    /// List the channels that are failing or hold sends that were given up, by user and id.
    ///
    /// For services.
    ///
    /// `GET /v1/spaces/{space}/failures`
    pub fn list_troubled(&self) -> Pager<Troubled> {
        self.call(Method::GET, &["failures"]).pages()
    }

    /// List a user's channels with their health, by id.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/channels`
    pub fn list_channels(&self, user: &str) -> Pager<Channel> {
        self.call(Method::GET, &["users", user, "channels"]).pages()
    }

    /// Delete a channel and its unsent messages.
    ///
    /// `DELETE /v1/spaces/{space}/users/{user}/channels/{id}`
    pub async fn delete_channel(&self, user: &str, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["users", user, "channels", id]).done().await
    }

    /// Read a channel with its health.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/channels/{id}`
    pub async fn get_channel(&self, user: &str, id: &str) -> Result<Channel, Error> {
        self.call(Method::GET, &["users", user, "channels", id]).answer().await
    }

    /// Change some of a channel's fields.
    ///
    /// The channel keeps its secrets unless the patch gives new ones.
    ///
    /// `PATCH /v1/spaces/{space}/users/{user}/channels/{id}`
    pub async fn patch_channel(&self, user: &str, id: &str, body: &Map<String, Value>) -> Result<Channel, Error> {
        self.call(Method::PATCH, &["users", user, "channels", id]).json(body).answer().await
    }

    /// Create or replace a channel.
    ///
    /// A new email address or phone number is sent a code, and gets nothing else until it is verified. Saving a
    /// channel that has ended starts it again.
    ///
    /// `PUT /v1/spaces/{space}/users/{user}/channels/{id}`
    pub async fn put_channel(&self, user: &str, id: &str, body: &ChannelFields) -> Result<Saved<Channel>, Error> {
        self.call(Method::PUT, &["users", user, "channels", id]).json(body).saved().await
    }

    /// List the sends that a channel gave up in the last 30 days, oldest first.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/channels/{id}/failures`
    pub fn list_failures(&self, user: &str, id: &str) -> Pager<Failure> {
        self.call(Method::GET, &["users", user, "channels", id, "failures"]).pages()
    }

    /// Resend the messages that a channel gave up.
    ///
    /// They keep their ids, and are sent before any messages that are waiting.
    ///
    /// `POST /v1/spaces/{space}/users/{user}/channels/{id}/resend`
    pub async fn resend_failures(&self, user: &str, id: &str, body: &Resend) -> Result<(), Error> {
        self.call(Method::POST, &["users", user, "channels", id, "resend"]).json(body).done().await
    }

    /// Try a failing channel now, without waiting for `next_try_at`.
    ///
    /// The delay between retries starts again from the shortest. The channel's schedule still applies.
    ///
    /// `POST /v1/spaces/{space}/users/{user}/channels/{id}/retry`
    pub async fn retry_channel(&self, user: &str, id: &str) -> Result<(), Error> {
        self.call(Method::POST, &["users", user, "channels", id, "retry"]).json(&Map::new()).done().await
    }

    /// Send a test message now, and return the result.
    ///
    /// The test ignores the channel's schedule. If it succeeds, a failing channel becomes healthy, and its waiting
    /// messages are sent at once.
    ///
    /// `POST /v1/spaces/{space}/users/{user}/channels/{id}/test`
    pub async fn test_channel(&self, user: &str, id: &str) -> Result<TestResult, Error> {
        self.call(Method::POST, &["users", user, "channels", id, "test"]).json(&Map::new()).answer().await
    }

    /// Verify an email address or a phone number, or ask for a new code.
    ///
    /// `POST /v1/spaces/{space}/users/{user}/channels/{id}/verify`
    pub async fn verify_channel(&self, user: &str, id: &str, body: &Verification) -> Result<Channel, Error> {
        self.call(Method::POST, &["users", user, "channels", id, "verify"]).json(body).answer().await
    }
}
