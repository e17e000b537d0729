//! The response for server-sent events.

use std::convert::Infallible;

use axum::{
    body::{Body, Bytes},
    response::{IntoResponse, Response},
};
use futures_util::{Stream, StreamExt, stream};

/// An empty comment, which clients ignore.
pub const HEARTBEAT: &str = ":\n\n";

/// Builds an event-stream response. `events` is polled only as fast as the client reads. The first line is a heartbeat,
/// which makes a proxy pass on the headers.
pub fn event_stream(events: impl Stream<Item: Into<Bytes>> + Send + 'static) -> Response {
    let text = stream::iter([Bytes::from(HEARTBEAT)]).chain(events.map(Into::into)).map(Ok::<_, Infallible>);
    ([("content-type", "text/event-stream"), ("x-accel-buffering", "no")], Body::from_stream(text)).into_response()
}
