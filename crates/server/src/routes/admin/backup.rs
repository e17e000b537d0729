//! Getting data out: a backup, and exports.

use std::convert::Infallible;

use axum::{
    body::{Body, Bytes},
    response::{IntoResponse, Response},
};
use futures_util::stream;
use utoipa_axum::routes;
use waypost_api::common::values::Nothing;
use waypost_archive::FILLER;
use waypost_export::ExportScope;
use waypost_runtime::session::Session;

use crate::{
    calls::ApiSession,
    http::{
        Routes,
        request::{Call, RawRequest},
        response::Refused,
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_backup)).routes(routes!(export_space)).routes(routes!(export_user))
}

/// Take a backup of every space
///
/// For the administrator. An error during the download shows only in the file, so check the file with `waypost verify`.
#[utoipa::path(get, path = "/v1/backup",
    responses((status = 200, body = Vec<u8>, content_type = "application/octet-stream")))]
async fn get_backup(request: RawRequest) -> Result<Response, Refused> {
    request.require_administrator("a backup")?;
    let (Nothing {}, heartbeat) = (request.params()?, request.app.settings.heartbeat);
    let frames = stream::unfold(request.app.backups.take(&request.app.runtime)?, move |mut frames| async move {
        let frame = tokio::time::timeout(heartbeat, frames.recv()).await.unwrap_or(Some(Bytes::from(FILLER)))?;
        Some((Ok::<_, Infallible>(frame), frames))
    });
    Ok(download("application/octet-stream", Body::from_stream(frames)))
}

/// Export a space as JSON Lines
///
/// For services. The last line has the `type` `end`.
#[utoipa::path(get, path = "/v1/spaces/{space}/export",
    responses((status = 200, body = String, content_type = "application/jsonl")))]
async fn export_space(call: Call) -> Result<Response, Refused> {
    call.session.view()?.viewer().require_service("export a space")?;
    lines(call.session, ExportScope::Space)
}

/// Export all of a user's data as JSON Lines
///
/// The last line has the `type` `end`.
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/export",
    responses((status = 200, body = String, content_type = "application/jsonl")))]
async fn export_user(call: Call) -> Result<Response, Refused> {
    let user = call.session.view()?.acting_for(&call.user()?)?.key;
    lines(call.session, ExportScope::User(user))
}

fn lines(session: ApiSession, scope: ExportScope) -> Result<Response, Refused> {
    let app = session.app();
    let lines =
        waypost_export::stream(Session::clone(&session), scope, app.render_cache.clone(), app.settings.heartbeat)?;
    Ok(download("application/jsonl", Body::from_stream(lines)))
}

fn download(media_type: &'static str, body: Body) -> Response {
    ([("content-type", media_type), ("content-disposition", "attachment"), ("x-accel-buffering", "no")], body)
        .into_response()
}
