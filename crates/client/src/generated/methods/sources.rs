// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: sources
impl Client {
    /// List the sources with their health, by id.
    ///
    /// For staff.
    ///
    /// `GET /v1/spaces/{space}/sources`
    pub fn list_sources(&self) -> Pager<PolledSource> {
        self.call(Method::GET, &["sources"]).pages()
    }

    /// Delete a source.
    ///
    /// For staff, or for services if it reads positions. The publications that it made stay.
    ///
    /// `DELETE /v1/spaces/{space}/sources/{id}`
    pub async fn delete_source(&self, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["sources", id]).done().await
    }

    /// Read a source and its health.
    ///
    /// For staff.
    ///
    /// `GET /v1/spaces/{space}/sources/{id}`
    pub async fn get_source(&self, id: &str) -> Result<PolledSource, Error> {
        self.call(Method::GET, &["sources", id]).answer().await
    }

    /// Change some of a source's fields.
    ///
    /// For staff.
    ///
    /// `PATCH /v1/spaces/{space}/sources/{id}`
    pub async fn patch_source(&self, id: &str, body: &Map<String, Value>) -> Result<PolledSource, Error> {
        self.call(Method::PATCH, &["sources", id]).json(body).answer().await
    }

    /// Have the server poll a feed, or read positions from its MQTT broker.
    ///
    /// A feed is for staff. A private address is refused, unless `--outbound-allow` lists it. MQTT is for services,
    /// and only the administrator may give a topic outside `PREFIX/SPACE/`.
    ///
    /// `PUT /v1/spaces/{space}/sources/{id}`
    pub async fn put_source(&self, id: &str, body: &SourceFields) -> Result<Saved<PolledSource>, Error> {
        self.call(Method::PUT, &["sources", id]).json(body).saved().await
    }
}
