//! Limits the notifications that a member causes for someone who shares no group with them.

use waypost_model::{Role, SubscriptionKind, UserKey, Who};

use super::Draft;
use crate::Space;

/// Someone whose stays list this many deliveries is offered no more by strangers, until they move on.
const MAX_STAY_ROWS: usize = 500;

impl Space {
    /// Says whose doing the present command is, if a member's.
    pub(crate) fn set_cause(&mut self, member: Option<UserKey>) {
        self.cause = member;
        if member.is_some() {
            self.floods.forget_old(self.stamp());
        }
    }

    /// Services are meant to hear everything.
    pub(crate) fn are_strangers(&self, cause: UserKey, recipient: UserKey) -> bool {
        let users = &self.catalog.users;
        cause != recipient
            && self.has_rates()
            && users.get(cause).zip(users.get(recipient)).is_some_and(|(cause, recipient)| {
                recipient.record.role != Role::Service && !cause.record.groups.overlaps(&recipient.record.groups)
            })
    }

    /// Whether a new publication is worth matching for this user.
    pub(crate) fn may_offer_to(&self, user: UserKey) -> bool {
        self.cause.filter(|cause| self.are_strangers(*cause, user)).is_none_or(|cause| {
            self.floods.has_room(cause, user)
                && self.visitors.get(&user).is_some_and(|visitor| visitor.delivered.len() < MAX_STAY_ROWS)
        })
    }

    /// The member against whose limit a draft counts. Events don't count for staff, or about people whom one chose.
    pub(crate) fn stranger_behind(&self, draft: &Draft) -> Option<UserKey> {
        let cause = self.cause.filter(|cause| self.are_strangers(*cause, draft.user))?;
        let who = match draft.subscription.as_ref().map(|row| &row.record.kind) {
            Some(SubscriptionKind::Watch(watch)) => &watch.who,
            Some(SubscriptionKind::Proximity(proximity)) => &proximity.who,
            _ => return Some(cause),
        };
        (*who == Who::Everyone && self.catalog.is_member(draft.user)).then_some(cause)
    }
}
