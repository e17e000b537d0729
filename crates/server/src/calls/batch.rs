//! Runs a batch of edits. Each becomes the command of its single call, so it has the same checks and audit entry.
//!
//! The calls run in groups. A group's patches are all read first, and its commands are then queued in order without
//! waiting for replies, so that they share commits.

use bytes::Bytes;
use futures_util::{FutureExt, future::BoxFuture};
use waypost_api::{
    common::{
        answer::Answer,
        edit::{Etag, Precondition},
        json,
    },
    records::batch::{PlannedMethod, RecordBatch, RecordCall, RecordResult, RecordResults},
};
use waypost_engine::{RecordId, Target, TypedCommand, commands};
use waypost_model::{Code, Refusal};

use super::{ApiSession, Attempt, Edit, Render, Verb};

/// The most calls in a group, so that a batch can't fill the space's queue.
const MAX_GROUP: usize = 256;
/// The same limit in bytes. A small patch can make a large record.
const MAX_GROUP_BYTES: usize = 4 << 20;

const RECORDS: &str = "a batch takes the path of a user, a device, a place, a publication or an entity";

type Reply = BoxFuture<'static, Result<Answer, Refusal>>;

struct Call {
    edit: Edit,
    notify: bool,
}

/// A call with its patch applied, ready to be queued.
struct Prepared {
    call: Call,
    attempt: Attempt,
}

/// Whether the group must finish before this call is prepared. Calls on one record take turns, since a patch reads the
/// record, and may be repeated.
fn holds_up(group: &[Result<Prepared, Refusal>], call: &Result<Call, Refusal>) -> bool {
    let prepared = || group.iter().flatten();
    group.len() >= MAX_GROUP
        || prepared().map(|each| each.attempt.body.len()).sum::<usize>() >= MAX_GROUP_BYTES
        || call.as_ref().is_ok_and(|call| prepared().any(|each| each.call.edit.record == call.edit.record))
}

/// Splits off the refusal that ends the whole batch from those that fail one call.
fn unless_unavailable<T>(result: Result<T, Refusal>) -> Result<Result<T, Refusal>, Refusal> {
    match result {
        Err(refusal) if refusal.code == Code::Unavailable => Err(refusal),
        result => Ok(result),
    }
}

impl ApiSession {
    /// Fails as a whole if the space is unavailable, so that the caller repeats the batch in its order.
    pub async fn run_batch(&self, body: Bytes) -> Result<RecordResults, Refusal> {
        let session = self.clone();
        let read = move |_: &_| {
            let calls = RecordBatch::read(&body)?.calls;
            Ok(Vec::from_iter(calls.into_iter().map(|call| session.read_call(call.get(), &body))))
        };
        let calls = self.scan(read).await?;
        self.sync().await?;
        let (mut results, mut group) = (Vec::new(), Vec::new());
        for (index, call) in calls.into_iter().enumerate() {
            if holds_up(&group, &call) {
                results.extend(self.run_group(std::mem::take(&mut group)).await?);
            }
            // The request itself was counted as the first call.
            let admitted = if index == 0 { Ok(()) } else { self.admit() };
            group.push(unless_unavailable(self.prepare(admitted.and(call)).await)?);
        }
        results.extend(self.run_group(group).await?);
        Ok(RecordResults { results })
    }

    /// `text` is a part of `batch`.
    fn read_call(&self, text: &str, batch: &Bytes) -> Result<Call, Refusal> {
        let RecordCall { method, path, body, notify } =
            json::parse(text.as_bytes(), self.limits().max_nesting.saturating_add(1))?;
        if let Some(dots) = path.iter().find(|segment| matches!(segment.0.as_str(), "." | "..")) {
            return Err(Refusal::invalid("/path", format!("the id `{}` can't be part of a URL", dots.0)));
        }
        let record = match (path.first().map(|list| list.0.as_str()), path.get(1..).unwrap_or_default()) {
            (Some("users"), [id]) => RecordId::User(self.user_id(id.0.clone())?),
            (Some("users"), [user, list, id]) if list.0.as_str() == "devices" => {
                RecordId::Device(self.user_id(user.0.clone())?, id.0.clone())
            }
            (Some("places"), [id]) => RecordId::Place(id.0.clone()),
            (Some("publications"), [id]) => RecordId::Publication(id.0.clone()),
            (Some("entities"), [attribute, value]) => RecordId::Entity(attribute.0.clone(), value.0.clone()),
            _ => return Err(Refusal::invalid("/path", RECORDS)),
        };
        if notify.is_some() && !matches!(record, RecordId::Publication(_)) {
            return Err(Refusal::new(Code::UnknownField, "only a publication takes `notify`").at("/notify"));
        }
        let (verb, body) = match (method, body.map(|body| batch.slice_ref(body.get().as_bytes()))) {
            (PlannedMethod::Put, Some(body)) => (Verb::Put, body),
            (PlannedMethod::Patch, Some(body)) => (Verb::Patch, body),
            (PlannedMethod::Delete, None) => (Verb::Delete, Bytes::new()),
            _ => return Err(Refusal::invalid("/body", "a PUT or a PATCH needs a `body`, and a DELETE takes none")),
        };
        let limit = self.body_limit(&record)?;
        if body.len() > limit {
            return Err(Refusal::new(Code::TooLarge, format!("over the limit of {limit} bytes in this body")));
        }
        Ok(Call {
            edit: Edit { record, verb, precondition: Precondition::default(), body },
            notify: notify == Some(true),
        })
    }

    async fn prepare(&self, call: Result<Call, Refusal>) -> Result<Prepared, Refusal> {
        let call = call?;
        Ok(Prepared { attempt: self.attempt(&call.edit).await?, call })
    }

    async fn run_group(&self, group: Vec<Result<Prepared, Refusal>>) -> Result<Vec<RecordResult>, Refusal> {
        let (mut queued, mut results) = (Vec::new(), Vec::new());
        for prepared in group {
            let submit = async {
                let Prepared { call, attempt } = prepared?;
                Ok((call.submit(&attempt).await?, call, attempt.found))
            };
            queued.push(unless_unavailable(submit.await)?);
        }
        for queued in queued {
            let finish = async {
                let (reply, call, found) = queued?;
                self.finish(reply, call, found).await
            };
            results.push(unless_unavailable(finish.await)?.unwrap_or_else(Into::into));
        }
        Ok(results)
    }

    /// `found` is the record's ETag before a patch.
    async fn finish(&self, reply: Reply, call: Call, found: Option<Etag>) -> Result<RecordResult, Refusal> {
        match reply.await {
            // The record changed after it was read, so the patch is applied to it afresh.
            Err(refusal) if refusal.code == Code::PreconditionFailed => {
                let call = &call;
                let again = move |attempt: Attempt| async move { call.submit(&attempt).await?.await };
                Ok(RecordResult::applied(self.edit_by(call.edit.clone(), again).await?.status, false))
            }
            answer => {
                answer.map(|answer| RecordResult::applied(answer.status, found.is_some() && answer.etag == found))
            }
        }
    }
}

impl Call {
    async fn submit(&self, attempt: &Attempt) -> Result<Reply, Refusal> {
        let (Attempt { session, body, .. }, notify) = (attempt, self.notify);
        match (self.edit.record.clone(), self.edit.verb == Verb::Delete) {
            (RecordId::User(id), false) => queue(attempt, session.put_user(id, body)?),
            (RecordId::User(id), true) => queue(attempt, commands::DeleteUser { id }),
            (RecordId::Device(user, id), false) => queue(attempt, session.put_device(user, id, body)?),
            (RecordId::Device(user, id), true) => queue(attempt, commands::DeleteDevice { user, id }),
            (RecordId::Place(id), false) => queue(attempt, session.save_place(Target::Named(id), body.clone()).await?),
            (RecordId::Place(id), true) => queue(attempt, commands::DeletePlace { id }),
            (RecordId::Publication(id), false) => queue(attempt, session.publish(Some(id), body, notify)?),
            (RecordId::Publication(id), true) => queue(attempt, commands::DeletePublication { id, notify }),
            (RecordId::Entity(attribute, value), false) => queue(attempt, session.put_entity(attribute, value, body)?),
            (RecordId::Entity(attribute, value), true) => queue(attempt, commands::DeleteEntity { attribute, value }),
            _ => Err(Refusal::invalid("/path", RECORDS)),
        }
    }
}

fn queue(attempt: &Attempt, command: impl TypedCommand<Reply: Render + Send + 'static>) -> Result<Reply, Refusal> {
    let (session, pending) = (attempt.session.clone(), attempt.submit(command)?);
    Ok(async move { session.answer(pending).await }.boxed())
}
