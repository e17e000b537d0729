// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: app
impl Client {
    /// Read how the visitor's app looks.
    ///
    /// It needs no token.
    ///
    /// `GET /v1/spaces/{space}/app`
    pub async fn get_app(&self) -> Result<AppSettings, Error> {
        self.call(Method::GET, &["app"]).answer().await
    }

    /// Change some of the app's settings.
    ///
    /// For staff.
    ///
    /// `PATCH /v1/spaces/{space}/app`
    pub async fn patch_app(&self, body: &Map<String, Value>) -> Result<AppSettings, Error> {
        self.call(Method::PATCH, &["app"]).json(body).answer().await
    }

    /// Set how the visitor's app looks.
    ///
    /// For staff.
    ///
    /// `PUT /v1/spaces/{space}/app`
    pub async fn put_app(&self, body: &AppSettings) -> Result<AppSettings, Error> {
        self.call(Method::PUT, &["app"]).json(body).answer().await
    }

    /// Read the app's logo.
    ///
    /// It needs no token. A large logo is scaled down, as a thumbnail is.
    ///
    /// `GET /v1/spaces/{space}/app/logo`
    pub async fn get_app_logo(&self) -> Result<Download, Error> {
        self.call(Method::GET, &["app", "logo"]).download().await
    }

    /// Read the web manifest, by which a phone installs the app under its own name.
    ///
    /// It needs no token.
    ///
    /// `GET /v1/spaces/{space}/app/manifest`
    pub async fn get_app_manifest(&self) -> Result<Map<String, Value>, Error> {
        self.call(Method::GET, &["app", "manifest"]).answer().await
    }
}
