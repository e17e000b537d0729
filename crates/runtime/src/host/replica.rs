use std::{any::Any, time::Instant};

use futures_util::future::BoxFuture;
use waypost_model::Refusal;

/// The state that a [`Deployment`](crate::Deployment) keeps for a space that other servers have copies of.
pub trait Replica: Any + Send + Sync {
    /// Counts commands that this server's engine has applied.
    fn count_commands(&self, count: usize);

    /// Ends, with the cause, when a command that was queued at that time has waited too long for its reply.
    fn time_out(&self, queued_at: Instant) -> BoxFuture<'_, Refusal>;
}
