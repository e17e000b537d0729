// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: search
impl Client {
    /// Read the Atom index of the space's own public alerts.
    ///
    /// It needs no token, and exists only if the space has the setting `cap_feed`.
    ///
    /// `GET /v1/spaces/{space}/cap/feed`
    pub async fn get_cap_feed(&self) -> Result<Download, Error> {
        self.call(Method::GET, &["cap", "feed"]).download().await
    }

    /// Explain why a user did or did not receive a publication.
    ///
    /// For each of the user's content subscriptions, the answer names the first condition that fails.
    ///
    /// `POST /v1/spaces/{space}/explain`
    pub async fn explain(&self, body: &Question) -> Result<Explanation, Error> {
        self.call(Method::POST, &["explain"]).json(body).answer().await
    }

    /// Search or summarize the live publications that the caller may receive.
    ///
    /// A service searches all live publications.
    ///
    /// `POST /v1/spaces/{space}/query`
    pub async fn query(&self, body: &QueryFields) -> Result<Found, Error> {
        self.call(Method::POST, &["query"]).json(body).answer().await
    }

    /// List or search the topics of the live publications that the caller may receive, by name.
    ///
    /// A service gets all topics.
    ///
    /// `GET /v1/spaces/{space}/topics`
    pub fn list_topics(&self) -> Pager<Topic> {
        self.call(Method::GET, &["topics"]).pages()
    }

    /// As [`list_topics`](Self::list_topics), with query parameters.
    pub fn list_topics_with(&self, params: &ListTopicsParams) -> Pager<Topic> {
        self.call(Method::GET, &["topics"]).parameters(params).pages()
    }

    /// List the live publications that match the topics and filters of a user's subscriptions, newest first.
    ///
    /// The feed includes publications in any place, and those that were published before the user subscribed.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/feed`
    pub fn get_feed(&self, user: &str) -> Pager<Item> {
        self.call(Method::GET, &["users", user, "feed"]).pages()
    }
}
