//! The kinds of subscription, and the one place that calls them.
//!
//! Each kind is a module that owns its state and implements [`Kind`]. To add one, write the module, add a line to
//! `kinds!`, and add an arm to [`Subscriptions::add`].
#![deny(clippy::wildcard_enum_match_arm, reason = "a new event or kind must be handled, or ignored by name")]

mod content;
#[cfg(test)]
mod crowd_tests;
mod kind;
mod occupancy;
mod presence;
mod proximity;
mod related;
mod state;
mod visits;

use std::sync::Arc;

use waypost_model::{SubscriptionKey, SubscriptionKind, SubscriptionRow, UserKey, VisitsKind};

pub use self::{
    content::{Content, Match, PlaceOrArea, Told},
    kind::{Context, Event, View, VisibilityChange},
};
use self::{
    kind::Kind, occupancy::Occupancy, presence::Presence, proximity::Proximity, related::Related, state::States,
};
use crate::tracking::Due;

/// Declares [`Subscriptions`] with a field for each kind, and the methods that call every kind in this order.
macro_rules! kinds {
    ($($field:ident: $kind:ty,)*) => {
        /// The running subscriptions of every kind.
        #[derive(Debug, Default)]
        pub struct Subscriptions {
            $(pub $field: $kind,)*
        }

        /// What each kind could see before a [`VisibilityChange`].
        pub struct Seen {
            $($field: <$kind as Kind>::Seen,)*
        }

        impl Subscriptions {
            pub fn handle(&mut self, cx: &mut Context<'_>, event: Event<'_>) {
                $(self.$field.handle(cx, event);)*
            }

            pub fn before_change(&self, view: View<'_>, change: VisibilityChange<'_>) -> Seen {
                Seen { $($field: self.$field.before_change(view, change),)* }
            }

            pub fn after_change(&mut self, cx: &mut Context<'_>, change: VisibilityChange<'_>, seen: Seen) {
                $(self.$field.after_change(cx, change, seen.$field);)*
            }

            pub fn stop(&mut self, cx: &mut Context<'_>, user: UserKey, key: SubscriptionKey) {
                $(self.$field.stop(cx, user, key);)*
            }

            pub fn waits(&self, user: UserKey) -> impl Iterator<Item = Due> {
                std::iter::empty()$(.chain(self.$field.waits(user)))*
            }

            pub fn end_waits(&mut self, cx: &mut Context<'_>, user: UserKey, ends: impl Fn(Due) -> bool) {
                $(self.$field.end_waits(cx, user, &ends);)*
            }
        }
    };
}

kinds! {
    presence: Presence,
    occupancy: Occupancy,
    proximity: Proximity,
    states: States,
    content: Content,
    related: Related,
}

/// Why a subscription is added.
#[derive(Clone, Copy)]
pub enum Origin {
    /// It is new, replaced or resumed, and announces what it finds.
    Saved,
    /// The space is being restored, and no one is notified.
    Restored,
}

impl Subscriptions {
    /// Hands a subscription to its kind.
    pub fn add(&mut self, cx: &mut Context<'_>, row: &Arc<SubscriptionRow>, origin: Origin) {
        match &row.record.kind {
            SubscriptionKind::Content(selection) => add_to(&mut self.content, cx, row, selection, origin),
            SubscriptionKind::Visits(record) => match record.kind {
                VisitsKind::Presence { .. } => add_to(&mut self.presence, cx, row, record, origin),
                VisitsKind::Occupancy { .. } => add_to(&mut self.occupancy, cx, row, record, origin),
            },
            SubscriptionKind::Proximity(record) => add_to(&mut self.proximity, cx, row, record, origin),
            SubscriptionKind::State(record) => add_to(&mut self.states, cx, row, record, origin),
            SubscriptionKind::Related(record) => add_to(&mut self.related, cx, row, record, origin),
        }
    }
}

fn add_to<K: Kind>(kind: &mut K, cx: &mut Context<'_>, row: &Arc<SubscriptionRow>, record: &K::Record, origin: Origin) {
    match origin {
        Origin::Saved => kind.start(cx, row, record),
        Origin::Restored => kind.restore(cx.view, row, record),
    }
}
