//! What the owner of an inbox may still see of a notification.
//!
//! A notification holds only keys and ids, and is shown later, when rights may have changed. Inbox reads, exports and
//! channels all ask here, and decide nothing themselves.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{
    AlertBody, Body, Cause, CommentKey, CommentRow, Id, Included, Notification, ProximityEvent, PublicationKey,
    StateEvent, Time, UpdateEvent,
};

use super::{Catalog, Publication, Viewer};

/// The comments that some notifications name. Comments stay on the disk, so the reader loads them.
pub type Comments = HashMap<CommentKey, Arc<CommentRow>>;

/// Whom a channel sends to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Receiver {
    Person,
    /// A program may keep a record, so it is also told what has expired, and that a visit has ended.
    Program,
}

/// The owner of an inbox, at the moment when their notifications are shown.
#[derive(Clone, Copy)]
pub struct Recipient<'a> {
    pub catalog: &'a Arc<Catalog>,
    pub viewer: Viewer<'a>,
    pub now: Time,
    pub comments: &'a Comments,
}

impl<'a> Recipient<'a> {
    /// `None` if the publication was withdrawn: it was deleted, its audience no longer has the recipient, or a wrong
    /// clock sent it out early.
    pub fn publication(&self, key: PublicationKey) -> Option<&'a Publication> {
        let publication = self.catalog.publications.get(key)?;
        (publication.first_live.is_some() && self.catalog.in_audience(self.viewer, publication)).then_some(publication)
    }

    /// As [`publication`](Self::publication), but `None` too if it has expired or was cancelled.
    pub fn unexpired_publication(&self, key: PublicationKey) -> Option<&'a Publication> {
        self.publication(key).filter(|publication| !publication.has_ended(self.now))
    }

    /// The revision that a notification is about. `None` if the publication was withdrawn.
    pub fn revision(&self, alert: &AlertBody) -> Option<&'a Publication> {
        Some(self.catalog.revision(self.publication(alert.publication)?, alert.revision))
    }

    /// The title of a publication that was cancelled or deleted.
    pub fn cancelled_title(&self, key: PublicationKey) -> Option<&'a str> {
        match self.publication(key) {
            Some(publication) => publication.record.reading(self.viewer.language()).title,
            None => Some(self.catalog.tombstones.get(&key)?.titles.as_ref()?.for_reader(self.viewer.language())),
        }
    }

    /// A channel sends a standing publication as it is now. If the publication has changed since the notification was
    /// made, this is the notification with the present revision.
    pub fn reworded(&self, notification: &Notification) -> Option<Notification> {
        let Body::Alert(alert) = &*notification.body else { return None };
        let revision = Some(self.publication(alert.publication)?.revision()).filter(|now| *now != alert.revision)?;
        let body = Arc::new(Body::Alert(Box::new(AlertBody { revision, ..AlertBody::clone(alert) })));
        Some(Notification { body, ..notification.clone() })
    }

    /// Whether the publication is readable, and no later notification has taken this one's place.
    fn is_latest(&self, alert: &AlertBody) -> bool {
        self.publication(alert.publication).and_then(|each| each.standing.as_deref()).is_some_and(|standing| {
            let first = if standing.cancellation.is_some() { standing.revision } else { standing.announced };
            alert.revision >= first
        })
    }

    /// `None` if the comment was deleted, its writer was deleted or blocked, or the recipient may no longer read the
    /// publication.
    pub fn comment(&self, on: PublicationKey, key: CommentKey) -> Option<(&'a Publication, &'a CommentRow)> {
        let (publication, row) = (self.catalog.publications.get(on)?, self.comments.get(&key)?);
        (self.catalog.shows_comment(self.viewer, row) && self.catalog.may_read(self.viewer, publication, self.now))
            .then_some((publication, row))
    }

    /// The time of a lost user's last report is for services only.
    pub fn last_seen_at(&self, time: Option<Time>) -> Option<Time> {
        time.filter(|_| self.viewer.is_service())
    }

    /// What a notification still includes. It loses its fix once its user is erased or hidden, and its context once
    /// that is no longer shared.
    pub fn included(&self, included: Option<&Included>) -> Option<Included> {
        let (catalog, included) = (self.catalog, included?);
        let user = catalog.users.get(included.user).filter(|user| catalog.could_see(self.viewer, user));
        let places =
            included.places.as_ref().map(|all| all.iter().filter(|each| self.knows(&each.id)).cloned().collect());
        Some(Included {
            user: included.user,
            fix: user.and(included.fix),
            context: included
                .context
                .clone()
                .filter(|_| user.is_some_and(|user| catalog.could_see_context(self.viewer, user))),
            places,
        })
    }

    /// When a notification stops being worth sending: when the last publication that it announces expires.
    pub fn expiry(&self, notification: &Notification, receiver: Receiver) -> Option<Time> {
        let latest = |keys: &[PublicationKey]| {
            let mut readable = keys.iter().filter_map(|key| self.publication(*key));
            let first = readable.next()?.ends_at()?;
            readable.try_fold(first, |latest, publication| Some(latest.max(publication.ends_at()?)))
        };
        match &*notification.body {
            _ if receiver == Receiver::Program => None,
            Body::Items { items, .. } => latest(items),
            Body::Related(likeness) => latest(&[likeness.publication]),
            // A change that ends a publication, such as an all-clear, is itself news.
            Body::Update { event: UpdateEvent::Changed, publication, .. } => {
                latest(&[*publication]).filter(|expires_at| *expires_at > notification.at)
            }
            Body::Alert(alert) if alert.update != Some(UpdateEvent::Cancelled) => {
                latest(&[alert.publication]).filter(|expires_at| *expires_at > notification.at)
            }
            _ => None,
        }
    }

    /// Whether a notification may leave by a channel now.
    pub fn may_be_sent(&self, notification: &Notification, receiver: Receiver) -> bool {
        let reads = |key: &PublicationKey| self.publication(*key).is_some();
        let is_visible = match &*notification.body {
            Body::Items { place, items, .. } => place.iter().all(|place| self.knows(place)) && items.iter().any(reads),
            Body::Count { place, .. } | Body::Values { place, .. } | Body::Occupancy { place, .. } => self.knows(place),
            Body::Presence { cause: Cause::Lost, place, .. } if receiver == Receiver::Program => self.knows(place),
            Body::Presence { user, place, .. } | Body::Passing { user, place, .. } => self.sees_in(user, place),
            Body::Proximity { event: ProximityEvent::Far, distance_m: None, .. } => true,
            Body::State { event: StateEvent::Lost, .. } if receiver == Receiver::Program => true,
            Body::Proximity { user, .. } | Body::State { user, .. } => self.sees(user),
            Body::Comment { publication, comment, .. } => self.comment(*publication, *comment).is_some(),
            Body::Joined { group, .. } => self.catalog.find_group(self.viewer, group).is_ok(),
            Body::Related(likeness) => reads(&likeness.publication),
            Body::Update { event: UpdateEvent::Changed, publication, .. } => reads(publication),
            Body::Update { event: UpdateEvent::Cancelled, .. } | Body::SharesPaused(_) => true,
            // An all-clear goes out even if its publication has been deleted meanwhile.
            Body::Alert(alert)
                if alert.update == Some(UpdateEvent::Cancelled)
                    && self.catalog.publications.get(alert.publication).is_none() =>
            {
                true
            }
            Body::Alert(alert) => self.is_latest(alert),
            Body::Source { .. } => self.viewer.is_staff(),
        };
        is_visible && !self.now.has_reached(self.expiry(notification, receiver))
    }

    /// A deleted place can't be hidden any more, and the exits that its deletion caused must be sent.
    fn knows(&self, place: &Id) -> bool {
        self.catalog.places.named(place).is_none_or(|place| self.viewer.knows(place))
    }

    fn sees(&self, user: &Id) -> bool {
        self.viewer.is_service()
            || self.catalog.users.named(user).is_some_and(|user| self.catalog.could_see(self.viewer, user))
    }

    fn sees_in(&self, user: &Id, place: &Id) -> bool {
        match self.catalog.users.named(user).zip(self.catalog.places.named(place)) {
            Some((user, place)) => self.catalog.could_see_in(self.viewer, user, place),
            None => self.knows(place) && self.sees(user),
        }
    }
}
