//! The route that a Traccar server forwards positions to.

use utoipa_axum::routes;
use waypost_api::common::answer::Answer;
use waypost_gateways::trackers::traccar::{TraccarMessage, TraccarReceipt};

use crate::http::{
    Routes,
    request::{Call, RawRequest},
    response::HandlerResult,
};

const ACTION: &str = "forward positions from Traccar";

pub fn routes() -> Routes {
    Routes::new().routes(routes!(report_from_traccar_url, report_from_traccar))
}

/// Report a position that Traccar forwards as JSON
///
/// For services. A position that can never be used, or is from an unknown device, is dropped and gets a 200.
#[utoipa::path(post, path = "/v1/spaces/{space}/trackers/traccar", request_body = TraccarMessage,
    responses((status = 200, body = TraccarReceipt)))]
async fn report_from_traccar(mut call: Call) -> HandlerResult {
    call.session.view()?.viewer().require_service(ACTION)?;
    let message: TraccarMessage = call.body().await?;
    Ok(Answer::ok(message.report(&call.session).await?))
}

/// Report a position that Traccar forwards in a URL
///
/// For services. Each parameter has the name of Traccar's placeholder. Others are ignored.
#[utoipa::path(get, path = "/v1/spaces/{space}/trackers/traccar",
    params(
        ("uniqueId" = String, Query, description = "A device's `external_id`."),
        ("latitude" = Option<f64>, Query),
        ("longitude" = Option<f64>, Query),
        ("valid" = Option<bool>, Query, description = "If false, the coordinates are ignored."),
        ("fixTime" = Option<u64>, Query, description = "In milliseconds since 1970."),
        ("deviceTime" = Option<u64>, Query, description = "In milliseconds since 1970."),
        ("accuracy" = Option<f64>, Query, description = "In metres."),
        ("speed" = Option<f64>, Query, description = "In knots."),
        ("course" = Option<f64>, Query, description = "In degrees."),
        ("attributes" = Option<String>, Query, description = "JSON with `batteryLevel`, `ignition` and `motion`."),
    ),
    responses((status = 200, body = TraccarReceipt)))]
async fn report_from_traccar_url(request: RawRequest) -> HandlerResult {
    let session = request.session().await?;
    session.view()?.viewer().require_service(ACTION)?;
    let message =
        TraccarMessage::from_query(request.head.uri.query().unwrap_or_default(), session.limits().max_nesting);
    Ok(Answer::ok(message.report(&session).await?))
}
