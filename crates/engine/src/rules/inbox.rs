//! The order and numbering of notifications, and read marks.

use std::sync::Arc;

use waypost_model::{Body, Id, InboxMark, Notice, Notification, PresenceEvent, Refusal, Row, SubscriptionRow, UserKey};

use super::receipts::Tracking;
use crate::{Reply, Space, Viewer};

/// A notification that has no `seq` yet.
#[derive(Debug)]
pub(crate) struct Draft {
    pub user: UserKey,
    pub subscription: Option<Id>,
    pub body: Arc<Body>,
    /// Of the place that it names: 0 for none, 1 for one with no parent.
    pub depth: u32,
    pub tracking: Option<Tracking>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Exit,
    Enter,
    Occupancy,
    Content,
    Rest,
}

impl Draft {
    pub fn to(subscription: &SubscriptionRow, body: Arc<Body>, depth: u32) -> Self {
        Self { user: subscription.user, subscription: Some(subscription.id.clone()), body, depth, tracking: None }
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
            Body::Occupancy { place, .. } => (Rank::Occupancy, 0, Some(place), None),
            Body::Items { place, .. } => (Rank::Content, depth, place.as_ref(), None),
            Body::Count { place, .. } | Body::Values { place, .. } => (Rank::Content, depth, Some(place), None),
            Body::Comment { .. } => (Rank::Rest, 0, None, None),
        };
        (rank, depth, place, subject, &self.subscription)
    }
}

impl Space {
    /// Ends a command.
    pub(crate) fn send_drafts(&mut self) {
        let mut drafts = std::mem::take(&mut self.drafts);
        drafts.sort_unstable_by(|a, b| a.user.cmp(&b.user).then_with(|| a.position().cmp(&b.position())));
        for Draft { user, subscription, body, tracking, .. } in drafts.drain(..) {
            let Some(visitor) = self.visitors.get_mut(&user) else { continue };
            visitor.last_seq += 1;
            let seq = visitor.last_seq;
            let notification = Notification { seq, order: self.journal.order(), subscription, body };
            self.journal.notify(Notice { user, notification });
            if let Some(tracking) = tracking {
                self.write_receipts(user, seq, &tracking);
            }
        }
        self.drafts = drafts;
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
