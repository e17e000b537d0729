//! The routes for tours.

use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        edit::MergePatch,
        page::{Page, Paging, rows_after},
    },
    records::tour::{Tour, TourFields, TourStops},
};
use waypost_engine::{RecordId, commands};

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_tours))
        .routes(routes!(get_tour, put_tour, patch_tour, delete_tour))
        .routes(routes!(get_tour_stops))
}

/// List the tours, by id
#[utoipa::path(get, path = "/v1/spaces/{space}/tours", params(Paging), responses((status = 200, body = Page<Tour>)))]
async fn list_tours(Call { session, params: paging, .. }: Call<Paging>) -> HandlerResult {
    let answer = session.scan(move |view| {
        let tours = rows_after(&view.catalog.tours, paging.after_id()?);
        paging
            .page(tours.map(|(id, row)| (id, Tour::new(&view.catalog, view.viewer(), row, view.now()))))
            .map(Answer::ok)
    });
    Ok(answer.await?)
}

/// Read a tour
#[utoipa::path(get, path = "/v1/spaces/{space}/tours/{id}", responses((status = 200, body = Tour)))]
async fn get_tour(call: Call) -> HandlerResult {
    let view = call.session.view()?;
    Ok(Answer::record(
        false,
        Tour::new(&view.catalog, view.viewer(), view.catalog.find_tour(&call.id("id")?)?, view.now()),
    ))
}

/// Create or replace a tour
///
/// For staff.
#[utoipa::path(put, path = "/v1/spaces/{space}/tours/{id}", request_body = TourFields,
    responses((status = 200, body = Tour), (status = 201, body = Tour)))]
async fn put_tour(call: Call) -> HandlerResult {
    let id = call.id("id")?;
    call.save(RecordId::Tour(id.clone()), move |session, body| {
        Ok(commands::PutTour { id: id.clone(), record: Box::new(session.parse::<TourFields>(body)?.checked()?) })
    })
    .await
}

/// Change some of a tour's fields
///
/// For staff.
#[utoipa::path(patch, path = "/v1/spaces/{space}/tours/{id}", request_body = MergePatch, responses((status = 200, body = Tour)))]
async fn patch_tour(call: Call) -> HandlerResult {
    put_tour(call).await
}

/// Delete a tour
///
/// For staff. Its publications stay.
#[utoipa::path(delete, path = "/v1/spaces/{space}/tours/{id}", responses((status = 204)))]
async fn delete_tour(call: Call) -> HandlerResult {
    let id = call.id("id")?;
    call.delete(RecordId::Tour(id.clone()), commands::DeleteTour { id }).await
}

/// Read a tour's stops with their publications, in the caller's language
#[utoipa::path(get, path = "/v1/spaces/{space}/tours/{id}/stops", responses((status = 200, body = TourStops)))]
async fn get_tour_stops(call: Call) -> HandlerResult {
    let id = call.id("id")?;
    let answer = call.session.scan(move |view| {
        Ok(Answer::ok(TourStops::new(&view.catalog, view.viewer(), view.catalog.find_tour(&id)?, view.now())))
    });
    Ok(answer.await?)
}
