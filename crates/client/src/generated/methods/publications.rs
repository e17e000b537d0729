// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: publications
impl Client {
    /// List the publications that the caller may read, by id.
    ///
    /// The list includes expired publications. To search the live ones, use a query.
    ///
    /// `GET /v1/spaces/{space}/publications`
    pub fn list_publications(&self) -> Pager<Publication> {
        self.call(Method::GET, &["publications"]).pages()
    }

    /// As [`list_publications`](Self::list_publications), with query parameters.
    pub fn list_publications_with(&self, params: &ListPublicationsParams) -> Pager<Publication> {
        self.call(Method::GET, &["publications"]).parameters(params).pages()
    }

    /// Publish, under an id that the server picks.
    ///
    /// `POST /v1/spaces/{space}/publications`
    pub async fn post_publication(&self, body: &PublicationFields) -> Result<Publication, Error> {
        self.call(Method::POST, &["publications"]).json(body).answer().await
    }

    /// Delete a publication, with its comments.
    ///
    /// `DELETE /v1/spaces/{space}/publications/{id}`
    pub async fn delete_publication(&self, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["publications", id]).done().await
    }

    /// As [`delete_publication`](Self::delete_publication), with query parameters.
    pub async fn delete_publication_with(&self, id: &str, params: &DeletePublicationParams) -> Result<(), Error> {
        self.call(Method::DELETE, &["publications", id]).parameters(params).done().await
    }

    /// Read a publication.
    ///
    /// `GET /v1/spaces/{space}/publications/{id}`
    pub async fn get_publication(&self, id: &str) -> Result<Publication, Error> {
        self.call(Method::GET, &["publications", id]).answer().await
    }

    /// Change some of a publication's fields.
    ///
    /// For the publication's author, and for staff.
    ///
    /// `PATCH /v1/spaces/{space}/publications/{id}`
    pub async fn patch_publication(&self, id: &str, body: &Map<String, Value>) -> Result<Publication, Error> {
        self.call(Method::PATCH, &["publications", id]).json(body).answer().await
    }

    /// As [`patch_publication`](Self::patch_publication), with query parameters.
    pub async fn patch_publication_with(
        &self,
        id: &str,
        body: &Map<String, Value>,
        params: &PatchPublicationParams,
    ) -> Result<Publication, Error> {
        self.call(Method::PATCH, &["publications", id]).json(body).parameters(params).answer().await
    }

    /// Create or replace a publication.
    ///
    /// For staff. A member may replace their own publication.
    ///
    /// `PUT /v1/spaces/{space}/publications/{id}`
    pub async fn put_publication(&self, id: &str, body: &PublicationFields) -> Result<Saved<Publication>, Error> {
        self.call(Method::PUT, &["publications", id]).json(body).saved().await
    }

    /// As [`put_publication`](Self::put_publication), with query parameters.
    pub async fn put_publication_with(
        &self,
        id: &str,
        body: &PublicationFields,
        params: &PutPublicationParams,
    ) -> Result<Saved<Publication>, Error> {
        self.call(Method::PUT, &["publications", id]).json(body).parameters(params).saved().await
    }

    /// Approve a publication that is held.
    ///
    /// For staff. Send the publication's ETag, so that you approve only the version that you have read.
    ///
    /// `PUT /v1/spaces/{space}/publications/{id}/approval`
    pub async fn approve_publication(&self, id: &str) -> Result<Publication, Error> {
        self.call(Method::PUT, &["publications", id, "approval"]).answer().await
    }

    /// Cancel a publication, and send the all-clear to those who got it.
    ///
    /// For its author, and for staff. The publication and its record of deliveries stay. Cancelling it again changes
    /// nothing.
    ///
    /// `POST /v1/spaces/{space}/publications/{id}/cancel`
    pub async fn cancel_publication(&self, id: &str, body: &AllClearFields) -> Result<Publication, Error> {
        self.call(Method::POST, &["publications", id, "cancel"]).json(body).answer().await
    }

    /// List who got each revision of a publication, and how each channel fared.
    ///
    /// For services. Users come in the order in which they were created.
    ///
    /// `GET /v1/spaces/{space}/publications/{id}/deliveries`
    pub fn list_deliveries(&self, id: &str) -> Pager<Delivery> {
        self.call(Method::GET, &["publications", id, "deliveries"]).pages()
    }

    /// Read all of a publication's deliveries as CSV.
    ///
    /// For services. Each row is one channel of one delivery. An id that starts like a formula gets a `'` before it.
    ///
    /// `GET /v1/spaces/{space}/publications/{id}/deliveries.csv`
    pub async fn export_deliveries(&self, id: &str) -> Result<Download, Error> {
        self.call(Method::GET, &["publications", id, "deliveries.csv"]).download().await
    }

    /// Report a publication to staff.
    ///
    /// Its author is not told.
    ///
    /// `POST /v1/spaces/{space}/publications/{id}/flags`
    pub async fn flag_publication(&self, id: &str, body: &FlagFields) -> Result<(), Error> {
        self.call(Method::POST, &["publications", id, "flags"]).json(body).done().await
    }
}
