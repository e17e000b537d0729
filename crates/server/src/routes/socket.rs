//! The routes for opening a WebSocket.

use axum::{http::header::AUTHORIZATION, response::Response};
use utoipa_axum::routes;
use waypost_api::common::values::Nothing;
use waypost_model::{Code, Refusal};

use crate::{
    http::{Routes, request::RawRequest, response::Refused},
    socket::{self, Socket},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(open_socket))
}

/// Open a WebSocket, to make pipelined calls and receive notifications
///
/// Each message is one JSON object. The client sends a `ClientFrame`, and the server sends a `ServerFrame`. A browser
/// can't set the `Authorization` header, so it sends its token in a first frame whose `op` is `auth`.
#[utoipa::path(get, path = "/v1/spaces/{space}/socket", responses((status = 101)))]
async fn open_socket(mut request: RawRequest) -> Result<Response, Refused> {
    let (Nothing {}, space) = (request.params()?, request.id("space")?);
    let session = if request.head.headers.contains_key(AUTHORIZATION) { Some(request.session().await?) } else { None };
    let (response, opened) =
        Socket::accept(&mut request.head, request.app.settings.limits.max_body_bytes).map_err(|error| {
            Refusal::new(Code::InvalidField, format!("this route needs a WebSocket handshake: {error}"))
        })?;
    let admitted = session.map(|session| session.guard_stream().map(|guard| (session, guard))).transpose()?;
    let app = request.app.clone();
    request.app.host.tasks.spawn(async move {
        if let Some(socket) = &mut Box::pin(opened).await {
            socket::serve(socket, &app, &space, admitted).await;
        }
    });
    Ok(response)
}
