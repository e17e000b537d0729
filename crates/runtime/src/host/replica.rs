//! The calls that the runtime makes into a cluster's copy of a space.

use std::{any::Any, time::Instant};

use futures_util::future::BoxFuture;
use waypost_model::Refusal;

/// The state that a [`Deployment`](crate::Deployment) keeps for a space that other servers have copies of.
pub trait ReplicaHooks: Any + Send + Sync {
    /// Counts commands that this server's engine has applied.
    fn count_commands(&self, count: usize);

    /// Resolves to a refusal once a command that was queued at that time has waited too long for its reply.
    fn time_out(&self, queued_at: Instant) -> BoxFuture<'_, Refusal>;
}
