use std::time::{Duration, Instant};

use minicbor::{Decode, Encode};
use tokio::sync::oneshot;
use tracing::Span;
use waypost_engine::Reply;
use waypost_model::Refusal;

/// How long a call waits for another server before its caller is told that it may have failed. It outlasts
/// the election of a replicated log's leader, which takes 4 to 9 s.
pub const PATIENCE: Duration = Duration::from_secs(10);

/// Names a call that another server forwarded: its sender, and where it ends in the bytes that the sender has sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Ticket(#[n(0)] pub u64, #[n(1)] pub u64);

pub type Answers = Vec<(Answerer, Result<Reply, Refusal>)>;

/// Where a command's answer goes.
pub struct Answerer {
    asker: Asker,
    pub queued_at: Instant,
    /// The span of the request that sent the command.
    pub(super) span: Span,
}

enum Asker {
    Here(oneshot::Sender<Result<Reply, Refusal>>),
    /// Another node, which reads the answer in the journal.
    Elsewhere(Ticket),
}

impl Answerer {
    pub fn new() -> (Self, oneshot::Receiver<Result<Reply, Refusal>>) {
        let (sender, receiver) = oneshot::channel();
        (Self { asker: Asker::Here(sender), queued_at: Instant::now(), span: Span::current() }, receiver)
    }

    pub fn forwarded(ticket: Ticket) -> Self {
        Self { asker: Asker::Elsewhere(ticket), queued_at: Instant::now(), span: Span::current() }
    }

    pub fn ticket(&self) -> Option<Ticket> {
        if let Asker::Elsewhere(ticket) = self.asker { Some(ticket) } else { None }
    }

    /// Its caller has been told that the call may have failed, so it must not take effect long after.
    pub fn is_given_up(&self) -> bool {
        let has_left = matches!(&self.asker, Asker::Here(sender) if sender.is_closed());
        has_left && self.queued_at.elapsed() >= PATIENCE
    }

    /// Its caller may have hung up.
    pub fn send(self, answer: Result<Reply, Refusal>) {
        if let Asker::Here(sender) = self.asker {
            _ = sender.send(answer);
        }
    }
}
