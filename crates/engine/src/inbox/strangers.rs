//! Caps the notifications that a member causes for a stranger: someone who shares no group with them.

use std::collections::VecDeque;

use foldhash::HashMap;
use waypost_model::{Role, Time, UserKey, Who};

use super::Draft;
use crate::{rules::Rules, transaction::CommandInfo};

const WINDOW_S: f64 = 60.0;
const FROM_ONE: u32 = 20;
const FROM_ALL: u32 = 300;
/// This many from each member pass whatever the others have sent, so that a crowd can't silence anyone.
const GUARANTEED_FROM_ONE: u32 = 2;

/// Whether the cap applies between these two. It never does for a service, which is meant to receive everything.
pub fn are_strangers(rules: &Rules, cause: UserKey, recipient: UserKey) -> bool {
    let users = &rules.catalog().users;
    cause != recipient
        && rules.has_rate_limits()
        && users.get(cause).zip(users.get(recipient)).is_some_and(|(cause, recipient)| {
            recipient.record.role != Role::Service && !cause.record.groups.overlaps(&recipient.record.groups)
        })
}

/// The member whose cap a draft counts against. An event about a person counts only for a member who watches everyone.
pub fn stranger_behind(rules: &Rules, command: CommandInfo, draft: &Draft) -> Option<UserKey> {
    let cause = command.cause.filter(|cause| are_strangers(rules, *cause, draft.user))?;
    let who = draft.subscription.as_ref().and_then(|row| row.record.kind.who());
    who.is_none_or(|who| *who == Who::Everyone && rules.catalog().is_member(draft.user)).then_some(cause)
}

/// The notifications that members have caused for strangers in the last minute. They are not stored.
#[derive(Debug, Default)]
pub struct StrangerCaps {
    /// The stamp, the cause and the recipient of each, oldest first.
    sent: VecDeque<(Time, UserKey, UserKey)>,
    /// By recipient and cause. `None` stands for all causes.
    counts: HashMap<(UserKey, Option<UserKey>), u32>,
    /// The stamp at which each author last had a publication go out.
    published_at: HashMap<UserKey, Time>,
    /// The size of `published_at` at which its old entries are next dropped.
    prune_at: usize,
    /// The current command's cause has had another publication go out within the window.
    is_repeat_publisher: bool,
}

impl StrangerCaps {
    pub(super) fn has_room(&self, cause: UserKey, recipient: UserKey) -> bool {
        let count = |cause| self.counts.get(&(recipient, cause)).copied().unwrap_or(0);
        count(Some(cause)) < if count(None) < FROM_ALL { FROM_ONE } else { GUARANTEED_FROM_ONE }
    }

    /// Whether the current command may notify this user. If not, a new publication is not worth matching for them.
    pub fn allows(&self, rules: &Rules, command: CommandInfo, user: UserKey) -> bool {
        command.cause.is_none_or(|cause| !are_strangers(rules, cause, user) || self.has_room(cause, user))
    }

    /// Whether what the user got elsewhere, out of the author's sight, could have used up the cap for this delivery.
    pub(super) fn could_be_used_up(&self, rules: &Rules, command: CommandInfo, user: UserKey) -> bool {
        self.is_repeat_publisher && command.cause.is_some_and(|cause| are_strangers(rules, cause, user))
    }

    pub(super) fn add(&mut self, cause: UserKey, recipient: UserKey, stamp: Time) {
        self.sent.push_back((stamp, cause, recipient));
        for cause in [Some(cause), None] {
            *self.counts.entry((recipient, cause)).or_default() += 1;
        }
    }

    /// Call it whenever the command's cause is set.
    pub fn begin(&mut self, rules: &Rules, command: CommandInfo) {
        self.is_repeat_publisher = false;
        if command.cause.is_some() {
            self.forget_old(rules.timeline().stamp(command.now));
        }
    }

    /// Call it before a publication goes out.
    pub fn note_publication(&mut self, rules: &Rules, command: CommandInfo) {
        if let Some(author) = command.cause.filter(|_| rules.has_rate_limits()) {
            let stamp = rules.timeline().stamp(command.now);
            let is_recent = |at: Time| at.plus_seconds(WINDOW_S) > stamp;
            if self.published_at.len() > self.prune_at {
                self.published_at.retain(|_, at| is_recent(*at));
                self.prune_at = 2 * self.published_at.len() + 64;
            }
            self.is_repeat_publisher = self.published_at.insert(author, stamp).is_some_and(is_recent);
        }
    }

    fn forget_old(&mut self, stamp: Time) {
        while let Some((_, cause, recipient)) = self.sent.pop_front_if(|(at, ..)| at.plus_seconds(WINDOW_S) <= stamp) {
            for key in [(recipient, Some(cause)), (recipient, None)] {
                match self.counts.get_mut(&key) {
                    Some(count) if *count > 1 => *count -= 1,
                    _ => _ = self.counts.remove(&key),
                }
            }
            if self.sent.is_empty() {
                (self.sent, self.counts) = Default::default();
            }
        }
    }
}
