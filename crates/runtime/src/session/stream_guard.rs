//! Keeps a stream's place in its member's quota, and tells when it must end.

use std::time::Duration;

use waypost_engine::Caller;
use waypost_model::{Refusal, Time};

use super::{Session, View};
use crate::{
    clock,
    host::{Hold, Listener, Subject, Use},
};

/// Sleep follows a monotonic clock and a token's expiry the system's, which can jump.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

pub struct Lease {
    session: Session,
    _hold: Option<Hold>,
    changed: Listener,
}

impl Session {
    pub fn lease_stream(&self) -> Result<Lease, Refusal> {
        let view = self.view()?;
        let hold = self.hold(&view, Use::Stream, self.host().config.limits.member_streams)?;
        let mut tokens = view.viewer().user().into_iter().flat_map(|user| user.tokens.values());
        let subject = match tokens.find(|token| self.caller == Caller::Token(token.hash)) {
            Some(token) => Subject::Token(token.key),
            None if matches!(self.caller, Caller::Signed(..)) => Subject::SignIns,
            None => Subject::Space,
        };
        let changed = Listener::new(&self.space, subject);
        // A revocation just before the listener was there woke no one.
        self.view()?;
        self.host().metrics.streams.inc();
        Ok(Lease { session: self.clone(), _hold: hold, changed })
    }
}

impl Lease {
    /// Ends when its token is revoked or expires, or its node loses touch.
    /// Meanwhile it keeps a guest active. It may be cancelled.
    pub async fn ended(&self) {
        let session = &self.session;
        if session.grant.expires_at.is_none() && !session.is_guest {
            return self.changed.woken().await;
        }
        while let Ok(pause) = session.view().map(|view| self.renew(&view)) {
            _ = Box::pin(tokio::time::timeout(pause, self.changed.woken())).await;
        }
    }

    /// Why it ended.
    pub fn cause(&self) -> Refusal {
        self.session.space.require_touch(self.session.breaks).err().unwrap_or_else(Refusal::unauthorized)
    }

    /// Returns how long that will do.
    fn renew(&self, view: &View) -> Duration {
        self.session.note_activity(view);
        let next_step =
            self.session.is_guest.then(|| clock::now().plus_seconds(view.catalog.space.record.guest_step_s()));
        let until = next_step.into_iter().chain(self.session.grant.expires_at).min().unwrap_or(Time::MAX);
        Duration::from_micros(until.micros_since(clock::now())).min(LONGEST_SLEEP)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.session.host().metrics.streams.dec();
    }
}
