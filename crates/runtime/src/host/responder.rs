//! Returns a command's reply to its caller, on this server or on another.

use std::time::{Duration, Instant};

use minicbor::{Decode, Encode};
use tokio::sync::oneshot;
use tracing::Span;
use waypost_engine::Reply;
use waypost_model::Refusal;

/// How long a call waits for another server before its caller is told that it may have failed. It outlasts
/// the election of a replicated log's leader, which takes 4 to 9 s.
pub const CALL_TIMEOUT: Duration = Duration::from_secs(10);

/// Names a call that another server forwarded: its sender, and where it ends in the bytes that the sender has sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Ticket(#[n(0)] pub u64, #[n(1)] pub u64);

pub type Answers = Vec<(Responder, Result<Reply, Refusal>)>;

/// Where a command's answer goes.
pub struct Responder {
    reply_to: ReplyTo,
    pub queued_at: Instant,
    /// The span of the request that sent the command.
    pub(crate) span: Span,
}

enum ReplyTo {
    Local(oneshot::Sender<Result<Reply, Refusal>>),
    /// The caller is on another node, which reads the reply from the journal.
    Forwarded(Ticket),
}

impl Responder {
    pub fn new() -> (Self, oneshot::Receiver<Result<Reply, Refusal>>) {
        let (sender, receiver) = oneshot::channel();
        (Self { reply_to: ReplyTo::Local(sender), queued_at: Instant::now(), span: Span::current() }, receiver)
    }

    pub fn forwarded(ticket: Ticket) -> Self {
        Self { reply_to: ReplyTo::Forwarded(ticket), queued_at: Instant::now(), span: Span::current() }
    }

    pub fn ticket(&self) -> Option<Ticket> {
        if let ReplyTo::Forwarded(ticket) = self.reply_to { Some(ticket) } else { None }
    }

    /// Whether the caller has timed out and left. It was told that the call may have failed, so the call must not take
    /// effect long afterwards.
    pub fn is_given_up(&self) -> bool {
        let has_left = matches!(&self.reply_to, ReplyTo::Local(sender) if sender.is_closed());
        has_left && self.queued_at.elapsed() >= CALL_TIMEOUT
    }

    /// Sends the reply to a local caller, if it is still waiting.
    pub fn send(self, answer: Result<Reply, Refusal>) {
        if let ReplyTo::Local(sender) = self.reply_to {
            _ = sender.send(answer);
        }
    }
}
