//! When a publication is live, and whose clock a schedule goes by.

use waypost_model::{PublicationRow, Role, Schedule, Time, UserKey};

use super::Catalog;

impl Catalog {
    /// A user's time zone, or else the space's.
    pub fn zone_of(&self, user: Option<UserKey>) -> &str {
        let own = user.and_then(|user| self.users.get(user)?.record.timezone.as_deref());
        own.unwrap_or(&self.space.record.timezone)
    }

    pub(crate) fn is_open(&self, schedule: Option<&Schedule>, owner: Option<UserKey>, now: Time) -> bool {
        schedule.is_none_or(|schedule| schedule.is_open(now, self.zone_of(owner)))
    }

    pub(crate) fn is_live(&self, publication: &PublicationRow, now: Time) -> bool {
        let record = &publication.record;
        record.has_started(now)
            && !publication.has_ended(now)
            && self.is_open(record.schedule.as_ref(), publication.author(), now)
            && publication.ended.is_none()
            && !self.is_held(publication)
    }

    /// Whether the publication is held back: it waits for a review, or a member put it under a reserved topic that is
    /// now closed to them. It is not live until staff approve it or save it.
    pub fn is_held(&self, publication: &PublicationRow) -> bool {
        if publication.is_in_review() {
            return true;
        }
        let Some(source) = publication.source.as_ref().filter(|_| publication.by_staff != Some(true)) else {
            return false;
        };
        let is_closed_to = |groups| self.space.record.reserved_against(&publication.record.topics, groups).is_some();
        is_closed_to(&source.groups)
            && self.users.get(source.user).is_some_and(|author| {
                let was_staff =
                    || author.access_at(publication.created_at).is_some_and(|then| then.role != Role::Member);
                author.record.role == Role::Member
                    && is_closed_to(&author.record.groups)
                    && !(publication.by_staff.is_none() && was_staff())
            })
    }

    /// The next time at which the publication may become live, or cease to be.
    pub(crate) fn next_turn(&self, publication: &PublicationRow, now: Time) -> Option<Time> {
        let record = &publication.record;
        if publication.has_ended(now) {
            return None;
        }
        let turn = match &record.schedule {
            _ if !record.has_started(now) => record.starts_at,
            Some(schedule) => schedule.next_turn(now, self.zone_of(publication.author())),
            None => None,
        };
        turn.into_iter().chain(record.expires_at).min()
    }
}
