// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: places
impl Client {
    /// List the entities, by attribute and then by value.
    ///
    /// `GET /v1/spaces/{space}/entities`
    pub fn list_entities(&self) -> Pager<Entity> {
        self.call(Method::GET, &["entities"]).pages()
    }

    /// List one attribute's entities, by value.
    ///
    /// `GET /v1/spaces/{space}/entities/{attribute}`
    pub fn list_entities_of(&self, attribute: &str) -> Pager<Entity> {
        self.call(Method::GET, &["entities", attribute]).pages()
    }

    /// Delete an entity.
    ///
    /// For staff.
    ///
    /// `DELETE /v1/spaces/{space}/entities/{attribute}/{value}`
    pub async fn delete_entity(&self, attribute: &str, value: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["entities", attribute, value]).done().await
    }

    /// Read an entity.
    ///
    /// `GET /v1/spaces/{space}/entities/{attribute}/{value}`
    pub async fn get_entity(&self, attribute: &str, value: &str) -> Result<Entity, Error> {
        self.call(Method::GET, &["entities", attribute, value]).answer().await
    }

    /// Change some of an entity's attributes.
    ///
    /// For staff.
    ///
    /// `PATCH /v1/spaces/{space}/entities/{attribute}/{value}`
    pub async fn patch_entity(&self, attribute: &str, value: &str, body: &Map<String, Value>) -> Result<Entity, Error> {
        self.call(Method::PATCH, &["entities", attribute, value]).json(body).answer().await
    }

    /// Create or replace an entity.
    ///
    /// For staff.
    ///
    /// `PUT /v1/spaces/{space}/entities/{attribute}/{value}`
    pub async fn put_entity(&self, attribute: &str, value: &str, body: &EntityFields) -> Result<Saved<Entity>, Error> {
        self.call(Method::PUT, &["entities", attribute, value]).json(body).saved().await
    }

    /// Plan the import of places.
    ///
    /// For staff. The body is a GeoJSON, KML, KMZ, CSV or .xlsx file, or a zip archive such as a shapefile or an IMDF
    /// venue. Nothing changes until you make the calls in the plan.
    ///
    /// `POST /v1/spaces/{space}/imports/places`
    pub async fn plan_places(&self, body: impl Into<Bytes>) -> Result<ImportPlan, Error> {
        self.call(Method::POST, &["imports", "places"]).bytes(body.into()).answer().await
    }

    /// As [`plan_places`](Self::plan_places), with query parameters.
    pub async fn plan_places_with(
        &self,
        body: impl Into<Bytes>,
        params: &PlanPlacesParams,
    ) -> Result<ImportPlan, Error> {
        self.call(Method::POST, &["imports", "places"]).bytes(body.into()).parameters(params).answer().await
    }

    /// List the places that the caller may see, by id or nearest first.
    ///
    /// `GET /v1/spaces/{space}/places`
    pub fn list_places(&self) -> Pager<Place> {
        self.call(Method::GET, &["places"]).pages()
    }

    /// As [`list_places`](Self::list_places), with query parameters.
    pub fn list_places_with(&self, params: &ListPlacesParams) -> Pager<Place> {
        self.call(Method::GET, &["places"]).parameters(params).pages()
    }

    /// Create a place, with an id that the server picks.
    ///
    /// A member's place can't have a parent, an alias or `exclusive`. Other members see it only if its audience lists
    /// them.
    ///
    /// `POST /v1/spaces/{space}/places`
    pub async fn post_place(&self, body: &PlaceFields) -> Result<Place, Error> {
        self.call(Method::POST, &["places"]).json(body).answer().await
    }

    /// Delete a place.
    ///
    /// The place's children move up to its parent. So do the users who had reported the place by name.
    ///
    /// `DELETE /v1/spaces/{space}/places/{id}`
    pub async fn delete_place(&self, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["places", id]).done().await
    }

    /// Read a place.
    ///
    /// `GET /v1/spaces/{space}/places/{id}`
    pub async fn get_place(&self, id: &str) -> Result<Place, Error> {
        self.call(Method::GET, &["places", id]).answer().await
    }

    /// Change some of a place's fields.
    ///
    /// For the place's creator, and for staff.
    ///
    /// `PATCH /v1/spaces/{space}/places/{id}`
    pub async fn patch_place(&self, id: &str, body: &Map<String, Value>) -> Result<Place, Error> {
        self.call(Method::PATCH, &["places", id]).json(body).answer().await
    }

    /// Create or replace a place.
    ///
    /// For staff. A member may replace a place that they created.
    ///
    /// `PUT /v1/spaces/{space}/places/{id}`
    pub async fn put_place(&self, id: &str, body: &PlaceFields) -> Result<Saved<Place>, Error> {
        self.call(Method::PUT, &["places", id]).json(body).saved().await
    }

    /// List the users in a place whom the caller may see.
    ///
    /// `GET /v1/spaces/{space}/places/{id}/occupants`
    pub async fn list_occupants(&self, id: &str) -> Result<Occupants, Error> {
        self.call(Method::GET, &["places", id, "occupants"]).answer().await
    }

    /// Count the visits to each place, by time and then by place.
    ///
    /// For staff. Only hours that have ended are counted. A figure that comes from fewer than five people is left
    /// out.
    ///
    /// `GET /v1/spaces/{space}/stats/places`
    pub fn list_place_stats(&self) -> Pager<PlaceVisits> {
        self.call(Method::GET, &["stats", "places"]).pages()
    }

    /// As [`list_place_stats`](Self::list_place_stats), with query parameters.
    pub fn list_place_stats_with(&self, params: &ListPlaceStatsParams) -> Pager<PlaceVisits> {
        self.call(Method::GET, &["stats", "places"]).parameters(params).pages()
    }
}
