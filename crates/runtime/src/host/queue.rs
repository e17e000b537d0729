//! The queue of commands into a space's engine, and the wait for their replies.

use std::{
    marker::PhantomData,
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::sync::{mpsc::error::TrySendError, oneshot};
use waypost_engine::{Caller, Reply, Request, TypedCommand, TypedReply, User};
use waypost_model::{Code, Refusal, Role, UserKey};

use super::{Host, ReplicaHooks, Responder, SpaceHandle};

/// Slots in the queue that only a revocation may take, so that even under overload a user can withdraw access to their
/// location.
pub(super) const RESERVED_FOR_REVOCATIONS: usize = 1024;
/// Replies to members' searches for people are delayed to a multiple of this. It is far more than one person adds to
/// the work, so a reply's timing does not reveal where anyone is.
const ANSWER_STEP: Duration = Duration::from_millis(4);

/// A command in a space's queue.
pub struct Job {
    pub request: Request,
    /// The member who is charged for the processor time. `None` if the command is not metered.
    pub metered: Option<UserKey>,
    pub responder: Responder,
}

/// The reply to a queued command. The command is applied even if this is dropped.
pub struct Pending<R> {
    /// Whether the reply is delayed to a multiple of [`ANSWER_STEP`] after the command was queued.
    is_padded: bool,
    answer: oneshot::Receiver<Result<Reply, Refusal>>,
    queued_at: Instant,
    replica: Option<Arc<dyn ReplicaHooks>>,
    reply_type: PhantomData<fn() -> R>,
}

impl SpaceHandle {
    /// Queues a command as the administrator, for the server's own work.
    pub fn submit<C: TypedCommand>(&self, host: &Host, command: C) -> Result<Pending<C::Reply>, Refusal> {
        let request = Request { caller: Caller::Administrator, command: command.into(), retry: None, basis: None };
        self.submit_request(host, request, None)
    }

    /// Commands are applied in the order of these calls. `R` is the reply type of the request's command.
    pub(crate) fn submit_request<R>(
        &self,
        host: &Host,
        request: Request,
        metered: Option<UserKey>,
    ) -> Result<Pending<R>, Refusal> {
        let (responder, answer) = Responder::new();
        let queued_at = responder.queued_at;
        let is_member = |user: &User| user.record.role == Role::Member;
        let is_padded = request.command.searches_for_people()
            && self.catalog().viewer(request.caller).is_ok_and(|viewer| viewer.user().is_some_and(is_member));
        self.enqueue(host, Job { request, metered, responder })?;
        Ok(Pending { answer, is_padded, queued_at, replica: self.replica.clone(), reply_type: PhantomData })
    }

    pub fn enqueue(&self, host: &Host, job: Job) -> Result<(), Refusal> {
        let full = || {
            host.metrics.shed_commands.inc();
            let limit = self.queue.max_capacity() - RESERVED_FOR_REVOCATIONS;
            Refusal::new(Code::Unavailable, format!("the space is busy: its queue of {limit} commands is full"))
        };
        if self.queue.capacity() <= RESERVED_FOR_REVOCATIONS && !job.request.command.may_revoke() {
            return Err(full());
        }
        match self.queue.try_send(job) {
            Ok(()) => Ok(()),
            Err(TrySendError::Full(_)) => Err(full()),
            Err(TrySendError::Closed(_)) => Err(host.unavailable()),
        }
    }
}

impl<R: TypedReply> Pending<R> {
    /// Waits for the reply, which comes once the command, and everything that it read, is on disk.
    pub async fn reply(self, host: &Host) -> Result<R, Refusal> {
        let reply = match &self.replica {
            None => self.answer.await,
            Some(replica) => tokio::select! {
                biased;
                reply = self.answer => reply,
                refusal = replica.time_out(self.queued_at) => Ok(Err(refusal)),
            },
        };
        let reply = reply.unwrap_or_else(|_| Err(host.unavailable()));
        host.metrics.command_seconds.observe(self.queued_at.elapsed().as_secs_f64());
        if self.is_padded {
            Box::pin(host.pacer.next_step(self.queued_at, ANSWER_STEP)).await;
        }
        R::from_reply(reply?)
    }
}
