//! A space, or one user's part of it, as JSON Lines. `docs/guides/backup.md` lists the lines. Internal to Waypost.
//!
//! The lines are a lazy iterator that blocks. It is run a little at a time, so a slow reader holds no thread.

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
    renderings::Renderings,
    text::Text,
    values::{Moment, Name},
};
use waypost_model::{Code, Id, Refusal, UserKey};
use waypost_runtime::{
    host::{Whereabouts, Work},
    session::{Lease, Session, View},
};

/// Of the lines' form. It rises only if a reader of the old form would go wrong.
const FORMAT: u32 = 1;
const BYTES_PER_TURN: usize = 256 << 10;
const ITEMS_PER_TURN: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Space,
    User(UserKey),
}

impl Scope {
    fn holds(self, owner: Option<UserKey>) -> bool {
        self == Self::Space || owner.map(Self::User) == Some(self)
    }
}

/// An item is any number of whole lines. A record that is passed over gives none, and so still counts toward a turn.
type Lines = Box<dyn Iterator<Item = Result<Text, Refusal>> + Send>;

/// The records are those of its start. What is on disk is read as the export comes to it.
struct Source {
    session: Session,
    scope: Scope,
    view: View,
    whereabouts: Whereabouts,
    renderings: Arc<Renderings>,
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

impl PushLine for Text {
    fn push_line(&mut self, kind: &str, user: Option<&Id>, record: impl Serialize) {
        self.push_json(&Line { kind, user: user.map(Name::from), record });
        self.push(b"\n");
    }
}

fn one_line(kind: &str, user: Option<&Id>, record: impl Serialize) -> Text {
    let mut text = Text::default();
    text.push_line(kind, user, record);
    text
}

/// A record with the id of the one that it belongs to.
#[skip_serializing_none]
#[derive(Serialize)]
struct Below<T> {
    publication: Option<Name>,
    channel: Option<Name>,
    #[serde(flatten)]
    record: T,
}

/// An error ends it, and so cuts the answer short.
pub fn stream(
    session: Session,
    scope: Scope,
    renderings: Arc<Renderings>,
    heartbeat: Duration,
) -> Result<impl Stream<Item = Result<Bytes, Refusal>>, Refusal> {
    let (lease, whereabouts, view) = (session.lease_stream()?, session.space.whereabouts(), session.view()?);
    let user = if let Scope::User(key) = scope { view.catalog.users.get(key).map(|user| &user.id) } else { None };
    let start = one_line(
        "start",
        user,
        json!({"format": FORMAT, "space": Name::from(&session.space.id), "at": Moment(view.now())}),
    );
    let source = Arc::new(Source { session: session.clone(), scope, view, whereabouts, renderings });
    let parts = [records::of_space, people::all, records::publications, records::audit];
    let lines = iter::once(Ok(start))
        .chain(parts.into_iter().flat_map(move |part: fn(Arc<Source>) -> Lines| part(source.clone())));
    let lines: Lines = Box::new(lines.chain([Ok(one_line("end", None, json!({})))]));

    let turns = stream::try_unfold(Progress { session, scope, lease, lines }, take_turn);
    // One user's lines may lie far apart in a large space, and a client gives up on silence.
    Ok(stream::unfold(Box::pin(turns.try_filter(|bytes| ready(!bytes.is_empty()))), move |mut turns| async move {
        let waiting = |_| Some(Ok(one_line("wait", None, json!({})).into()));
        Some((tokio::time::timeout(heartbeat, turns.next()).await.unwrap_or_else(waiting)?, turns))
    }))
}

struct Progress {
    session: Session,
    scope: Scope,
    lease: Lease,
    lines: Lines,
}

async fn take_turn(progress: Progress) -> Result<Option<(Bytes, Progress)>, Refusal> {
    let Progress { session, scope, lease, mut lines } = progress;
    if let Some(wait) = session.space.meter.wait_left(session.metered(), Work::Reads) {
        session.host().stopping.run_until_cancelled(tokio::time::sleep(wait)).await;
    }
    if session.host().stopping.is_cancelled() {
        return Err(Refusal::new(Code::Unavailable, "the server is stopping"));
    }
    let metered = session.clone();
    let turn = move || {
        let mut text = None::<Text>;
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
    // The token or the role may have gone meanwhile.
    let view = session.view()?;
    if view.viewer().key().map(Scope::User) != Some(scope) {
        view.viewer().require_service("export what is another's")?;
    }
    Ok(text.map(|text| (text.into(), Progress { session, scope, lease, lines })))
}
