//! Counts an open stream against its member's quota, and tells when the stream must end.

use std::time::Duration;

use waypost_engine::Caller;
use waypost_model::{Refusal, Time};

use super::{Session, View};
use crate::{
    clock,
    limits::{QuotaSlot, SlotKind},
    readers::{Waiter, WakeEvent},
};

/// The expiry is checked at least this often. Sleep follows a monotonic clock, but expiry follows the system clock,
/// which can jump.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

/// Held by each socket, event stream, long poll and export for as long as it is open.
pub struct StreamGuard {
    session: Session,
    _slot: Option<QuotaSlot>,
    changed: Waiter,
}

impl Session {
    pub fn guard_stream(&self) -> Result<StreamGuard, Refusal> {
        let view = self.view()?;
        let slot = self.take_slot(&view, SlotKind::Stream, self.host().config.limits.member_streams)?;
        let mut tokens = view.viewer().user().into_iter().flat_map(|user| user.tokens.values());
        let event = match tokens.find(|token| self.caller == Caller::Token(token.hash)) {
            Some(token) => WakeEvent::Token(token.key),
            None if matches!(self.caller, Caller::Signed(..)) => WakeEvent::SignIns,
            None => WakeEvent::Space,
        };
        let changed = self.space.waiters.add(event);
        // Check the token again, since a revocation before the waiter was added woke no one.
        self.view()?;
        self.host().metrics.streams.inc();
        Ok(StreamGuard { session: self.clone(), _slot: slot, changed })
    }
}

impl StreamGuard {
    /// Waits until the token is revoked or expires, or this node loses contact with the cluster. Meanwhile it keeps a
    /// guest active. Safe to cancel.
    pub async fn ended(&self) {
        let session = &self.session;
        if session.grant.expires_at.is_none() && !session.is_guest {
            return self.changed.woken().await;
        }
        while let Ok(pause) = session.view().map(|view| self.renew(&view)) {
            _ = Box::pin(tokio::time::timeout(pause, self.changed.woken())).await;
        }
    }

    /// Why the stream must end, after [`ended`](Self::ended) has returned.
    pub fn cause(&self) -> Refusal {
        self.session.space.require_generation(self.session.generation).err().unwrap_or_else(Refusal::unauthorized)
    }

    /// Marks a guest as active, and returns the time until the next check is due.
    fn renew(&self, view: &View) -> Duration {
        self.session.note_activity(view);
        let next_step =
            self.session.is_guest.then(|| clock::now().plus_seconds(view.catalog.space.record.guest_step_s()));
        let until = next_step.into_iter().chain(self.session.grant.expires_at).min().unwrap_or(Time::MAX);
        Duration::from_micros(until.micros_since(clock::now())).min(LONGEST_SLEEP)
    }
}

impl Drop for StreamGuard {
    fn drop(&mut self) {
        self.session.host().metrics.streams.dec();
    }
}
