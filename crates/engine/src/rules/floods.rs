//! Limits the notifications that a member causes for someone who shares no group with them, and for themself.

use std::time::Duration;

use waypost_model::{Body, DeliveredRow, PublicationKey, Refusal, Role, SubscriptionKind, UserKey, Who};

use super::Draft;
use crate::Space;

/// Someone whose stays list this many deliveries from members is offered no more there by strangers, until they move on.
const MAX_STAY_ROWS: usize = 500;

/// On the disk, about.
fn stored_bytes(body: &Body) -> usize {
    40 + match body {
        Body::Items { items, .. } => 2 * items.len(),
        Body::Values { .. } => waypost_model::stored_bytes(body),
        _ => 0,
    }
}

impl Space {
    /// Says whose doing the present command is, if a member's.
    pub(crate) fn set_cause(&mut self, member: Option<UserKey>) {
        (self.cause, self.is_repeated_publisher) = (member, false);
        if member.is_some() {
            self.floods.forget_old(self.stamp());
        }
    }

    pub(crate) fn charge_own_inbox(&mut self, user: UserKey, body: &Body) {
        if self.cause == Some(user) && self.has_rates() {
            let now_s = self.stamp_s();
            self.budgets.get_mut().on_inbox.charge(user, stored_bytes(body) as f64, now_s);
        }
    }

    /// Refuses the call of a member who has been filling their own inbox.
    pub(crate) fn check_own_inbox(&mut self) -> Result<(), Refusal> {
        let Some(member) = self.cause.filter(|_| self.has_rates()) else { return Ok(()) };
        let (now_s, inbox) = (self.stamp_s(), &mut self.budgets.get_mut().on_inbox);
        if inbox.available(member, now_s) > 0.0 {
            return Ok(());
        }
        Err(Refusal::rate_limited(
            "notifications that a member's calls bring them",
            Duration::from_secs_f64(inbox.wait_s(member)),
        ))
    }

    /// Whether a member wrote the publication.
    pub(crate) fn is_note(&self, publication: PublicationKey) -> bool {
        self.catalog.publications.get(publication).is_some_and(|each| self.catalog.member_author(each).is_some())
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
        self.cause.is_none_or(|cause| !self.are_strangers(cause, user) || self.floods.has_room(cause, user))
    }

    /// The same for one that waits in a place or an area, and that their stay would have to list.
    pub(crate) fn may_leave_for(&self, user: UserKey) -> bool {
        let stays = self.visitors.get(&user).map_or(&[][..], |visitor| &visitor.delivered);
        let is_note = |stay: &&DeliveredRow| stay.publications.first().is_some_and(|key| self.is_note(*key));
        let is_full = || stays.len() > MAX_STAY_ROWS && stays.iter().filter(is_note).nth(MAX_STAY_ROWS).is_some();
        self.may_offer_to(user) && !self.cause.is_some_and(|cause| self.are_strangers(cause, user) && is_full())
    }

    /// Before a publication goes out.
    pub(crate) fn note_publisher(&mut self) {
        if let Some(cause) = self.cause.filter(|_| self.has_rates()) {
            self.is_repeated_publisher = !self.floods.note_publication(cause, self.stamp());
        }
    }

    /// Whether what reached this user elsewhere, out of sight, could have kept the present delivery from them.
    pub(crate) fn could_be_crowded_out(&self, user: UserKey) -> bool {
        self.is_repeated_publisher && self.cause.is_some_and(|cause| self.are_strangers(cause, user))
    }

    /// The member against whose limit a draft counts. Events don't count for staff, or about people whom one chose.
    pub(crate) fn stranger_behind(&self, draft: &Draft) -> Option<UserKey> {
        let cause = self.cause.filter(|cause| self.are_strangers(*cause, draft.user))?;
        let who = match draft.subscription.as_ref().map(|row| &row.record.kind) {
            Some(SubscriptionKind::Visits(watch)) => &watch.who,
            Some(SubscriptionKind::Proximity(proximity)) => &proximity.who,
            _ => return Some(cause),
        };
        (*who == Who::Everyone && self.catalog.is_member(draft.user)).then_some(cause)
    }
}
