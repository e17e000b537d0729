// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: spaces
impl Client {
    /// List the spaces.
    ///
    /// For the administrator.
    ///
    /// `GET /v1/spaces`
    pub fn list_spaces(&self) -> Pager<Space> {
        self.call_server(Method::GET, &["v1", "spaces"]).pages()
    }

    /// Delete a space, with all that is in it.
    ///
    /// For the administrator.
    ///
    /// `DELETE /v1/spaces/{space}`
    pub async fn delete_space(&self) -> Result<(), Error> {
        self.call(Method::DELETE, &[]).done().await
    }

    /// Read a space's settings.
    ///
    /// `GET /v1/spaces/{space}`
    pub async fn get_space(&self) -> Result<Space, Error> {
        self.call(Method::GET, &[]).answer().await
    }

    /// Change some of a space's settings.
    ///
    /// For the administrator and its services.
    ///
    /// `PATCH /v1/spaces/{space}`
    pub async fn patch_space(&self, body: &Map<String, Value>) -> Result<Space, Error> {
        self.call(Method::PATCH, &[]).json(body).answer().await
    }

    /// Create a space, or replace its settings.
    ///
    /// The administrator creates one. Its services may change it too.
    ///
    /// `PUT /v1/spaces/{space}`
    pub async fn put_space(&self, body: &SpaceFields) -> Result<Saved<Space>, Error> {
        self.call(Method::PUT, &[]).json(body).saved().await
    }

    /// Read the counts and latencies of the last half hour.
    ///
    /// For services. They start again with the server.
    ///
    /// `GET /v1/spaces/{space}/activity`
    pub async fn get_activity(&self) -> Result<Activity, Error> {
        self.call(Method::GET, &["activity"]).answer().await
    }

    /// Take no more JWTs.
    ///
    /// For services. The users whom they made stay.
    ///
    /// `DELETE /v1/spaces/{space}/jwt`
    pub async fn delete_jwt(&self) -> Result<(), Error> {
        self.call(Method::DELETE, &["jwt"]).done().await
    }

    /// Read whose JWTs the space takes.
    ///
    /// For services.
    ///
    /// `GET /v1/spaces/{space}/jwt`
    pub async fn get_jwt(&self) -> Result<JwtFields, Error> {
        self.call(Method::GET, &["jwt"]).answer().await
    }

    /// Change some of the settings for JWTs.
    ///
    /// For services. The secret stays unless it is given.
    ///
    /// `PATCH /v1/spaces/{space}/jwt`
    pub async fn patch_jwt(&self, body: &Map<String, Value>) -> Result<JwtFields, Error> {
        self.call(Method::PATCH, &["jwt"]).json(body).answer().await
    }

    /// Take an app's JWTs as tokens.
    ///
    /// For services. A JWT's `sub` is the user, who is made at its first use. A change ends the streams that JWTs
    /// opened.
    ///
    /// `PUT /v1/spaces/{space}/jwt`
    pub async fn put_jwt(&self, body: &JwtFields) -> Result<Saved<JwtFields>, Error> {
        self.call(Method::PUT, &["jwt"]).json(body).saved().await
    }

    /// Read the server's settings that a page needs.
    ///
    /// For staff, since the tiles' URL may hold a key.
    ///
    /// `GET /v1/spaces/{space}/site`
    pub async fn get_site(&self) -> Result<Site, Error> {
        self.call(Method::GET, &["site"]).answer().await
    }
}
