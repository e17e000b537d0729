//! Notifications that a command has yet to send, and their order.

use std::sync::Arc;

use waypost_model::{
    Body, ChannelKey, Few, PlaceKey, PresenceEvent, Priority, PublicationKeys, SubscriptionRow, UserKey,
};

use super::AlertDrafts;
use crate::catalog::Publication;

/// A notification that has no `seq` yet, and that the delivery caps may still drop.
#[derive(Debug)]
pub struct Draft {
    pub user: UserKey,
    pub subscription: Option<Arc<SubscriptionRow>>,
    pub body: Arc<Body>,
    /// The depth of the place that it names: 0 for none, 1 for a place with no parent.
    pub depth: u32,
    pub items: Option<Items>,
    pub priority: Priority,
    /// `None` for those that its subscription asks for.
    pub channels: Option<Box<Few<ChannelKey>>>,
}

/// The publications that a draft delivers.
#[derive(Debug)]
pub struct Items {
    /// Every item, including those that the body has no room to list.
    pub all: PublicationKeys,
    /// The items that have `track`, in groups whose receipts have the same witnesses.
    pub tracked: Arc<[PublicationKeys]>,
    /// Some item has a `repeat`.
    pub has_repeat: bool,
    pub place: Option<PlaceKey>,
    /// The subscription reads a place, a context or a profile, so a match alone reveals something about its user.
    pub is_revealing: bool,
}

/// What the current command has asked of the inboxes.
#[derive(Debug, Default)]
pub struct Outbox {
    pub(super) drafts: Vec<Draft>,
    pub(super) alerts: Vec<AlertDrafts>,
    pub(super) earlier_deliveries: Vec<(Arc<SubscriptionRow>, Arc<Publication>, PlaceKey)>,
}

impl Outbox {
    pub fn push(&mut self, draft: Draft) {
        self.drafts.push(draft);
    }

    pub fn push_alerts(&mut self, drafts: AlertDrafts) {
        self.alerts.extend(Some(drafts).filter(|drafts| !drafts.is_empty()));
    }

    /// Asks for a receipt, with no notification, for what a user got before a share showed them in this place.
    pub fn count_as_delivered(&mut self, row: Arc<SubscriptionRow>, publication: Arc<Publication>, place: PlaceKey) {
        self.earlier_deliveries.push((row, publication, place));
    }

    pub fn is_empty(&self) -> bool {
        self.drafts.is_empty() && self.alerts.is_empty() && self.earlier_deliveries.is_empty()
    }
}

/// The order of one command's notifications to one user.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Exit,
    Enter,
    Passing,
    Occupancy,
    Proximity,
    State,
    Content,
    Rest,
}

impl Draft {
    pub fn to(subscription: Arc<SubscriptionRow>, body: Arc<Body>, depth: u32) -> Self {
        let draft = Self::direct(subscription.user, body);
        Self { subscription: Some(subscription), depth, ..draft }
    }

    /// A notification that no subscription asked for.
    pub fn direct(user: UserKey, body: Arc<Body>) -> Self {
        Self { user, subscription: None, body, depth: 0, items: None, priority: Priority::Normal, channels: None }
    }

    /// Exits go deepest first, enters and content outermost first. Ties go by place, user and subscription.
    pub(super) fn sort_key(&self) -> impl Ord + '_ {
        let depth = i64::from(self.depth);
        let (rank, depth, place, subject) = match &*self.body {
            Body::Presence { event: PresenceEvent::Exit, place, user, .. } => {
                (Rank::Exit, -depth, Some(place), Some(user))
            }
            Body::Presence { event: PresenceEvent::Enter, place, user, .. } => {
                (Rank::Enter, depth, Some(place), Some(user))
            }
            Body::Passing { place, user, .. } => (Rank::Passing, 0, Some(place), Some(user)),
            Body::Occupancy { place, .. } => (Rank::Occupancy, 0, Some(place), None),
            Body::Proximity { user, .. } => (Rank::Proximity, 0, None, Some(user)),
            Body::State { user, .. } => (Rank::State, 0, None, Some(user)),
            Body::Items { place, .. } => (Rank::Content, depth, place.as_ref(), None),
            Body::Count { place, .. } | Body::Values { place, .. } => (Rank::Content, depth, Some(place), None),
            Body::Comment { .. }
            | Body::Update { .. }
            | Body::Related(_)
            | Body::SharesPaused(_)
            | Body::Alert(_)
            | Body::Source { .. }
            | Body::Joined { .. } => (Rank::Rest, 0, None, None),
        };
        (rank, depth, place, subject, self.subscription.as_ref().map(|row| &row.id))
    }
}
