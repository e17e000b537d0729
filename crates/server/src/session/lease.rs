//! Keeps a stream's place in its member's quota, and tells when it must end.

use std::time::Duration;

use waypost_engine::Caller;
use waypost_model::Refusal;

use super::Session;
use crate::{
    clock,
    host::{Hold, Listener, Subject, Use},
};

/// Sleep follows a monotonic clock and a JWT's expiry the system's, which can jump.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

pub struct Lease {
    session: Session,
    _hold: Option<Hold>,
    changed: Listener,
}

impl Session {
    pub fn lease_stream(&self) -> Result<Lease, Refusal> {
        let view = self.view()?;
        let hold = self.hold(&view, Use::Stream, self.limits().member_streams)?;
        let mut tokens = view.viewer().user().into_iter().flat_map(|user| user.tokens.values());
        let subject = match tokens.find(|token| self.caller == Caller::Token(token.hash)) {
            Some(token) => Subject::Token(token.key),
            None if self.expires_at.is_some() => Subject::SignIns,
            None => Subject::Space,
        };
        let changed = Listener::new(&self.space, subject);
        // A revocation just before the listener was there woke no one.
        self.view()?;
        self.app.host.metrics.streams.inc();
        Ok(Lease { session: self.clone(), _hold: hold, changed })
    }
}

impl Lease {
    /// Ends when its token is revoked or expires. It may be cancelled.
    pub async fn ended(&self) {
        let Some(expires_at) = self.session.expires_at else { return self.changed.woken().await };
        while self.session.view().is_ok() {
            let left = Duration::from_micros(expires_at.micros_since(clock::now())).min(LONGEST_SLEEP);
            _ = Box::pin(tokio::time::timeout(left, self.changed.woken())).await;
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.session.app.host.metrics.streams.dec();
    }
}
