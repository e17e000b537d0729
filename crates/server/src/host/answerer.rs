use std::time::Instant;

use tokio::sync::oneshot;
use waypost_cluster::Ticket;
use waypost_engine::Reply;
use waypost_model::Refusal;

pub type Answers = Vec<(Answerer, Result<Reply, Refusal>)>;

/// Where a command's answer goes.
pub struct Answerer {
    asker: Asker,
    pub queued_at: Instant,
}

enum Asker {
    Here(oneshot::Sender<Result<Reply, Refusal>>),
    /// Another node, which reads the answer in the journal.
    Elsewhere(Ticket),
}

impl Answerer {
    pub fn new() -> (Self, oneshot::Receiver<Result<Reply, Refusal>>) {
        let (sender, receiver) = oneshot::channel();
        (Self { asker: Asker::Here(sender), queued_at: Instant::now() }, receiver)
    }

    pub fn forwarded(ticket: Ticket) -> Self {
        Self { asker: Asker::Elsewhere(ticket), queued_at: Instant::now() }
    }

    pub fn ticket(&self) -> Option<Ticket> {
        if let Asker::Elsewhere(ticket) = self.asker { Some(ticket) } else { None }
    }

    /// Its caller has been told that the call may have failed, so it must not take effect long after.
    pub fn is_given_up(&self) -> bool {
        let has_left = matches!(&self.asker, Asker::Here(sender) if sender.is_closed());
        has_left && self.queued_at.elapsed() >= waypost_cluster::PATIENCE
    }

    /// Its caller may have hung up.
    pub fn send(self, answer: Result<Reply, Refusal>) {
        if let Asker::Here(sender) = self.asker {
            _ = sender.send(answer);
        }
    }
}
