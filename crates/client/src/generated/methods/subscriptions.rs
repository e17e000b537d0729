// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: subscriptions
impl Client {
    /// List the shared subscriptions, by id.
    ///
    /// For staff.
    ///
    /// `GET /v1/spaces/{space}/subscriptions`
    pub fn list_shared(&self) -> Pager<Subscription> {
        self.call(Method::GET, &["subscriptions"]).pages()
    }

    /// Delete a shared subscription.
    ///
    /// For staff.
    ///
    /// `DELETE /v1/spaces/{space}/subscriptions/{id}`
    pub async fn delete_shared(&self, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["subscriptions", id]).done().await
    }

    /// Read a shared subscription.
    ///
    /// For staff.
    ///
    /// `GET /v1/spaces/{space}/subscriptions/{id}`
    pub async fn get_shared(&self, id: &str) -> Result<Subscription, Error> {
        self.call(Method::GET, &["subscriptions", id]).answer().await
    }

    /// Change some of a shared subscription's fields.
    ///
    /// For staff.
    ///
    /// `PATCH /v1/spaces/{space}/subscriptions/{id}`
    pub async fn patch_shared(&self, id: &str, body: &Map<String, Value>) -> Result<Subscription, Error> {
        self.call(Method::PATCH, &["subscriptions", id]).json(body).answer().await
    }

    /// Create or replace a shared subscription.
    ///
    /// For staff. It works as if each user in `for` had created it. Notifications name it as `@id`.
    ///
    /// `PUT /v1/spaces/{space}/subscriptions/{id}`
    pub async fn put_shared(&self, id: &str, body: &SubscriptionFields) -> Result<Saved<Subscription>, Error> {
        self.call(Method::PUT, &["subscriptions", id]).json(body).saved().await
    }

    /// List a user's subscriptions, by id.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/subscriptions`
    pub fn list_subscriptions(&self, user: &str) -> Pager<Subscription> {
        self.call(Method::GET, &["users", user, "subscriptions"]).pages()
    }

    /// Delete a subscription.
    ///
    /// `DELETE /v1/spaces/{space}/users/{user}/subscriptions/{id}`
    pub async fn delete_subscription(&self, user: &str, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["users", user, "subscriptions", id]).done().await
    }

    /// Read a subscription.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/subscriptions/{id}`
    pub async fn get_subscription(&self, user: &str, id: &str) -> Result<Subscription, Error> {
        self.call(Method::GET, &["users", user, "subscriptions", id]).answer().await
    }

    /// Change some of a subscription's fields.
    ///
    /// `PATCH /v1/spaces/{space}/users/{user}/subscriptions/{id}`
    pub async fn patch_subscription(
        &self,
        user: &str,
        id: &str,
        body: &Map<String, Value>,
    ) -> Result<Subscription, Error> {
        self.call(Method::PATCH, &["users", user, "subscriptions", id]).json(body).answer().await
    }

    /// Create or replace a subscription.
    ///
    /// Publications that already match are delivered at once. A replacement notifies only about new matches.
    ///
    /// `PUT /v1/spaces/{space}/users/{user}/subscriptions/{id}`
    pub async fn put_subscription(
        &self,
        user: &str,
        id: &str,
        body: &SubscriptionFields,
    ) -> Result<Saved<Subscription>, Error> {
        self.call(Method::PUT, &["users", user, "subscriptions", id]).json(body).saved().await
    }
}
