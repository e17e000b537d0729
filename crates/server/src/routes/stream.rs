//! Server-sent events.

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
    /// The `order` of that notification. With it, a restore from a backup is always noticed.
    order: Option<i64>,
}

/// Follow a user's notifications as server-sent events
///
/// An event's `id` is the `seq`, and its `data` the notification. An event named `gap` says that some have expired,
/// or with `rewound`, that the inbox was restored. The stream ends when its token is revoked.
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/stream",
    params(StreamCursor, ("Last-Event-ID" = Option<u64>, Header, nullable = false, description = "In place of `after`.")),
    responses((status = 200, body = String, content_type = "text/event-stream")))]
async fn stream_inbox(call: Call<StreamCursor>) -> Result<Response, Refused> {
    let last_event = call.request.head.headers.get("last-event-id").filter(|id| !id.is_empty()).map(|id| {
        let seq = id.to_str().ok().and_then(|id| id.parse().ok());
        seq.ok_or_else(|| Refusal::new(Code::InvalidField, "`Last-Event-ID` must be a `seq`"))
    });
    // A browser that reconnects keeps the URL, whose `order` is then that of an older notification.
    let StreamCursor { after, order } = call.params;
    let claim =
        last_event.transpose()?.map_or(ClientCursor::new(after, order), |seq| ClientCursor::new(Some(seq), None));
    let follower = InboxReader::new(&call.session, &call.user()?, claim)?;
    let events = Events { follower, lease: call.session.guard_stream()?, session: call.session };
    Ok(event_stream(stream::unfold(events, async |mut events| Some((events.next().await?, events)))))
}

/// The body is asked for more only as the client takes it. Its first line gets the headers past a proxy.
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
