// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: locations
impl Client {
    /// List the locations of all users whom the caller may see, by id or by distance, or stream them.
    ///
    /// With `Accept: text/event-stream`, each event's `data` is one item. The stream first sends every user, and then
    /// those who have changed, at most four times a second. It has only the latest positions, and can't be resumed.
    /// It takes no parameter but `group`.
    ///
    /// `GET /v1/spaces/{space}/locations`
    pub fn list_locations(&self) -> Pager<UserLocation> {
        self.call(Method::GET, &["locations"]).pages()
    }

    /// As [`list_locations`](Self::list_locations), with query parameters.
    pub fn list_locations_with(&self, params: &ListLocationsParams) -> Pager<UserLocation> {
        self.call(Method::GET, &["locations"]).parameters(params).pages()
    }

    /// Report for many users at once.
    ///
    /// For services. A bad report does not fail the others.
    ///
    /// `POST /v1/spaces/{space}/locations`
    pub async fn report_locations(&self, body: &ReportBatch) -> Result<BatchResults, Error> {
        self.call(Method::POST, &["locations"]).json(body).answer().await
    }

    /// Empty a user's context.
    ///
    /// `DELETE /v1/spaces/{space}/users/{user}/context`
    pub async fn delete_context(&self, user: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["users", user, "context"]).done().await
    }

    /// Read a user's context.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/context`
    pub async fn get_context(&self, user: &str) -> Result<Map<String, Value>, Error> {
        self.call(Method::GET, &["users", user, "context"]).answer().await
    }

    /// Change some keys of a user's context.
    ///
    /// `PATCH /v1/spaces/{space}/users/{user}/context`
    pub async fn patch_context(&self, user: &str, body: &Map<String, Value>) -> Result<Map<String, Value>, Error> {
        self.call(Method::PATCH, &["users", user, "context"]).json(body).answer().await
    }

    /// Replace a user's context.
    ///
    /// Filters read the context as `context.KEY`. Publications that now match are delivered at once.
    ///
    /// `PUT /v1/spaces/{space}/users/{user}/context`
    pub async fn put_context(&self, user: &str, body: &Map<String, Value>) -> Result<Map<String, Value>, Error> {
        self.call(Method::PUT, &["users", user, "context"]).json(body).answer().await
    }

    /// Read a user's location.
    ///
    /// The answer is the same 404 if the user is hidden from the caller, is nowhere, or does not exist. A link's
    /// token may read its own user's present location.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/location`
    pub async fn get_location(&self, user: &str) -> Result<Location, Error> {
        self.call(Method::GET, &["users", user, "location"]).answer().await
    }

    /// As [`get_location`](Self::get_location), with query parameters.
    pub async fn get_location_with(&self, user: &str, params: &GetLocationParams) -> Result<Location, Error> {
        self.call(Method::GET, &["users", user, "location"]).parameters(params).answer().await
    }

    /// Report where a user is.
    ///
    /// If the token's scope is not `full`, the answer reveals nothing: `status` is `applied`, `places` and
    /// `notifications` are empty, and `last_seq` is 0.
    ///
    /// `POST /v1/spaces/{space}/users/{user}/location`
    pub async fn report_location(&self, user: &str, body: &ReportFields) -> Result<Reported, Error> {
        self.call(Method::POST, &["users", user, "location"]).json(body).answer().await
    }

    /// List a user's dropped and corrected points.
    ///
    /// Points from the same device with the same cause are counted together. The list contains no coordinates.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/location/problems`
    pub async fn get_report_problems(&self, user: &str) -> Result<ReportProblems, Error> {
        self.call(Method::GET, &["users", user, "location", "problems"]).answer().await
    }

    /// List a user's shares, by id.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/shares`
    pub fn list_shares(&self, user: &str) -> Pager<Share> {
        self.call(Method::GET, &["users", user, "shares"]).pages()
    }

    /// End a share.
    ///
    /// `DELETE /v1/spaces/{space}/users/{user}/shares/{id}`
    pub async fn delete_share(&self, user: &str, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["users", user, "shares", id]).done().await
    }

    /// Read a share.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/shares/{id}`
    pub async fn get_share(&self, user: &str, id: &str) -> Result<Share, Error> {
        self.call(Method::GET, &["users", user, "shares", id]).answer().await
    }

    /// Replace a share that exists.
    ///
    /// A share is always replaced whole, so send every field that it should keep.
    ///
    /// `PATCH /v1/spaces/{space}/users/{user}/shares/{id}`
    pub async fn patch_share(&self, user: &str, id: &str, body: &Map<String, Value>) -> Result<Share, Error> {
        self.call(Method::PATCH, &["users", user, "shares", id]).json(body).answer().await
    }

    /// Let some people see where a user is.
    ///
    /// `PUT /v1/spaces/{space}/users/{user}/shares/{id}`
    pub async fn put_share(&self, user: &str, id: &str, body: &ShareFields) -> Result<Saved<Share>, Error> {
        self.call(Method::PUT, &["users", user, "shares", id]).json(body).saved().await
    }
}
