// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: tours
impl Client {
    /// List the tours, by id.
    ///
    /// `GET /v1/spaces/{space}/tours`
    pub fn list_tours(&self) -> Pager<Tour> {
        self.call(Method::GET, &["tours"]).pages()
    }

    /// Delete a tour.
    ///
    /// For staff. Its publications stay.
    ///
    /// `DELETE /v1/spaces/{space}/tours/{id}`
    pub async fn delete_tour(&self, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["tours", id]).done().await
    }

    /// Read a tour.
    ///
    /// `GET /v1/spaces/{space}/tours/{id}`
    pub async fn get_tour(&self, id: &str) -> Result<Tour, Error> {
        self.call(Method::GET, &["tours", id]).answer().await
    }

    /// Change some of a tour's fields.
    ///
    /// For staff.
    ///
    /// `PATCH /v1/spaces/{space}/tours/{id}`
    pub async fn patch_tour(&self, id: &str, body: &Map<String, Value>) -> Result<Tour, Error> {
        self.call(Method::PATCH, &["tours", id]).json(body).answer().await
    }

    /// Create or replace a tour.
    ///
    /// For staff.
    ///
    /// `PUT /v1/spaces/{space}/tours/{id}`
    pub async fn put_tour(&self, id: &str, body: &TourFields) -> Result<Saved<Tour>, Error> {
        self.call(Method::PUT, &["tours", id]).json(body).saved().await
    }

    /// Read a tour's stops with their publications, in the caller's language.
    ///
    /// `GET /v1/spaces/{space}/tours/{id}/stops`
    pub async fn get_tour_stops(&self, id: &str) -> Result<TourStops, Error> {
        self.call(Method::GET, &["tours", id, "stops"]).answer().await
    }
}
