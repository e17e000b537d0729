//! The routes for health checks and metrics.

use std::sync::Arc;

use axum::{
    extract::State,
    http::{HeaderMap, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use utoipa_axum::routes;
use waypost_engine::Caller;
use waypost_model::{Code, Refusal};
use waypost_runtime::secrets;

use crate::{
    app::App,
    http::{Routes, request::bearer, response::Refused},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(healthz)).routes(routes!(readyz)).routes(routes!(metrics))
}

/// Whether the process is alive
#[utoipa::path(get, path = "/healthz", responses((status = 200, body = String)))]
async fn healthz() -> &'static str {
    "ok\n"
}

/// Whether the server takes calls
#[utoipa::path(get, path = "/readyz", responses((status = 200, body = String)))]
async fn readyz(State(app): State<Arc<App>>) -> Result<&'static str, Refused> {
    if app.host.stopping.is_cancelled() {
        return Err(Refusal::new(Code::Unavailable, "the server is stopping").into());
    }
    app.runtime.deployment.require_ready()?;
    Ok("ready\n")
}

/// Prometheus metrics
///
/// The counts reveal users' activity, so this needs the administrator's token or the metrics token.
#[utoipa::path(get, path = "/metrics",
    responses((status = 200, body = String, content_type = "application/openmetrics-text")))]
async fn metrics(State(app): State<Arc<App>>, headers: HeaderMap) -> Result<Response, Refused> {
    let metrics_token = app.settings.metrics_token.as_deref().map(secrets::hash);
    if matches!(app.runtime.caller(bearer(&headers)?), Caller::Token(hash) if Some(hash) != metrics_token) {
        return Err(
            Refusal::new(Code::Unauthorized, "this needs the administrator's token or the metrics token").into()
        );
    }
    let text = app.host.metrics_text().await?;
    Ok(([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text).into_response())
}
