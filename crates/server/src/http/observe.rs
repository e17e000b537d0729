//! Middleware for every request: it counts and logs the request, adds common headers, and turns a panic into a 500.

use std::{panic::AssertUnwindSafe, sync::Arc, time::Instant};

use axum::{
    extract::{MatchedPath, Request, State},
    http::{
        HeaderValue,
        header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS},
    },
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::FutureExt;
use tracing::Instrument;
use waypost_runtime::metrics::RequestLabels;

use super::{client_address, response::Refused};
use crate::app::App;

pub async fn observe(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let started = Instant::now();
    let method = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"].into_iter().find(|known| request.method() == *known);
    let route = request.extensions().get::<MatchedPath>().map_or("unknown", MatchedPath::as_str).to_owned();
    let trusted = app.settings.web.trusted_proxies.as_ref();
    let is_logged = tracing::enabled!(tracing::Level::DEBUG);
    let client = is_logged.then(|| client_address::address(request.extensions(), request.headers(), trusted)).flatten();

    let span = tracing::debug_span!("request", id = is_logged.then(rand::random::<u32>));
    let answered = AssertUnwindSafe(next.run(request).instrument(span.clone())).catch_unwind().await;
    let mut response = answered.unwrap_or_else(|_| Refused(app.host.note_panic(&route)).into_response());
    response.headers_mut().entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));

    let (method, status) = (method.unwrap_or("other"), response.status().as_u16());
    let client = client.map(tracing::field::display);
    tracing::debug!(parent: &span, method, route, status, client, duration_us = started.elapsed().as_micros() as u64, "request");
    app.host.metrics.requests.get_or_create(&RequestLabels { method, route, status }).inc();
    response
}
