use axum::{
    extract::{FromRequestParts, WebSocketUpgrade},
    http::header::AUTHORIZATION,
    response::Response,
};
use utoipa_axum::routes;
use waypost_model::{Code, Refusal};

use super::{Routes, call::Incoming, respond::Refused};
use crate::{socket, wire::values::Nothing};

/// The default of 128 KiB would be most of what an idle socket costs.
const READ_BUFFER_BYTES: usize = 2048;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(open_socket))
}

/// Open a WebSocket, to make pipelined calls and receive notifications
///
/// Each message is one JSON object: a `ClientFrame` up, and a `ServerFrame` down. A browser, which can't set a
/// header, sends its token in a first frame whose `op` is `auth`.
#[utoipa::path(get, path = "/v1/spaces/{space}/socket", responses((status = 101)))]
async fn open_socket(mut request: Incoming) -> Result<Response, Refused> {
    let (Nothing {}, space) = (request.params()?, request.id("space")?);
    let session = request.head.headers.contains_key(AUTHORIZATION).then(|| request.session()).transpose()?;
    let upgrade = WebSocketUpgrade::from_request_parts(&mut request.head, &()).await.map_err(|rejection| {
        Refusal::new(Code::InvalidField, format!("this route needs a WebSocket handshake: {rejection}"))
    })?;
    let admitted = session.map(|session| session.lease_stream().map(|lease| (session, lease))).transpose()?;

    let (app, limit) = (request.app.clone(), request.app.settings.limits.max_body_bytes);
    let tracked = app.sockets.token();
    let upgrade = upgrade.read_buffer_size(READ_BUFFER_BYTES).max_message_size(limit).max_frame_size(limit);
    Ok(upgrade.on_upgrade(async move |websocket| {
        socket::serve(websocket, &app, &space, admitted).await;
        drop(tracked);
    }))
}
