//! Per-member limits: rates of calls, and caps on open streams, queries and uploads.

use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;
use waypost_model::{Code, Refusal, UserKey};

use super::{Rate, Throttle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SlotKind {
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
    held: SlotCounts,
}

type SlotCounts = Arc<Mutex<HashMap<(UserKey, SlotKind), usize>>>;

impl Members {
    /// Counts one call against a member's rate. A burst of one second's worth is allowed.
    pub fn admit(&self, member: UserKey, rate_per_s: f64) -> Result<(), Refusal> {
        if self.calls.take(member, Rate::of(rate_per_s, 1.0)).is_ok() {
            return Ok(());
        }
        let detail = format!("over the limit of {rate_per_s} calls a second per member (`member_rate_per_s`)");
        Err(Refusal::new(Code::RateLimited, detail))
    }
}

/// One of a member's open streams, queries or uploads. Dropping it frees the slot.
pub struct QuotaSlot {
    held: SlotCounts,
    key: (UserKey, SlotKind),
}

impl QuotaSlot {
    pub fn take(members: &Members, member: UserKey, kind: SlotKind, limit: usize) -> Result<Self, Refusal> {
        let (mut held, key) = (members.held.lock(), (member, kind));
        if held.get(&key).copied().unwrap_or(0) >= limit {
            let what = match kind {
                SlotKind::Stream => "streams",
                SlotKind::Query => "queries at once",
                SlotKind::Upload => "uploads at once",
            };
            return Err(Refusal::over_quota(what, limit));
        }
        *held.entry(key).or_default() += 1;
        Ok(Self { held: members.held.clone(), key })
    }
}

impl Drop for QuotaSlot {
    fn drop(&mut self) {
        let mut held = self.held.lock();
        match held.get_mut(&self.key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = held.remove(&self.key),
        }
    }
}
