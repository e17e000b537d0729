//! Who may read how much of a user's history.

use std::sync::Arc;

use waypost_model::{Code, Id, PastVisit, Refusal, ShareRow, Time};

use super::{Catalog, User, Viewer, visibility::needing_share};

/// What one reader may have of one user's history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HistoryAccess {
    /// Nothing from before this time: it has expired, or came before the grant. `Time::MAX` if no history is kept.
    pub from: Time,
    /// Not even how long a visit had lasted by then.
    pub granted_at: Time,
    /// Speeds, headings and devices are shown from this time on.
    pub context_from: Time,
}

impl Catalog {
    /// `None` if the viewer may read none of it.
    pub fn history_access(&self, viewer: Viewer<'_>, user: &User, now: Time) -> Option<HistoryAccess> {
        let (granted_at, context_from) = match needing_share(viewer, user) {
            None => (Time::MIN, Time::MIN),
            Some(reader) => {
                let shares = || user.shares_with(reader).filter(|share| !now.has_reached(share.record.expires_at));
                let granted_at = |since: fn(&ShareRow) -> Option<Time>| {
                    shares().filter_map(|share| Some(self.granted_at(share, since(share)?, reader))).min()
                };
                (granted_at(|share| share.history_since)?, granted_at(|share| share.context_since).unwrap_or(Time::MAX))
            }
        };
        let horizon = self.space.history_horizon(&user.record, self.expiry_time(now));
        Some(HistoryAccess {
            from: horizon.map_or(Time::MAX, |horizon| horizon.max(granted_at)),
            granted_at,
            context_from,
        })
    }

    /// A user whose history is hidden gets the same refusal as one who does not exist.
    pub fn find_history(&self, viewer: Viewer<'_>, id: &Id, now: Time) -> Result<(&User, HistoryAccess), Refusal> {
        let user = self.users.named(id).map(|user| &**user);
        let found = user.and_then(|user| Some((user, self.history_access(viewer, user, now)?)));
        match found.ok_or_else(|| Refusal::new(Code::NotFound, "no history is known for that user"))? {
            (_, HistoryAccess { from: Time::MAX, .. }) => Err(Refusal::new(
                Code::NotConfigured,
                format!("no history is kept for `{id}`; set `track_retention_s` on the space or on the user"),
            )),
            found => Ok(found),
        }
    }

    /// The users whose history the viewer may read, in order of id from `first` on. Refuses if the space keeps none.
    pub fn histories(
        &self,
        viewer: Viewer<'_>,
        group: Option<&Id>,
        first: Option<Id>,
        now: Time,
    ) -> Result<Vec<Id>, Refusal> {
        let is_readable =
            |user: &&Arc<User>| self.history_access(viewer, user, now).is_some_and(|access| access.from < Time::MAX);
        let users = first.iter().filter_map(|id| self.users.named(id)).chain(self.users.after(first.clone()));
        let mut readable = users.filter(is_readable).peekable();
        if readable.peek().is_none()
            && first.is_none()
            && self.space.record.track_retention_s.is_none_or(|seconds| seconds == 0.0)
        {
            return Err(Refusal::new(
                Code::NotConfigured,
                "no history is kept; set `track_retention_s` on the space or on a user",
            ));
        }
        Ok(readable
            .filter(|user| group.is_none_or(|group| user.record.groups.has(group)))
            .map(|user| user.id.clone())
            .collect())
    }

    /// The time of the stamp `since`, or when the reader joined the share's group if that was later.
    fn granted_at(&self, share: &ShareRow, since: Time, reader: &User) -> Time {
        let record = &share.record;
        let is_named = record.public || record.with.users.as_ref().is_some_and(|users| users.has(&reader.id));
        let outside = reader.past.iter().rfind(|past| !record.with.lists(&reader.id, &past.groups));
        let joined = outside.map(|past| past.until).or(reader.past_known_from).filter(|_| !is_named);
        self.space.timeline.time_of(joined.map_or(since, |joined| joined.max(since)))
    }

    /// Whether the viewer knows the place of a visit, or knew it before it was deleted.
    pub fn knows_visited(&self, viewer: Viewer<'_>, visitor: &User, visit: &PastVisit) -> bool {
        let knew = visit.was_open || viewer.is_staff() || (visit.was_known && viewer.key() == Some(visitor.key));
        self.places.get(visit.place).map_or(knew, |place| viewer.knows(place))
    }
}
