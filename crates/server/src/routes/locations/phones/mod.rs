//! The routes that off-the-shelf phone apps report to.

mod request;

use axum::http::StatusCode;
use tokio::sync::Semaphore;
use utoipa_axum::routes;
use waypost_api::common::answer::Answer;
use waypost_gateways::phones::{
    osmand,
    overland::{self, OverlandBatch, OverlandReceipt},
    owntracks::{self, OwnTracksFriend, OwnTracksMessage},
};
use waypost_model::{Code, Refusal};

use self::request::{PhoneRequest, header_token};
use crate::http::{
    Routes,
    response::{HandlerResult, Refused},
};

/// The token may be in the body, so this much is read before authentication.
const MAX_OSMAND_BYTES: usize = 64 << 10;
/// Limits how many larger bodies are held at once. A batch can exceed `MAX_OSMAND_BYTES`, and has its token at the end.
static LARGE_OSMAND_BODIES: Semaphore = Semaphore::const_new(8);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(report_from_owntracks))
        .routes(routes!(report_from_osmand, post_from_osmand))
        .routes(routes!(report_from_overland))
}

/// Report from OwnTracks
///
/// Use the token as the password. The answer lists up to 100 other users whom the caller may see. A message that can
/// never be valid is dropped, and gets a 200. A caller over the rate limit gets a 503.
#[utoipa::path(post, path = "/v1/spaces/{space}/phones/owntracks", request_body = OwnTracksMessage,
    security(("password" = []), ("token" = [])), responses((status = 200, body = Vec<OwnTracksFriend>)))]
async fn report_from_owntracks(phone_request: PhoneRequest) -> HandlerResult {
    let phone = phone_request.report("owntracks", owntracks::read).await?;
    // The report is already stored, so a failure to list friends must not fail the request.
    Ok(Answer::ok(phone.friends(OwnTracksFriend::new).await.unwrap_or_default()))
}

/// Report in the OsmAnd protocol
///
/// A message without coordinates is a heartbeat. A message that can never be valid is dropped, and gets a 200. A caller
/// over the rate limit gets a 503.
#[utoipa::path(get, path = "/v1/spaces/{space}/phones/osmand", security(("device" = []), ("token" = [])),
    params(
        ("lat" = Option<f64>, Query),
        ("lon" = Option<f64>, Query),
        ("location" = Option<String>, Query, description = "`lat,lon`, in place of those two."),
        ("valid" = Option<bool>, Query, description = "If false, the coordinates are ignored."),
        ("timestamp" = Option<String>, Query, description = "Seconds or milliseconds since 1970, or ISO 8601."),
        ("accuracy" = Option<f64>, Query, description = "In metres."),
        ("speed" = Option<f64>, Query),
        ("speed_unit" = Option<String>, Query, description = "`kn` (the default), `mps`, `kmh` or `mph`."),
        ("bearing" = Option<f64>, Query, description = "In degrees. Or `heading`."),
        ("batt" = Option<f64>, Query, description = "The battery's charge in percent. Or `batteryLevel`."),
        ("ignition" = Option<bool>, Query),
        ("is_moving" = Option<bool>, Query,
            description = "If false, the user stays in place for up to 30 days. Or `motion`."),
        ("wifi" = Option<String>, Query, description = "`BSSID,dBm`, once for each access point."),
    ),
    responses((status = 200)))]
async fn report_from_osmand(mut phone_request: PhoneRequest) -> Result<StatusCode, Refused> {
    let app = phone_request.request.app.clone();
    let max_bytes = app.settings.limits.max_body_bytes;
    let is_small = phone_request.read(MAX_OSMAND_BYTES.min(max_bytes)).await?;
    let busy = |_| Refusal::new(Code::Unavailable, "too many large batches are being read");
    let permit = (!is_small).then(|| LARGE_OSMAND_BODIES.try_acquire().map_err(busy)).transpose()?;
    let is_whole = is_small || phone_request.read(max_bytes).await?;
    let head = &phone_request.request.head;
    let query = head.uri.query().unwrap_or_default();
    let message = osmand::Message::new(query, &phone_request.bytes, app.settings.limits.max_nesting);
    let in_header = header_token(&head.headers);
    let phone = phone_request.admit("osmand", message.token().or(in_header.as_deref())).await?;
    if is_whole {
        let readings = message.readings();
        drop((message, phone_request, permit));
        phone.report(readings).await?;
    } else {
        drop(permit);
        phone_request.discard_rest().await;
        phone.drop_too_large().await;
    }
    Ok(StatusCode::OK)
}

/// Report from Traccar Client
///
/// Send the same parameters as for GET, in the query string, a form or both. Or send JSON with `device_id` and
/// `location`. `device_id` is the token. `location` is an object or an array of objects, each with `timestamp`,
/// `is_moving` and `coords` (`latitude`, `longitude`, `accuracy`, `speed` in m/s, `heading`).
#[utoipa::path(post, path = "/v1/spaces/{space}/phones/osmand", security(("device" = []), ("token" = [])),
    request_body(content((Option<Object> = "application/x-www-form-urlencoded"),
        (Option<Object> = "application/json"))),
    responses((status = 200)))]
async fn post_from_osmand(phone_request: PhoneRequest) -> Result<StatusCode, Refused> {
    report_from_osmand(phone_request).await
}

/// Report from Overland
///
/// A point that can never be valid is dropped, and does not fail the others. A caller over the rate limit gets a 503.
#[utoipa::path(post, path = "/v1/spaces/{space}/phones/overland", request_body = OverlandBatch,
    responses((status = 200, body = OverlandReceipt)))]
async fn report_from_overland(phone_request: PhoneRequest) -> HandlerResult {
    phone_request.report("overland", overland::read).await?;
    Ok(Answer::ok(overland::RECEIPT))
}
