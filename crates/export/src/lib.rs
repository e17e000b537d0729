//! A space, or one user's part of it, as JSON Lines. `docs/guides/backup.md` lists the lines. Internal to Waypost.
//!
//! The lines are a lazy iterator that blocks. It is run a little at a time, so a slow reader holds no thread.

mod deliveries;
mod people;
mod records;

use std::{
    future::ready,
    iter,
    sync::Arc,
    time::{Duration, Instant},
};

use bytes::Bytes;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde::Serialize;
use serde_json::json;
use serde_with::skip_serializing_none;
use waypost_api::{
    common::{
        text::JsonText,
        values::{Name, WireTime},
    },
    inbox::render_cache::RenderCache,
};
use waypost_model::{Code, Id, Refusal, UserKey};
use waypost_runtime::{
    limits::WorkKind,
    readers::Positions,
    session::{Session, StreamGuard, View},
};

pub use deliveries::deliveries_as_csv;

/// The version of the lines' format. Raise it only if a reader of the old format would go wrong.
const FORMAT: u32 = 1;
const BYTES_PER_TURN: usize = 256 << 10;
const ITEMS_PER_TURN: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum ExportScope {
    Space,
    User(UserKey),
}

impl ExportScope {
    fn holds(self, owner: Option<UserKey>) -> bool {
        self == Self::Space || owner.map(Self::User) == Some(self)
    }
}

/// Each item is any number of whole lines. A skipped record yields an empty item, so that it still counts toward a
/// turn's limit.
type Lines = Box<dyn Iterator<Item = Result<JsonText, Refusal>> + Send>;

/// What an export reads. The records are a snapshot from its start. Rows on the disk are read when the export reaches
/// them.
struct Source {
    session: Session,
    scope: ExportScope,
    view: View,
    positions: Positions,
    render_cache: Arc<RenderCache>,
}

#[skip_serializing_none]
#[derive(Serialize)]
struct Line<'a, T> {
    #[serde(rename = "type")]
    kind: &'a str,
    user: Option<Name>,
    record: T,
}

trait PushLine {
    fn push_line(&mut self, kind: &str, user: Option<&Id>, record: impl Serialize);
}

impl PushLine for JsonText {
    fn push_line(&mut self, kind: &str, user: Option<&Id>, record: impl Serialize) {
        self.push_json(&Line { kind, user: user.map(Name::from), record });
        self.push(b"\n");
    }
}

fn one_line(kind: &str, user: Option<&Id>, record: impl Serialize) -> JsonText {
    let mut text = JsonText::default();
    text.push_line(kind, user, record);
    text
}

/// A record, with the id of the publication or channel that it belongs to.
#[skip_serializing_none]
#[derive(Serialize)]
struct WithParent<T> {
    publication: Option<Name>,
    channel: Option<Name>,
    #[serde(flatten)]
    record: T,
}

/// Streams an export. An error ends the stream, so the client sees a truncated answer.
pub fn stream(
    session: Session,
    scope: ExportScope,
    render_cache: Arc<RenderCache>,
    heartbeat: Duration,
) -> Result<impl Stream<Item = Result<Bytes, Refusal>>, Refusal> {
    let (guard, positions, view) = (session.guard_stream()?, session.space.positions(), session.view()?);
    let user = if let ExportScope::User(key) = scope { view.catalog.users.get(key).map(|user| &user.id) } else { None };
    let start = one_line(
        "start",
        user,
        json!({"format": FORMAT, "space": Name::from(&session.space.id), "at": WireTime(view.now())}),
    );
    let source = Arc::new(Source { session: session.clone(), scope, view, positions, render_cache });
    let parts =
        [records::of_space, people::all, records::publications, records::flags, records::audit, records::totals];
    let lines = iter::once(Ok(start))
        .chain(parts.into_iter().flat_map(move |part: fn(Arc<Source>) -> Lines| part(source.clone())));
    let lines: Lines = Box::new(lines.chain([Ok(one_line("end", None, json!({})))]));

    let turns = stream::try_unfold(Progress { session, scope, guard, lines }, take_turn);
    // Send a `wait` line after each silent `heartbeat`. One user's lines may lie far apart in a large space, and a
    // client would time out.
    Ok(stream::unfold(Box::pin(turns.try_filter(|bytes| ready(!bytes.is_empty()))), move |mut turns| async move {
        let waiting = |_| Some(Ok(one_line("wait", None, json!({})).into()));
        Some((tokio::time::timeout(heartbeat, turns.next()).await.unwrap_or_else(waiting)?, turns))
    }))
}

struct Progress {
    session: Session,
    scope: ExportScope,
    guard: StreamGuard,
    lines: Lines,
}

async fn take_turn(progress: Progress) -> Result<Option<(Bytes, Progress)>, Refusal> {
    let Progress { session, scope, guard, mut lines } = progress;
    if let Some(wait) = session.space.meter.wait_left(session.metered(), WorkKind::Reads) {
        session.host().stopping.run_until_cancelled(tokio::time::sleep(wait)).await;
    }
    if session.host().stopping.is_cancelled() {
        return Err(Refusal::new(Code::Unavailable, "the server is stopping"));
    }
    let metered = session.clone();
    let turn = move || {
        let mut text = None::<JsonText>;
        for item in lines.by_ref().take(ITEMS_PER_TURN) {
            let text = text.get_or_insert_default();
            text.append(item?);
            if text.size() >= BYTES_PER_TURN {
                break;
            }
        }
        Ok((text, lines))
    };
    let (text, lines) =
        session.host().scan(move || metered.space.meter.count_read(metered.metered(), Instant::now(), turn)).await?;
    // Check access again, since the token may have been revoked, or the role changed, during the turn.
    let view = session.view()?;
    if view.viewer().key().map(ExportScope::User) != Some(scope) {
        view.viewer().require_service("export what is another's")?;
    }
    Ok(text.map(|text| (text.into(), Progress { session, scope, guard, lines })))
}
