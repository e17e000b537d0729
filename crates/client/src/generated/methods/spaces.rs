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
    /// For the administrator, and for the space's services.
    ///
    /// `PATCH /v1/spaces/{space}`
    pub async fn patch_space(&self, body: &Map<String, Value>) -> Result<Space, Error> {
        self.call(Method::PATCH, &[]).json(body).answer().await
    }

    /// Create a space, or replace its settings.
    ///
    /// Only the administrator can create a space. The space's services may also change its settings.
    ///
    /// `PUT /v1/spaces/{space}`
    pub async fn put_space(&self, body: &SpaceFields) -> Result<Saved<Space>, Error> {
        self.call(Method::PUT, &[]).json(body).saved().await
    }

    /// Read the counts and latencies of the last half hour.
    ///
    /// For services. The figures are reset when the server restarts.
    ///
    /// `GET /v1/spaces/{space}/activity`
    pub async fn get_activity(&self) -> Result<Activity, Error> {
        self.call(Method::GET, &["activity"]).answer().await
    }

    /// Stop accepting JWTs.
    ///
    /// For services. The users that JWTs created are kept.
    ///
    /// `DELETE /v1/spaces/{space}/jwt`
    pub async fn delete_jwt(&self) -> Result<(), Error> {
        self.call(Method::DELETE, &["jwt"]).done().await
    }

    /// Read the space's settings for JWTs.
    ///
    /// For services.
    ///
    /// `GET /v1/spaces/{space}/jwt`
    pub async fn get_jwt(&self) -> Result<JwtFields, Error> {
        self.call(Method::GET, &["jwt"]).answer().await
    }

    /// Change some of the settings for JWTs.
    ///
    /// For services. The secret is kept unless the patch gives a new one.
    ///
    /// `PATCH /v1/spaces/{space}/jwt`
    pub async fn patch_jwt(&self, body: &Map<String, Value>) -> Result<JwtFields, Error> {
        self.call(Method::PATCH, &["jwt"]).json(body).answer().await
    }

    /// Accept an app's JWTs as tokens.
    ///
    /// For services. A JWT's `sub` is the user's id, and the user is created at first use. Changing these settings
    /// closes the streams that were opened with JWTs.
    ///
    /// `PUT /v1/spaces/{space}/jwt`
    pub async fn put_jwt(&self, body: &JwtFields) -> Result<Saved<JwtFields>, Error> {
        self.call(Method::PUT, &["jwt"]).json(body).saved().await
    }

    /// Read the server's settings that the pages need.
    ///
    /// For staff, because the map tiles' URL may contain a key. With `--public-map-tiles`, for every user and link.
    ///
    /// `GET /v1/spaces/{space}/site`
    pub async fn get_site(&self) -> Result<Site, Error> {
        self.call(Method::GET, &["site"]).answer().await
    }
}
