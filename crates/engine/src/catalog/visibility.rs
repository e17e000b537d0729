//! Shares: who sees a user, and in which places.

use std::borrow::Borrow;

use minicbor::{Decode, Encode};
use waypost_model::{
    Few, Fix, Id, Key, PlaceKey, PlaceRow, PositionRow, PositionUpdate, Refusal, ReportClock, Role, ShareRow, Source,
    SourcePlace, SourceShare, Time, UserKey, UserRow,
};

use super::{Catalog, Placed, Sight, User, Viewer, only_in::Shown};

/// As much of a user's position as one viewer may see.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Location {
    /// Sorted.
    #[n(0)]
    pub places: Vec<Id>,
    #[n(1)]
    pub fix: Option<Fix>,
    #[n(2)]
    pub at: Time,
}

/// As much of a position as a [`Location`] is made from.
#[derive(Clone, Debug)]
pub struct LastPosition {
    pub user: UserKey,
    pub places: Few<PlaceKey>,
    /// When the visit to each of `places` began.
    pub entered_at: Few<Time>,
    pub fix: Option<Fix>,
    /// The time of the last applied report.
    pub at: Time,
    pub clock: ReportClock,
    /// The time of the first fix that the user has stayed near.
    pub still_since: Time,
    /// `None` for most fixes.
    grounds: Option<Box<Grounds>>,
}

/// What a share with `only_in` needs to know besides the places and the fix.
#[derive(Clone, Debug)]
struct Grounds {
    named: Option<(PlaceKey, Option<Time>)>,
    unseen: Vec<(Key, PlaceKey)>,
}

impl Placed for LastPosition {
    fn visited(&self) -> impl Iterator<Item = PlaceKey> {
        self.places.iter().copied()
    }

    fn last_fix(&self) -> Option<Fix> {
        self.fix
    }

    fn named_place(&self) -> Option<(PlaceKey, Option<Time>)> {
        self.grounds.as_ref()?.named
    }

    fn is_unseen(&self, share: Key, place: PlaceKey) -> bool {
        self.grounds.as_ref().is_some_and(|grounds| grounds.unseen.contains(&(share, place)))
    }
}

impl LastPosition {
    /// `None` for someone who is nowhere.
    #[inline]
    pub fn of(position: &PositionRow) -> Option<Self> {
        let (at, clock, fix) = (position.reported_at?, position.report_clock()?, position.fix());
        let unseen =
            position.current.iter().flat_map(|current| &current.unseen).map(|(share, wait)| (*share, wait.place));
        let grounds = Grounds { named: position.named_place(), unseen: unseen.collect() };
        let grounds = (grounds.named.is_some() || !grounds.unseen.is_empty()).then(|| Box::new(grounds));
        (fix.is_some() || !position.visits.is_empty()).then(|| Self {
            user: position.user,
            places: position.places().collect(),
            fix,
            at,
            grounds,
            entered_at: position.visits.iter().map(|visit| visit.entered_at).collect(),
            clock,
            still_since: position.current.as_ref().map_or(at, |current| current.anchor().since),
        })
    }

    /// Gives the same as [`PositionUpdate::applied_to`] does for a whole position.
    #[inline]
    pub fn apply(&mut self, PositionUpdate { fix, at, heard_after_us, is_still, .. }: PositionUpdate) {
        if !(is_still && self.fix.is_some()) {
            self.still_since = at;
        }
        let clock = ReportClock { last_seen_at: at, lag_us: heard_after_us.max(0) };
        (self.fix, self.at, self.clock, self.grounds) = (Some(fix), at, clock, None);
    }
}

/// A way in which someone can be allowed to see a user: a share names them or their group, or they are a service.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Grantee {
    User(Id),
    Group(Id),
    Service,
}

impl Grantee {
    pub(crate) fn all_of(user: &UserRow) -> Vec<Self> {
        let groups = user.record.groups.iter().cloned().map(Self::Group);
        let service = (user.record.role == Role::Service).then_some(Self::Service);
        groups.chain(service).chain([Self::User(user.id.clone())]).collect()
    }
}

impl User {
    /// All who may see this user anywhere. `None` if a share is public.
    pub(crate) fn grantees(&self) -> Option<impl Iterator<Item = Grantee>> {
        let listed = self.current_shares().map(|share| &share.record.with).flat_map(|with| {
            let users = with.users.iter().flat_map(|users| users.iter()).cloned().map(Grantee::User);
            users.chain(with.groups.iter().flat_map(|groups| groups.iter()).cloned().map(Grantee::Group))
        });
        let is_public = self.current_shares().any(|share| share.record.public);
        (!is_public).then(|| [Grantee::Service, Grantee::User(self.id.clone())].into_iter().chain(listed))
    }

    /// The user's current shares that have `only_in`.
    pub(crate) fn only_in_shares(&self) -> impl Iterator<Item = &ShareRow> {
        self.current_shares().filter(|share| share.only_in.is_some())
    }

    fn current_shares(&self) -> impl Iterator<Item = &ShareRow> {
        self.shares.values().map(|share| &**share).filter(|share| share.is_current())
    }

    pub(super) fn shares_with(&self, reader: &User) -> impl Iterator<Item = &ShareRow> {
        self.current_shares().filter(|share| share.record.public || reader.access().is_listed(&share.record.with))
    }
}

/// The reader, unless they need no share to see this user.
pub(super) fn needing_share<'a>(viewer: Viewer<'a>, user: &User) -> Option<&'a User> {
    viewer.user().filter(|reader| reader.key != user.key && reader.record.role != Role::Service)
}

impl Catalog {
    fn shows(&self, share: &ShareRow, position: &impl Placed, place: PlaceKey) -> bool {
        share.only_in.is_none() || self.shown_by(share, position).places.contains(&place)
    }

    pub(super) fn holds(&self, share: &ShareRow, position: &impl Placed) -> bool {
        share.only_in.is_none() || !self.shown_by(share, position).places.is_empty()
    }

    fn shows_fix(&self, share: &ShareRow, position: &impl Placed) -> bool {
        share.only_in.is_none() || self.shown_by(share, position).has_fix
    }

    /// Whether the viewer needs no share of the user's, or has one that passes the test.
    pub(crate) fn sees_by(&self, viewer: Viewer<'_>, user: &User, test: impl Fn(&ShareRow) -> bool) -> bool {
        needing_share(viewer, user).is_none_or(|reader| user.shares_with(reader).any(test))
    }

    /// Whether the viewer sees that the user, who is in this place, is there.
    pub(crate) fn sees_in(&self, viewer: Viewer<'_>, user: &User, position: &impl Placed, place: &PlaceRow) -> bool {
        viewer.knows(place) && self.sees_by(viewer, user, |share| self.shows(share, position, place.key))
    }

    /// Whether the viewer would see the user in this place, were they really there.
    pub fn could_see_in(&self, viewer: Viewer<'_>, user: &User, place: &PlaceRow) -> bool {
        viewer.knows(place) && self.sees_by(viewer, user, |share| self.covers_place(share, place.key))
    }

    pub(crate) fn everyone_sees_in(&self, user: &User, position: &PositionRow, place: &PlaceRow) -> bool {
        place.owner.is_none()
            && place.record.audience.is_open()
            && user.current_shares().any(|share| share.record.public && self.shows(share, position, place.key))
    }

    /// Whether there is anywhere that the viewer would see the user.
    pub fn could_see(&self, viewer: Viewer<'_>, user: &User) -> bool {
        self.sees_by(viewer, user, |_| true)
    }

    /// Whether there is anywhere that the viewer would see the user's context.
    pub(crate) fn could_see_context(&self, viewer: Viewer<'_>, user: &User) -> bool {
        self.sees_by(viewer, user, |share| share.record.context)
    }

    /// Whether the user is visible at all in this position.
    pub(crate) fn sees(&self, viewer: Viewer<'_>, user: &User, position: &impl Placed) -> bool {
        self.sees_by(viewer, user, |share| self.holds(share, position))
    }

    /// Whether the viewer may have the user's fix, and what follows from it.
    pub(crate) fn sees_fix(&self, viewer: Viewer<'_>, user: &User, position: &impl Placed) -> bool {
        self.sees_by(viewer, user, |share| self.shows_fix(share, position))
    }

    /// Whether the viewer sees the user pass through a place that they are not in, on the way to `position`.
    pub(crate) fn sees_passing(
        &self,
        viewer: Viewer<'_>,
        user: &User,
        place: &PlaceRow,
        position: &PositionRow,
    ) -> bool {
        viewer.knows(place)
            && self
                .sees_by(viewer, user, |share| self.shows_fix(share, position) && self.covers_place(share, place.key))
    }

    /// What the user's shares with the viewer show together. `None` if that is everything.
    pub(super) fn shown_to(&self, viewer: Viewer<'_>, user: &User, position: &impl Placed) -> Option<Shown> {
        let mut all = Shown::default();
        for share in user.shares_with(needing_share(viewer, user)?) {
            share.only_in.as_ref()?;
            let shown = self.shown_by(share, position);
            all.places.extend(shown.places);
            all.has_fix |= shown.has_fix;
        }
        Some(all)
    }

    /// Where a user is. One who is hidden, one who is nowhere and one who does not exist all get the same refusal.
    pub fn locate<P: Borrow<LastPosition>>(
        &self,
        viewer: Viewer<'_>,
        id: &Id,
        position_of: impl FnOnce(UserKey) -> Option<P>,
    ) -> Result<Location, Refusal> {
        let location =
            self.users.named(id).and_then(|user| self.location(viewer, user, position_of(user.key)?.borrow()));
        location.ok_or_else(Refusal::no_location)
    }

    /// As much of a position as the viewer may see. `None` if that is nothing.
    pub fn location(&self, viewer: Viewer<'_>, user: &User, position: &LastPosition) -> Option<Location> {
        self.location_in(&self.sight(viewer, user, position)?, position)
    }

    /// The same, for a viewer who has this sight of the position.
    pub fn location_in(&self, sight: &Sight, position: &LastPosition) -> Option<Location> {
        let mut places = Vec::from_iter(sight.places.iter().filter_map(|key| Some(self.places.get(*key)?.id.clone())));
        places.sort_unstable();
        places.dedup();
        (sight.fix.is_some() || !places.is_empty()).then_some(Location { places, fix: sight.fix, at: position.at })
    }

    /// Records where an author is, and who can see it.
    pub(crate) fn source_of(&self, author: &User, position: &PositionRow) -> Source {
        let keys = || position.places();
        let places = keys().filter_map(|key| self.places.get(key)).map(|place| SourcePlace {
            key: place.key,
            owner: place.owner,
            audience: place.record.audience.clone(),
        });
        let shares = author.current_shares().filter(|share| share.link.is_none()).filter_map(|share| {
            let shown = share.only_in.is_some().then(|| self.shown_by(share, position).places);
            let shows = keys().filter(|place| shown.as_ref().is_none_or(|shown| shown.contains(place)));
            shown.as_ref().is_none_or(|shown| !shown.is_empty()).then(|| SourceShare {
                public: share.record.public,
                with: share.record.with.clone(),
                shows: shows.collect(),
            })
        });
        Source {
            user: author.key,
            id: author.id.clone(),
            groups: author.record.groups.clone(),
            places: places.collect(),
            shares: shares.collect(),
        }
    }

    /// `source.places`: the author's places that the viewer could see at publishing and still can. `None` if the author
    /// was or is hidden from them.
    pub(crate) fn source_places(&self, viewer: Viewer<'_>, source: &Source, published: Time) -> Option<Vec<&PlaceRow>> {
        let author = self.users.get(source.user)?;
        let covers = |share: &ShareRow| {
            share.only_in.is_none() || source.places.iter().any(|place| self.covers_place(share, place.key))
        };
        if !self.sees_by(viewer, author, covers) {
            return None;
        }
        let mut seen_then: Vec<&SourcePlace> = source.places.iter().collect();
        if let Some(reader) = viewer.user() {
            let then = reader.access_at(published)?;
            seen_then.retain(|place| then.knows_place(place.owner, &place.audience));
            if reader.key != source.user && then.role != Role::Service {
                let shares = || source.shares.iter().filter(|share| share.public || then.is_listed(&share.with));
                shares().next()?;
                seen_then.retain(|place| shares().any(|share| share.shows.contains(&place.key)));
            }
        }
        let existing = seen_then.into_iter().filter_map(|place| self.places.get(place.key));
        Some(existing.map(|place| &**place).filter(|place| self.could_see_in(viewer, author, place)).collect())
    }
}
