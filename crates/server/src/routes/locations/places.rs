//! The routes for places and their occupants.

use std::sync::Arc;

use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        edit::MergePatch,
        page::{Page, Paging},
        values::Name,
    },
    locations::location::checked_point,
    records::place::{Occupants, Place, PlaceFields},
};
use waypost_engine::{RecordId, Target, commands};
use waypost_geo::nearest_first;
use waypost_model::PlaceRow;
use waypost_runtime::secrets;

use crate::{
    calls::Attempt,
    http::{Routes, request::Call, response::HandlerResult},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_places, post_place))
        .routes(routes!(get_place, put_place, patch_place, delete_place))
        .routes(routes!(list_occupants))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct PlaceSearch {
    /// Only places of this kind.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    kind: Option<Name>,
    /// With `lon`: list only places that have a shape, nearest to this point first.
    #[param(minimum = -90, maximum = 90)]
    lat: Option<f64>,
    #[param(minimum = -180, maximum = 180)]
    lon: Option<f64>,
    /// The most items to return: 1 to 1000. By default, 100.
    limit: Option<usize>,
    /// The `cursor` of the previous page.
    cursor: Option<String>,
}

/// List the places that the caller may see, by id or nearest first
#[utoipa::path(get, path = "/v1/spaces/{space}/places", params(PlaceSearch),
    responses((status = 200, body = Page<Place>)))]
async fn list_places(call: Call<PlaceSearch>) -> HandlerResult {
    let PlaceSearch { kind, lat, lon, limit, cursor } = call.params;
    let (point, paging) = (checked_point(lat, lon)?, Paging { limit, cursor });
    let answer = call.session.scan(move |view| {
        let (catalog, viewer) = (&view.catalog, view.viewer());
        let is_listed = |place: &&Arc<PlaceRow>| {
            viewer.knows(place) && kind.as_ref().is_none_or(|kind| place.record.kind.as_ref() == Some(&kind.0))
        };
        let Some(point) = point else {
            let places = catalog.places.after(paging.after_id()?).filter(is_listed);
            return paging
                .page(places.map(|place| (Name::from(&place.id), Place::new(catalog, viewer, place))))
                .map(Answer::ok);
        };
        let after = paging.after::<(f64, Name)>()?;
        let shapes = catalog
            .places
            .all()
            .filter(is_listed)
            .filter_map(|place| Some((&place.id, &place.record.shape.as_ref()?.0)));
        let keys = nearest_first(point, shapes.collect()).map(|(distance_m, id)| (distance_m, Name::from(id)));
        let entries = keys.filter(|key| Some(key) > after.as_ref()).filter_map(|key| {
            let place = Place::new(catalog, viewer, catalog.places.named(&key.1.0)?).at_distance(key.0);
            Some((key, place))
        });
        paging.page(entries).map(Answer::ok)
    });
    Ok(answer.await?)
}

/// Create a place, with an id that the server picks
///
/// A member's place can't have a parent, an alias or `exclusive`. Other members see it only if its audience lists them.
#[utoipa::path(post, path = "/v1/spaces/{space}/places", request_body = PlaceFields,
    responses((status = 201, body = Place)))]
async fn post_place(mut call: Call) -> HandlerResult {
    let body = call.request.read_body(call.session.own_body_limit(call.session.limits().max_place_bytes)?).await?;
    let command = call.session.save_place(Target::Picked(secrets::random_id()), body).await?;
    call.run(command).await
}

/// Read a place
#[utoipa::path(get, path = "/v1/spaces/{space}/places/{id}", responses((status = 200, body = Place)))]
async fn get_place(call: Call) -> HandlerResult {
    let view = call.session.view()?;
    let place = view.catalog.find_place(view.viewer(), &call.id("id")?)?;
    Ok(Answer::record(false, Place::new(&view.catalog, view.viewer(), place)))
}

/// Create or replace a place
///
/// For staff. A member may replace a place that they created.
#[utoipa::path(put, path = "/v1/spaces/{space}/places/{id}", request_body = PlaceFields,
    responses((status = 200, body = Place), (status = 201, body = Place)))]
async fn put_place(mut call: Call) -> HandlerResult {
    let id = call.id("id")?;
    let edit = call.edit(RecordId::Place(id.clone())).await?;
    let save = move |attempt: Attempt| {
        let target = Target::Named(id.clone());
        async move {
            let command = attempt.session.save_place(target, attempt.body.clone()).await?;
            attempt.run(command).await
        }
    };
    Ok(call.session.edit_by(edit, save).await?)
}

/// Change some of a place's fields
///
/// For the place's creator, and for staff.
#[utoipa::path(patch, path = "/v1/spaces/{space}/places/{id}", request_body = MergePatch,
    responses((status = 200, body = Place)))]
async fn patch_place(call: Call) -> HandlerResult {
    put_place(call).await
}

/// Delete a place
///
/// The place's children move up to its parent. So do the users who had reported the place by name.
#[utoipa::path(delete, path = "/v1/spaces/{space}/places/{id}", responses((status = 204)))]
async fn delete_place(call: Call) -> HandlerResult {
    let id = call.id("id")?;
    call.delete(RecordId::Place(id.clone()), commands::DeletePlace { id }).await
}

/// List the users in a place whom the caller may see
#[utoipa::path(get, path = "/v1/spaces/{space}/places/{id}/occupants", responses((status = 200, body = Occupants)))]
async fn list_occupants(call: Call) -> HandlerResult {
    let place = call.id("id")?;
    call.run(commands::ListOccupants { place }).await
}
