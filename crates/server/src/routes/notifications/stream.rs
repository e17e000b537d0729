//! A user's inbox as server-sent events.

use axum::{body::Bytes, response::Response};
use futures_util::stream;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use waypost_api::common::text::JsonText;
use waypost_model::{Code, Refusal};
use waypost_runtime::session::{ClientCursor, InboxReader, StreamGuard};

use crate::{
    calls::{ApiSession, PageSize},
    http::{
        Routes,
        event_stream::{HEARTBEAT, event_stream},
        request::Call,
        response::Refused,
    },
};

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
    params(StreamCursor, ("Last-Event-ID" = Option<u64>, Header, nullable = false,
        description = "The last `seq` that the reader has. It overrides `after`.")),
    responses((status = 200, body = String, content_type = "text/event-stream")))]
async fn stream_inbox(call: Call<StreamCursor>) -> Result<Response, Refused> {
    let last_event = call.request.head.headers.get("last-event-id").filter(|id| !id.is_empty()).map(|id| {
        let seq = id.to_str().ok().and_then(|id| id.parse().ok());
        seq.ok_or_else(|| Refusal::new(Code::InvalidField, "`Last-Event-ID` must be a `seq`"))
    });
    // A browser that reconnects reuses the URL, so with `Last-Event-ID`, the URL's `order` is out of date.
    let StreamCursor { after, order } = call.params;
    let cursor =
        last_event.transpose()?.map_or(ClientCursor::new(after, order), |seq| ClientCursor::new(Some(seq), None));
    let reader = InboxReader::new(&call.session, &call.user()?, cursor)?;
    let events = InboxStream { reader, guard: call.session.guard_stream()?, session: call.session };
    Ok(event_stream(stream::unfold(events, async |mut events| Some((events.next().await?, events)))))
}

struct InboxStream {
    session: ApiSession,
    reader: InboxReader,
    guard: StreamGuard,
}

impl InboxStream {
    async fn next(&mut self) -> Option<Bytes> {
        let app = self.session.app();
        tokio::select! {
            biased;
            () = app.host.stopping.cancelled() => return None,
            () = self.guard.ended() => return None,
            () = self.reader.ready() => {}
            () = tokio::time::sleep(app.settings.heartbeat) => return Some(HEARTBEAT.into()),
        }
        let page = self.reader.read(&self.session, PageSize::STREAM.count).await.ok()?;
        let mut text = JsonText::default();
        if page.gap {
            let (next, cause) = (page.start, if page.rewound { ",\"rewound\":true" } else { "" });
            text.push(format!("event: gap\nid: {next}\ndata: {{\"gap\":true,\"next\":{next}{cause}}}\n\n").as_bytes());
        }
        let head = |text: &mut JsonText, _, seq: u64| {
            ["id: ", itoa::Buffer::new().format(seq), "\ndata: "].iter().for_each(|part| text.push(part.as_bytes()));
        };
        let last = self.session.write_notifications(&page, PageSize::STREAM.bytes, &mut text, head, b"\n\n");
        self.reader.advance(&page, last);
        Some(text.into())
    }
}
