// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: search
impl Client {
    /// Say why a user did or did not get a publication.
    ///
    /// For each of their content subscriptions, it names the first condition that fails.
    ///
    /// `POST /v1/spaces/{space}/explain`
    pub async fn explain(&self, body: &Question) -> Result<Explanation, Error> {
        self.call(Method::POST, &["explain"]).json(body).answer().await
    }

    /// Search or sum up the live publications in the caller's audience.
    ///
    /// A service searches them all.
    ///
    /// `POST /v1/spaces/{space}/query`
    pub async fn query(&self, body: &QueryFields) -> Result<Found, Error> {
        self.call(Method::POST, &["query"]).json(body).answer().await
    }

    /// List or search the topics of the live publications in the caller's audience, by name.
    ///
    /// A service gets them all.
    ///
    /// `GET /v1/spaces/{space}/topics`
    pub fn list_topics(&self) -> Pager<Topic> {
        self.call(Method::GET, &["topics"]).pages()
    }

    /// As [`list_topics`](Self::list_topics), with query parameters.
    pub fn list_topics_with(&self, params: &ListTopicsParams) -> Pager<Topic> {
        self.call(Method::GET, &["topics"]).parameters(params).pages()
    }

    /// List the live publications that a user's subscriptions' topics and filters match, newest first.
    ///
    /// It takes in what waits anywhere, and what was published before they subscribed.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/feed`
    pub fn get_feed(&self, user: &str) -> Pager<Item> {
        self.call(Method::GET, &["users", user, "feed"]).pages()
    }
}
