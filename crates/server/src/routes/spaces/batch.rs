//! The route that saves and deletes many records in one request.

use utoipa_axum::routes;
use waypost_api::{
    common::answer::Answer,
    records::batch::{RecordBatch, RecordResults},
};

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(run_batch))
}

/// Save and delete many records
///
/// Each call is checked and applied as if it were sent alone, and a refused call does not fail the others. After a 503,
/// some calls may have been applied: send the batch again.
#[utoipa::path(post, path = "/v1/spaces/{space}/batch", request_body = RecordBatch,
    responses((status = 200, body = RecordResults)))]
async fn run_batch(Call { session, mut request, .. }: Call) -> HandlerResult {
    let limit = session.limits().max_place_bytes.max(session.limits().max_body_bytes);
    let body = request.read_body(session.own_body_limit(limit)?).await?;
    Ok(Answer::ok(session.run_batch(body).await?))
}
