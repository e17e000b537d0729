//! Starts a frame's call. A command is queued at once, so commands are applied in the order of their frames.

use futures_util::{
    FutureExt,
    future::{BoxFuture, ready},
};
use serde_json::json;
use waypost_engine::{Command, RecordId};
use waypost_model::{Id, Refusal};

use super::frames::{ClientFrame, Op};
use crate::{
    session::{Answer, Claim, Edit, Follower, Session, Verb},
    wire::{
        edit::{Precondition, Tags},
        values::Name,
    },
};

/// It is polled only once the calls before it are answered, so a query sees what they did.
pub type Started = BoxFuture<'static, Result<Answer, Refusal>>;

pub struct Listening {
    pub user: Id,
    pub follower: Follower,
    wants_marks: bool,
    last_read_seq: Option<u64>,
}

impl Listening {
    /// Whether the client is to hear of this mark, which then counts as sent.
    pub fn note_mark(&mut self, read_seq: u64) -> bool {
        self.last_read_seq.replace(read_seq) != Some(read_seq) && self.wants_marks
    }
}

pub fn identity(session: &Session) -> Answer {
    Answer::ok(json!({"user": session.own_id().map(Name::from)}))
}

/// Whether [`start`] could go wrong on a node's copy that is a moment behind.
pub fn reads_records_first(session: &Session, op: Op) -> bool {
    let is_service = || session.view().is_ok_and(|view| view.viewer().is_service());
    session.space.standing.is_some() && (op == Op::Listen || (op == Op::ReportAll && !is_service()))
}

pub fn start(session: &Session, listening: &mut Option<Listening>, frame: ClientFrame<'_>) -> Result<Started, Refusal> {
    session.admit()?;
    let body = frame.body.map_or("{}", |body| body.get()).as_bytes();
    let user = || session.user_id(frame.user.as_ref().map_or(Id::from_static("me"), |user| user.0.clone()));
    let named = |name: &Option<Name>, field: &str| {
        let missing = || Refusal::invalid(format!("/{field}"), format!("`{field}` is required"));
        name.as_ref().map(|name| name.0.clone()).ok_or_else(missing)
    };
    let (mut after, notify) = (None, frame.notify.unwrap_or(false));
    if frame.is_conditional() {
        let record = match frame.op {
            Op::Publish | Op::Unpublish => RecordId::Publication(named(&frame.publication, "publication")?),
            _ => RecordId::Subscription(user()?, named(&frame.subscription, "subscription")?),
        };
        return edit(session.clone(), record, &frame, body);
    }
    let command = match frame.op {
        Op::Auth => return Err(Refusal::invalid("/op", "this socket already has its token")),
        Op::Listen => {
            let user = user()?;
            let (follower, wants_marks) =
                (Follower::new(session, &user, Claim::new(frame.after, frame.order))?, frame.marks.unwrap_or(false));
            *listening = Some(Listening { user, follower, wants_marks, last_read_seq: None });
            return Ok(ready(Ok(Answer::NO_CONTENT)).boxed());
        }
        Op::Query => {
            let (session, body) = (session.clone(), body.to_vec());
            return Ok(async move {
                session.sync().await?;
                session.query(&body).await
            }
            .boxed());
        }
        Op::Report => {
            let user = user()?;
            let is_heard = listening.as_ref().is_some_and(|listening| listening.user == user);
            let (command, asked) = session.report(user, body)?;
            // What the socket will be sent anyway is left out of the reply.
            after = asked.or(is_heard.then_some(u64::MAX));
            command
        }
        Op::ReportAll => session.report_all(body)?,
        Op::Publish => session.publish(frame.publication.clone().map(|id| id.0), body, notify)?,
        Op::Unpublish => Command::DeletePublication { id: named(&frame.publication, "publication")?, notify },
        Op::Comment => session.comment(named(&frame.publication, "publication")?, body)?,
        Op::Subscribe => session.subscribe(user()?, named(&frame.subscription, "subscription")?, body)?,
        Op::Unsubscribe => {
            Command::DeleteSubscription { user: user()?, id: named(&frame.subscription, "subscription")? }
        }
        Op::Read => session.mark_read(user()?, body)?,
    };
    let retry = frame.key.as_ref().map(|key| {
        let target = json!([frame.op, frame.user, frame.publication]);
        session.retry(key.0.as_bytes(), &target.to_string(), body)
    });
    let (pending, session) = (session.submit(command, retry)?, session.clone());
    Ok(async move { session.answer(pending, after).await }.boxed())
}

/// A patch, or a call with `if_match`. It starts once the calls before it are answered.
fn edit(session: Session, record: RecordId, frame: &ClientFrame<'_>, body: &[u8]) -> Result<Started, Refusal> {
    let verb = match frame.op {
        Op::Unpublish | Op::Unsubscribe => Verb::Delete,
        _ if frame.patch == Some(true) => Verb::Patch,
        _ => Verb::Put,
    };
    let if_match = frame.if_match.as_deref().map(|text| Tags::parse(text, "if_match")).transpose()?;
    let (precondition, notify) = (Precondition { if_match, if_none_match: None }, frame.notify.unwrap_or(false));
    let edit = Edit { record: record.clone(), verb, precondition, body: body.to_vec().into() };
    let command = move |session: &Session, body: &[u8]| match (record.clone(), verb) {
        (RecordId::Publication(id), Verb::Delete) => Ok(Command::DeletePublication { id, notify }),
        (RecordId::Publication(id), _) => session.publish(Some(id), body, notify),
        (RecordId::Subscription(user, id), Verb::Delete) => Ok(Command::DeleteSubscription { user, id }),
        (RecordId::Subscription(user, id), _) => session.subscribe(user, id, body),
        _ => unreachable!("a socket saves no other record"),
    };
    Ok(async move { session.edit(edit, command).await }.boxed())
}
