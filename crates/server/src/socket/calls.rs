//! Starts a frame's call. A command is queued at once, so commands are applied in the order of their frames.

use futures_util::{
    FutureExt,
    future::{BoxFuture, ready},
};
use serde_json::json;
use waypost_api::{
    common::{
        answer::Answer,
        edit::{Precondition, Tags},
        values::Name,
    },
    frames::{ClientFrame, Op},
};
use waypost_engine::{RecordId, TypedCommand, commands};
use waypost_model::{Id, Refusal, Retry};
use waypost_runtime::session::{ClientCursor, InboxReader};

use crate::calls::{ApiSession, Attempt, Edit, Render, Verb};

/// A call that has started. It is polled only after all earlier calls are answered, so a query sees their effects.
pub type StartedCall = BoxFuture<'static, Result<Answer, Refusal>>;

pub struct Listening {
    pub user: Id,
    pub reader: InboxReader,
    wants_marks: bool,
    last_read_seq: Option<u64>,
}

impl Listening {
    /// Whether to send the client a frame for this read mark. The mark then counts as sent.
    pub fn note_mark(&mut self, read_seq: u64) -> bool {
        self.last_read_seq.replace(read_seq) != Some(read_seq) && self.wants_marks
    }
}

pub fn identity(session: &ApiSession) -> Answer {
    Answer::ok(json!({"user": session.own_id().map(Name::from)}))
}

/// Whether [`start`] reads records for this call, so that a replica must catch up first.
pub fn reads_records_first(session: &ApiSession, op: Op) -> bool {
    let is_service = || session.view().is_ok_and(|view| view.viewer().is_service());
    session.space.is_replica() && (op == Op::Listen || (op == Op::ReportAll && !is_service()))
}

pub fn start(
    session: &ApiSession,
    listening: &mut Option<Listening>,
    frame: ClientFrame<'_>,
) -> Result<StartedCall, Refusal> {
    session.admit()?;
    let body = frame.body.map_or("{}", |body| body.get()).as_bytes();
    let user = || session.user_id(frame.user.as_ref().map_or(Id::from_static("me"), |user| user.0.clone()));
    let named = |name: &Option<Name>, field: &str| {
        let missing = || Refusal::invalid(format!("/{field}"), format!("`{field}` is required"));
        name.as_ref().map(|name| name.0.clone()).ok_or_else(missing)
    };
    let notify = frame.notify.unwrap_or(false);
    if frame.is_conditional() {
        let record = match frame.op {
            Op::Publish | Op::Unpublish => RecordId::Publication(named(&frame.publication, "publication")?),
            _ => RecordId::Subscription(user()?, named(&frame.subscription, "subscription")?),
        };
        return edit(session.clone(), record, &frame, body);
    }
    let retry = frame.key.as_ref().map(|key| {
        let target = json!([frame.op, frame.user, frame.publication]);
        session.retry(key.0.as_bytes(), &target.to_string(), body)
    });
    let (publication, subscription) =
        (|| named(&frame.publication, "publication"), || named(&frame.subscription, "subscription"));
    match frame.op {
        Op::Auth => Err(Refusal::invalid("/op", "this socket already has its token")),
        Op::Listen => {
            let user = user()?;
            let reader = InboxReader::new(session, &user, ClientCursor::new(frame.after, frame.order))?;
            let wants_marks = frame.marks.unwrap_or(false);
            *listening = Some(Listening { user, reader, wants_marks, last_read_seq: None });
            Ok(ready(Ok(Answer::NO_CONTENT)).boxed())
        }
        Op::Query => {
            let (session, body) = (session.clone(), body.to_vec());
            Ok(Box::pin(async move {
                session.sync().await?;
                session.query(&body).await
            }))
        }
        Op::Report => {
            let user = user()?;
            let is_listening = listening.as_ref().is_some_and(|listening| listening.user == user);
            Ok(session.report_json(user, body, is_listening, retry)?.boxed())
        }
        Op::ReportAll => submit(session, session.report_all(body)?, retry),
        Op::Publish => submit(session, session.publish(frame.publication.clone().map(|id| id.0), body, notify)?, retry),
        Op::Unpublish => submit(session, commands::DeletePublication { id: publication()?, notify }, retry),
        Op::Comment => submit(session, session.comment(publication()?, body)?, retry),
        Op::Subscribe => submit(session, session.subscribe(user()?, subscription()?, body)?, retry),
        Op::Unsubscribe => submit(session, commands::DeleteSubscription { user: user()?, id: subscription()? }, retry),
        Op::Read => submit(session, session.mark_read(user()?, body)?, retry),
    }
}

fn submit(
    session: &ApiSession,
    command: impl TypedCommand<Reply: Render>,
    retry: Option<Retry>,
) -> Result<StartedCall, Refusal> {
    let (pending, session) = (session.submit(command, retry)?, session.clone());
    Ok(async move { session.answer(pending).await }.boxed())
}

/// Starts a patch, or a call with `if_match`. It runs after all earlier calls are answered.
fn edit(session: ApiSession, record: RecordId, frame: &ClientFrame<'_>, body: &[u8]) -> Result<StartedCall, Refusal> {
    let verb = match frame.op {
        Op::Unpublish | Op::Unsubscribe => Verb::Delete,
        _ if frame.patch == Some(true) => Verb::Patch,
        _ => Verb::Put,
    };
    let if_match = frame.if_match.as_deref().map(|text| Tags::parse(text, "if_match")).transpose()?;
    let (precondition, notify) = (Precondition { if_match, if_none_match: None }, frame.notify.unwrap_or(false));
    let edit = Edit { record: record.clone(), verb, precondition, body: body.to_vec().into() };
    let run = move |attempt: Attempt| {
        let record = record.clone();
        async move {
            let (session, body) = (attempt.session.clone(), attempt.body.clone());
            match (record, verb) {
                (RecordId::Publication(id), Verb::Delete) => {
                    attempt.run(commands::DeletePublication { id, notify }).await
                }
                (RecordId::Publication(id), _) => attempt.run(session.publish(Some(id), &body, notify)?).await,
                (RecordId::Subscription(user, id), Verb::Delete) => {
                    attempt.run(commands::DeleteSubscription { user, id }).await
                }
                (RecordId::Subscription(user, id), _) => attempt.run(session.subscribe(user, id, &body)?).await,
                _ => unreachable!("a socket saves no other record"),
            }
        }
    };
    Ok(async move { session.edit_by(edit, run).await }.boxed())
}
