//! What keeps one member from hurting the rest: a rate, and a cap on what they hold open.

use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;
use waypost_model::{Code, Refusal, UserKey};

use super::SpaceHandle;
use crate::throttle::{Rate, Throttle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Use {
    Stream,
    Query,
    Upload,
}

#[derive(Default)]
pub struct Members {
    calls: Throttle<UserKey>,
    pub codes: Throttle<UserKey>,
    pub tests: Throttle<UserKey>,
    pub new_guests: Throttle<()>,
    held: Mutex<HashMap<(UserKey, Use), usize>>,
}

impl Members {
    /// Counts one call against a rate, which may be spent a second's worth at a time.
    pub fn admit(&self, member: UserKey, rate_per_s: f64) -> Result<(), Refusal> {
        if self.calls.take(member, Rate::of(rate_per_s, 1.0)).is_ok() {
            return Ok(());
        }
        let detail = format!("over the limit of {rate_per_s} calls a second per member (`member_rate_per_s`)");
        Err(Refusal::new(Code::RateLimited, detail))
    }
}

/// One of a member's open streams, queries or uploads.
pub struct Hold {
    space: Arc<SpaceHandle>,
    key: (UserKey, Use),
}

impl Hold {
    pub fn take(space: &Arc<SpaceHandle>, member: UserKey, kind: Use, limit: usize) -> Result<Self, Refusal> {
        let (mut held, key) = (space.members.held.lock(), (member, kind));
        if held.get(&key).copied().unwrap_or(0) >= limit {
            let what = match kind {
                Use::Stream => "streams",
                Use::Query => "queries at once",
                Use::Upload => "uploads at once",
            };
            return Err(Refusal::over_quota(what, limit));
        }
        *held.entry(key).or_default() += 1;
        Ok(Self { space: space.clone(), key })
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let mut held = self.space.members.held.lock();
        match held.get_mut(&self.key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = held.remove(&self.key),
        }
    }
}
