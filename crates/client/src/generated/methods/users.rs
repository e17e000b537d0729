// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: users
impl Client {
    /// Sign up as a guest, in a space that has `guests` on.
    ///
    /// `POST /v1/spaces/{space}/guests`
    pub async fn admit_guest(&self, body: &GuestFields) -> Result<NewGuest, Error> {
        self.call(Method::POST, &["guests"]).json(body).answer().await
    }

    /// Plan the import of users.
    ///
    /// For services. The body is a CSV, JSON, JSON Lines or .xlsx file. Nothing changes until you make the calls in
    /// the plan.
    ///
    /// `POST /v1/spaces/{space}/imports/users`
    pub async fn plan_users(&self, body: impl Into<Bytes>) -> Result<ImportPlan, Error> {
        self.call(Method::POST, &["imports", "users"]).bytes(body.into()).answer().await
    }

    /// As [`plan_users`](Self::plan_users), with query parameters.
    pub async fn plan_users_with(&self, body: impl Into<Bytes>, params: &PlanUsersParams) -> Result<ImportPlan, Error> {
        self.call(Method::POST, &["imports", "users"]).bytes(body.into()).parameters(params).answer().await
    }

    /// List the users, by id.
    ///
    /// For services.
    ///
    /// `GET /v1/spaces/{space}/users`
    pub fn list_users(&self) -> Pager<User> {
        self.call(Method::GET, &["users"]).pages()
    }

    /// Erase a user and all of the user's data.
    ///
    /// Users may erase themselves.
    ///
    /// `DELETE /v1/spaces/{space}/users/{user}`
    pub async fn delete_user(&self, user: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["users", user]).done().await
    }

    /// Read a user.
    ///
    /// `GET /v1/spaces/{space}/users/{user}`
    pub async fn get_user(&self, user: &str) -> Result<User, Error> {
        self.call(Method::GET, &["users", user]).answer().await
    }

    /// Change some of a user's fields.
    ///
    /// For services.
    ///
    /// `PATCH /v1/spaces/{space}/users/{user}`
    pub async fn patch_user(&self, user: &str, body: &Map<String, Value>) -> Result<User, Error> {
        self.call(Method::PATCH, &["users", user]).json(body).answer().await
    }

    /// Create or replace a user.
    ///
    /// For services.
    ///
    /// `PUT /v1/spaces/{space}/users/{user}`
    pub async fn put_user(&self, user: &str, body: &UserFields) -> Result<Saved<User>, Error> {
        self.call(Method::PUT, &["users", user]).json(body).saved().await
    }

    /// List a user's addresses, by id.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/addresses`
    pub fn list_addresses(&self, user: &str) -> Pager<UserAddress> {
        self.call(Method::GET, &["users", user, "addresses"]).pages()
    }

    /// Delete an address.
    ///
    /// `DELETE /v1/spaces/{space}/users/{user}/addresses/{id}`
    pub async fn delete_address(&self, user: &str, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["users", user, "addresses", id]).done().await
    }

    /// Read an address.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/addresses/{id}`
    pub async fn get_address(&self, user: &str, id: &str) -> Result<UserAddress, Error> {
        self.call(Method::GET, &["users", user, "addresses", id]).answer().await
    }

    /// Change some of an address's fields.
    ///
    /// `PATCH /v1/spaces/{space}/users/{user}/addresses/{id}`
    pub async fn patch_address(&self, user: &str, id: &str, body: &Map<String, Value>) -> Result<UserAddress, Error> {
        self.call(Method::PATCH, &["users", user, "addresses", id]).json(body).answer().await
    }

    /// Save an address, so that the standing publications that cover it reach its user anywhere.
    ///
    /// `PUT /v1/spaces/{space}/users/{user}/addresses/{id}`
    pub async fn put_address(&self, user: &str, id: &str, body: &AddressFields) -> Result<Saved<UserAddress>, Error> {
        self.call(Method::PUT, &["users", user, "addresses", id]).json(body).saved().await
    }

    /// List the live standing publications that a user has been sent.
    ///
    /// One leaves the list when it expires, is cancelled or is deleted, and not when it is read.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/alerts`
    pub async fn list_alerts(&self, user: &str) -> Result<AlertsInForce, Error> {
        self.call(Method::GET, &["users", user, "alerts"]).answer().await
    }

    /// List the users whom a user has blocked.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/blocks`
    pub async fn list_blocks(&self, user: &str) -> Result<Blocks, Error> {
        self.call(Method::GET, &["users", user, "blocks"]).answer().await
    }

    /// Stop blocking a member.
    ///
    /// `DELETE /v1/spaces/{space}/users/{user}/blocks/{id}`
    pub async fn unblock_user(&self, user: &str, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["users", user, "blocks", id]).done().await
    }

    /// Block a member.
    ///
    /// The user no longer gets that member's publications and comments, except for anonymous ones. The member is not
    /// told.
    ///
    /// `PUT /v1/spaces/{space}/users/{user}/blocks/{id}`
    pub async fn block_user(&self, user: &str, id: &str) -> Result<(), Error> {
        self.call(Method::PUT, &["users", user, "blocks", id]).done().await
    }

    /// List a user's devices, by id.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/devices`
    pub fn list_devices(&self, user: &str) -> Pager<Device> {
        self.call(Method::GET, &["users", user, "devices"]).pages()
    }

    /// Delete a device.
    ///
    /// `DELETE /v1/spaces/{space}/users/{user}/devices/{id}`
    pub async fn delete_device(&self, user: &str, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["users", user, "devices", id]).done().await
    }

    /// Read a device.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/devices/{id}`
    pub async fn get_device(&self, user: &str, id: &str) -> Result<Device, Error> {
        self.call(Method::GET, &["users", user, "devices", id]).answer().await
    }

    /// Change some of a device's fields.
    ///
    /// `PATCH /v1/spaces/{space}/users/{user}/devices/{id}`
    pub async fn patch_device(&self, user: &str, id: &str, body: &Map<String, Value>) -> Result<Device, Error> {
        self.call(Method::PATCH, &["users", user, "devices", id]).json(body).answer().await
    }

    /// Save a device, to give it a priority or an external id.
    ///
    /// `PUT /v1/spaces/{space}/users/{user}/devices/{id}`
    pub async fn put_device(&self, user: &str, id: &str, body: &DeviceFields) -> Result<Saved<Device>, Error> {
        self.call(Method::PUT, &["users", user, "devices", id]).json(body).saved().await
    }

    /// Export all of a user's data as JSON Lines.
    ///
    /// The last line has the `type` `end`.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/export`
    pub async fn export_user(&self, user: &str) -> Result<Download, Error> {
        self.call(Method::GET, &["users", user, "export"]).download().await
    }

    /// Change or remove a user's language.
    ///
    /// For the user, and for services. Leave out `language` to remove it.
    ///
    /// `PUT /v1/spaces/{space}/users/{user}/language`
    pub async fn set_language(&self, user: &str, body: &LanguageFields) -> Result<User, Error> {
        self.call(Method::PUT, &["users", user, "language"]).json(body).answer().await
    }

    /// List a user's links that have not expired, by id.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/links`
    pub fn list_links(&self, user: &str) -> Pager<Link> {
        self.call(Method::GET, &["users", user, "links"]).pages()
    }

    /// Make a link that shows where a user is, to someone who has no account.
    ///
    /// `POST /v1/spaces/{space}/users/{user}/links`
    pub async fn make_link(&self, user: &str, body: &LinkFields) -> Result<NewLink, Error> {
        self.call(Method::POST, &["users", user, "links"]).json(body).answer().await
    }

    /// Revoke a link.
    ///
    /// `DELETE /v1/spaces/{space}/users/{user}/links/{id}`
    pub async fn revoke_link(&self, user: &str, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["users", user, "links", id]).done().await
    }

    /// Change or remove a user's name.
    ///
    /// For a guest, and for services. Leave out `name` to remove it.
    ///
    /// `PUT /v1/spaces/{space}/users/{user}/name`
    pub async fn rename_guest(&self, user: &str, body: &GuestFields) -> Result<User, Error> {
        self.call(Method::PUT, &["users", user, "name"]).json(body).answer().await
    }

    /// List the states that hold now for a user's subscriptions, by subscription and then by the user who is watched.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/states`
    pub fn list_states(&self, user: &str) -> Pager<HeldState> {
        self.call(Method::GET, &["users", user, "states"]).pages()
    }

    /// List where a user stood still, oldest first.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/stops`
    pub fn list_stops(&self, user: &str) -> Pager<TrackStop> {
        self.call(Method::GET, &["users", user, "stops"]).pages()
    }

    /// As [`list_stops`](Self::list_stops), with query parameters.
    pub fn list_stops_with(&self, user: &str, params: &ListStopsParams) -> Pager<TrackStop> {
        self.call(Method::GET, &["users", user, "stops"]).parameters(params).pages()
    }

    /// Download all the items of [`list_stops`](Self::list_stops) as one file.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/stops`
    pub async fn download_stops(&self, user: &str, params: &DownloadStopsParams) -> Result<Download, Error> {
        self.call(Method::GET, &["users", user, "stops"]).parameters(params).download().await
    }

    /// List a user's tokens, by id.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/tokens`
    pub fn list_tokens(&self, user: &str) -> Pager<Token> {
        self.call(Method::GET, &["users", user, "tokens"]).pages()
    }

    /// Create a token.
    ///
    /// A token that expires can create only tokens that expire no later than it does.
    ///
    /// `POST /v1/spaces/{space}/users/{user}/tokens`
    pub async fn make_token(&self, user: &str) -> Result<NewToken, Error> {
        self.call(Method::POST, &["users", user, "tokens"]).json(&Map::new()).answer().await
    }

    /// As [`make_token`](Self::make_token), with a body.
    pub async fn make_token_with(&self, user: &str, body: &TokenFields) -> Result<NewToken, Error> {
        self.call(Method::POST, &["users", user, "tokens"]).json(body).answer().await
    }

    /// Revoke a token, and close its streams.
    ///
    /// `DELETE /v1/spaces/{space}/users/{user}/tokens/{id}`
    pub async fn revoke_token(&self, user: &str, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["users", user, "tokens", id]).done().await
    }

    /// List a user's past fixes, oldest first.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/track`
    pub fn get_track(&self, user: &str) -> Pager<TimedFix> {
        self.call(Method::GET, &["users", user, "track"]).pages()
    }

    /// As [`get_track`](Self::get_track), with query parameters.
    pub fn get_track_with(&self, user: &str, params: &GetTrackParams) -> Pager<TimedFix> {
        self.call(Method::GET, &["users", user, "track"]).parameters(params).pages()
    }

    /// Download all the items of [`get_track`](Self::get_track) as one file.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/track`
    pub async fn download_track(&self, user: &str, params: &DownloadTrackParams) -> Result<Download, Error> {
        self.call(Method::GET, &["users", user, "track"]).parameters(params).download().await
    }

    /// List a user's trips between stops, oldest first.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/trips`
    pub fn list_trips(&self, user: &str) -> Pager<Trip> {
        self.call(Method::GET, &["users", user, "trips"]).pages()
    }

    /// As [`list_trips`](Self::list_trips), with query parameters.
    pub fn list_trips_with(&self, user: &str, params: &ListTripsParams) -> Pager<Trip> {
        self.call(Method::GET, &["users", user, "trips"]).parameters(params).pages()
    }

    /// Download all the items of [`list_trips`](Self::list_trips) as one file.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/trips`
    pub async fn download_trips(&self, user: &str, params: &DownloadTripsParams) -> Result<Download, Error> {
        self.call(Method::GET, &["users", user, "trips"]).parameters(params).download().await
    }
}
