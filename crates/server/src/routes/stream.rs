//! A user's inbox as server-sent events.

use std::convert::Infallible;

use axum::{
    body::{Body, Bytes},
    response::{IntoResponse, Response},
};
use futures_util::{Stream, StreamExt, stream};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use waypost_api::text::Text;
use waypost_model::{Code, Refusal};
use waypost_runtime::session::{ClientCursor, InboxReader, StreamGuard};

use super::{Routes, call::Call, respond::Refused};
use crate::calls::{ApiSession, PageSize};

pub const HEARTBEAT: &str = ":\n\n";

pub fn routes() -> Routes {
    Routes::new().routes(routes!(stream_inbox))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct StreamCursor {
    /// The last `seq` that the reader has. By default, 0.
    after: Option<u64>,
    /// The `order` of the notification that `after` names. If you send it, a restore from a backup is always detected.
    order: Option<i64>,
}

/// Follow a user's notifications as server-sent events
///
/// An event's `id` is the `seq`, and its `data` is the notification. An event named `gap` means that some notifications
/// have expired. If it has `rewound`, the inbox was restored from a backup. The stream ends when its token is revoked.
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/stream",
    params(StreamCursor, ("Last-Event-ID" = Option<u64>, Header, nullable = false, description = "In place of `after`.")),
    responses((status = 200, body = String, content_type = "text/event-stream")))]
async fn stream_inbox(call: Call<StreamCursor>) -> Result<Response, Refused> {
    let last_event = call.request.head.headers.get("last-event-id").filter(|id| !id.is_empty()).map(|id| {
        let seq = id.to_str().ok().and_then(|id| id.parse().ok());
        seq.ok_or_else(|| Refusal::new(Code::InvalidField, "`Last-Event-ID` must be a `seq`"))
    });
    // A browser that reconnects reuses the URL, so with `Last-Event-ID`, the URL's `order` is out of date.
    let StreamCursor { after, order } = call.params;
    let claim =
        last_event.transpose()?.map_or(ClientCursor::new(after, order), |seq| ClientCursor::new(Some(seq), None));
    let follower = InboxReader::new(&call.session, &call.user()?, claim)?;
    let events = Events { follower, lease: call.session.guard_stream()?, session: call.session };
    Ok(event_stream(stream::unfold(events, async |mut events| Some((events.next().await?, events)))))
}

/// Builds an event-stream response. `events` is polled only as fast as the client reads. The first line is a heartbeat,
/// which makes a proxy pass on the headers.
pub fn event_stream(events: impl Stream<Item: Into<Bytes>> + Send + 'static) -> Response {
    let text = stream::iter([Bytes::from(HEARTBEAT)]).chain(events.map(Into::into)).map(Ok::<_, Infallible>);
    ([("content-type", "text/event-stream"), ("x-accel-buffering", "no")], Body::from_stream(text)).into_response()
}

struct Events {
    session: ApiSession,
    follower: InboxReader,
    lease: StreamGuard,
}

impl Events {
    async fn next(&mut self) -> Option<Bytes> {
        let app = self.session.app();
        tokio::select! {
            biased;
            () = app.host.stopping.cancelled() => return None,
            () = self.lease.ended() => return None,
            () = self.follower.ready() => {}
            () = tokio::time::sleep(app.settings.heartbeat) => return Some(HEARTBEAT.into()),
        }
        let page = self.follower.read(&self.session, PageSize::STREAM.count).await.ok()?;
        let mut text = Text::default();
        if page.gap {
            let (next, cause) = (page.start, if page.rewound { ",\"rewound\":true" } else { "" });
            text.push(format!("event: gap\nid: {next}\ndata: {{\"gap\":true,\"next\":{next}{cause}}}\n\n").as_bytes());
        }
        let head = |text: &mut Text, _, seq: u64| {
            ["id: ", itoa::Buffer::new().format(seq), "\ndata: "].iter().for_each(|part| text.push(part.as_bytes()));
        };
        let last = self.session.write_notifications(&page, PageSize::STREAM.bytes, &mut text, head, b"\n\n");
        self.follower.advance(&page, last);
        Some(text.into())
    }
}
