//! A space, or one user's part of it, as JSON Lines. `docs/guides/backup.md` lists the lines. Internal to Waypost.
//!
//! The lines are a lazy iterator that blocks. It is run a little at a time, so a slow reader holds no thread.

mod deliveries;
mod download;
pub mod history;
mod people;
mod records;
mod table;

use std::{future::ready, iter, sync::Arc, time::Duration};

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
use waypost_model::{Id, Refusal, UserKey};
use waypost_runtime::{
    readers::Positions,
    session::{Session, View},
};

pub use deliveries::deliveries_as_csv;

/// The version of the lines' format. Raise it only if a reader of the old format would go wrong.
const FORMAT: u32 = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum ExportScope {
    Space,
    User(UserKey),
}

impl ExportScope {
    fn check(self, view: &View) -> Result<(), Refusal> {
        let is_own = view.viewer().key().map(Self::User) == Some(self);
        if is_own { Ok(()) } else { view.viewer().require_service("export what is another's") }
    }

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
    let (positions, view) = (session.space.positions(), session.view()?);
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

    let turns = download::of(session, lines, move |view| scope.check(view))?;
    // Send a `wait` line after each silent `heartbeat`. One user's lines may lie far apart in a large space, and a
    // client would time out.
    Ok(stream::unfold(Box::pin(turns.try_filter(|bytes| ready(!bytes.is_empty()))), move |mut turns| async move {
        let waiting = |_| Some(Ok(one_line("wait", None, json!({})).into()));
        Some((tokio::time::timeout(heartbeat, turns.next()).await.unwrap_or_else(waiting)?, turns))
    }))
}
