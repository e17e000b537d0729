//! A provider's short-lived token, which all sends share.

use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use crate::error::SendError;

pub(crate) struct Credential {
    /// Locked while a token is made, so that concurrent sends wait for the same new token.
    state: Mutex<State>,
    /// The minimum time between two early renewals. Otherwise a provider that refuses every token would cause a renewal
    /// for each send.
    renewal_gap: Duration,
}

#[derive(Default)]
struct State {
    token: Option<(String, Instant)>,
    dropped_at: Option<Instant>,
}

impl Credential {
    pub fn new(renewal_gap: Duration) -> Self {
        Self { state: Mutex::default(), renewal_gap }
    }

    /// Returns the current token. If there is none, `make` is run, and returns a token and how long to use it.
    pub async fn get(
        &self,
        make: impl Future<Output = Result<(String, Duration), SendError>>,
    ) -> Result<String, SendError> {
        let mut state = self.state.lock().await;
        if let Some((token, _)) = state.token.as_ref().filter(|(_, until)| Instant::now() < *until) {
            return Ok(token.clone());
        }
        let (token, life) = make.await?;
        state.token = Some((token.clone(), Instant::now() + life));
        Ok(token)
    }

    /// Drops a token that the provider refused as expired. Returns whether `get` will now give a different one.
    pub async fn replace(&self, refused: &str) -> bool {
        let mut state = self.state.lock().await;
        if state.token.as_ref().is_none_or(|(token, _)| token != refused) {
            return true;
        }
        let is_due = state.dropped_at.is_none_or(|at| at.elapsed() >= self.renewal_gap);
        if is_due {
            *state = State { token: None, dropped_at: Some(Instant::now()) };
        }
        is_due
    }
}
