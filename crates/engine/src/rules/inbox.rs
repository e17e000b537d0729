//! The order and numbering of notifications, and read marks.

use std::sync::Arc;

use waypost_model::{
    Body, Id, InboxMark, Notice, Notification, PlaceKey, PlaceRow, PresenceEvent, PublicationKeys, Refusal, Row,
    SendResult, SubscriptionRow, UserKey,
};

use super::budgets::{ARRIVAL_STEPS, EVENT_STEPS};
use crate::{
    Reply, Space, Viewer,
    catalog::{Author, FilterInputs},
};

/// A notification that has no `seq` yet, and that `repeat` and `max_per` have yet to pass.
#[derive(Debug)]
pub(crate) struct Draft {
    pub user: UserKey,
    pub subscription: Option<Arc<SubscriptionRow>>,
    pub body: Arc<Body>,
    /// Of the place that it names: 0 for none, 1 for one with no parent.
    pub depth: u32,
    pub items: Option<Items>,
}

/// The publications that a draft delivers.
#[derive(Debug)]
pub(crate) struct Items {
    /// Even past what the body lists.
    pub all: PublicationKeys,
    pub tracked: Arc<[PublicationKeys]>,
    pub has_repeat: bool,
    pub place: Option<PlaceKey>,
    /// The subscription reads a place, a context or a profile, so that a match alone gives that away.
    pub is_telling: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Exit,
    Enter,
    Passing,
    Occupancy,
    Proximity,
    Content,
    Rest,
}

impl Draft {
    pub fn to(subscription: Arc<SubscriptionRow>, body: Arc<Body>, depth: u32) -> Self {
        Self { user: subscription.user, subscription: Some(subscription), body, depth, items: None }
    }

    /// One that no subscription asked for.
    pub fn direct(user: UserKey, body: Arc<Body>) -> Self {
        Self { user, subscription: None, body, depth: 0, items: None }
    }

    /// Exits go deepest first, enters and content outermost first. Ties go by place, user and subscription.
    fn position(&self) -> impl Ord + '_ {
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
            Body::Items { place, .. } => (Rank::Content, depth, place.as_ref(), None),
            Body::Count { place, .. } | Body::Values { place, .. } => (Rank::Content, depth, Some(place), None),
            Body::Comment { .. } | Body::Update { .. } | Body::Related(_) | Body::SharesPaused(_) => {
                (Rank::Rest, 0, None, None)
            }
        };
        (rank, depth, place, subject, self.subscription.as_ref().map(|row| &row.id))
    }
}

impl Space {
    /// Drafts an event for a subscription to people. One that falls while the subscription is not active is dropped.
    pub(crate) fn tell(
        &mut self,
        subscription: Arc<SubscriptionRow>,
        body: Body,
        place: Option<&PlaceRow>,
        depth: u32,
    ) {
        let own = subscription.record.when.as_ref().and_then(|_| self.scene_of(subscription.user));
        let account = own.and_then(|_| self.open_account(subscription.user, ARRIVAL_STEPS));
        let inputs = own.unwrap_or(FilterInputs::new(&self.catalog, Viewer::Administrator)).at(place);
        let is_active =
            inputs.charged_to(account.as_ref().map(|open| &open.account)).is_active(&subscription, self.now);
        let steps = account.as_ref().map_or(0, |open| open.account.spent(Author::Staff));
        self.close_account(account);
        self.charge_watcher(&subscription, steps + EVENT_STEPS);
        if is_active {
            self.drafts.push(Draft::to(subscription, Arc::new(body), depth));
        }
    }

    /// Ends a command.
    pub(crate) fn send_drafts(&mut self) {
        let mut drafts = std::mem::take(&mut self.drafts);
        drafts.sort_unstable_by(|a, b| a.user.cmp(&b.user).then_with(|| a.position().cmp(&b.position())));
        for draft in drafts.drain(..) {
            let Some(Draft { user, subscription, body, items, .. }) = self.ration(draft) else { continue };
            self.charge_own_inbox(user, &body);
            let Some(visitor) = self.visitors.get_mut(&user) else { continue };
            visitor.last_seq += 1;
            let (seq, order, id) =
                (visitor.last_seq, self.journal.order(), subscription.as_ref().map(|row| row.id.clone()));
            let mut route = visitor.has_channels.then(|| self.route(user, subscription.as_deref(), seq)).flatten();
            if let (Some(subscription), Some(items)) = (subscription, items) {
                self.write_receipts(&subscription, seq, &items, route.as_mut());
            }
            let notification =
                Notification { seq, order, at: self.journal.now(), subscription: id, body, route: route.map(Arc::new) };
            for channel in notification.route.iter().flat_map(|route| &route.channels) {
                self.write_outcome(*channel, &notification, SendResult::Waiting);
            }
            self.journal.notify(Notice { user, notification });
        }
        self.drafts = drafts;
        self.pause_overdrawn();
        self.count_holdings();
    }

    /// The mark never moves back, nor past the end.
    pub(crate) fn mark_read(&mut self, viewer: Viewer<'_>, user: &Id, seq: u64) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, user)?.key;
        if let Some(visitor) = self.visitors.get_mut(&user)
            && seq.min(visitor.last_seq) > visitor.read_seq
        {
            visitor.read_seq = seq.min(visitor.last_seq);
            self.journal.put(Row::ReadMark(InboxMark { user, seq: visitor.read_seq }));
        }
        Ok(Reply::Done)
    }
}
