//! Shares: who sees a user, and in which places.
//!
//! Whether a share shows one place does not depend on the other places that the user is in, since a user is in all
//! the ancestors of a place too. So a move changes sight only of the places that it enters and leaves.

use waypost_model::{
    Few, Fix, Id, PlaceKey, PlaceRow, PositionRow, Role, ShareRow, Source, SourcePlace, SourceShare, Time, UserKey,
    UserRow, Visit,
};

use super::{Catalog, User, Viewer};
use crate::Location;

/// As much of a position as a [`Location`] is made from.
#[derive(Clone, Debug)]
pub struct Whereabout {
    pub user: UserKey,
    pub places: Few<PlaceKey>,
    pub fix: Option<Fix>,
    /// Of the last applied report.
    pub at: Time,
}

impl Whereabout {
    /// `None` for someone who is nowhere.
    pub fn of(position: &PositionRow) -> Option<Self> {
        let (at, fix) = (position.reported_at?, position.fix());
        (fix.is_some() || !position.visits.is_empty()).then(|| Self {
            user: position.user,
            places: position.places().collect(),
            fix,
            at,
        })
    }
}

/// A way in which someone can come to see a user.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Onlooker {
    User(Id),
    Group(Id),
    Service,
}

impl Onlooker {
    pub(crate) fn all_of(user: &UserRow) -> Vec<Self> {
        let groups = user.record.groups.iter().cloned().map(Self::Group);
        let service = (user.record.role == Role::Service).then_some(Self::Service);
        groups.chain(service).chain([Self::User(user.id.clone())]).collect()
    }
}

impl User {
    /// No one else sees them anywhere. `None` if anyone may.
    pub(crate) fn onlookers(&self) -> Option<impl Iterator<Item = Onlooker>> {
        let listed = self.current_shares().map(|share| &share.record.with).flat_map(|with| {
            let users = with.users.iter().flat_map(|users| users.iter()).cloned().map(Onlooker::User);
            users.chain(with.groups.iter().flat_map(|groups| groups.iter()).cloned().map(Onlooker::Group))
        });
        let is_public = self.current_shares().any(|share| share.record.public);
        (!is_public).then(|| [Onlooker::Service, Onlooker::User(self.id.clone())].into_iter().chain(listed))
    }

    fn current_shares(&self) -> impl Iterator<Item = &ShareRow> {
        self.shares.values().map(|share| &**share).filter(|share| share.is_current())
    }

    fn shares_with(&self, reader: &User) -> impl Iterator<Item = &ShareRow> {
        self.current_shares().filter(|share| share.record.public || reader.standing().is_listed(&share.record.with))
    }
}

/// The reader, unless they need no share to see this user.
fn needing_share<'a>(viewer: Viewer<'a>, user: &User) -> Option<&'a User> {
    viewer.user().filter(|reader| reader.key != user.key && reader.record.role != Role::Service)
}

fn holds(share: &ShareRow, mut places: impl Iterator<Item = PlaceKey>) -> bool {
    share.only_in.as_ref().is_none_or(|only_in| places.any(|place| only_in.binary_search(&place).is_ok()))
}

impl Catalog {
    fn shows(&self, share: &ShareRow, place: PlaceKey) -> bool {
        share.only_in.is_none() || holds(share, self.line(place).map(|place| place.key))
    }

    /// Whether the viewer sees that the user, who is in this place, is there.
    pub fn sees_in(&self, viewer: Viewer<'_>, user: &User, place: &PlaceRow) -> bool {
        viewer.knows(place)
            && needing_share(viewer, user)
                .is_none_or(|reader| user.shares_with(reader).any(|share| self.shows(share, place.key)))
    }

    pub(crate) fn everyone_sees_in(&self, user: &User, place: &PlaceRow) -> bool {
        place.owner.is_none()
            && place.record.audience.is_open()
            && user.current_shares().any(|share| share.record.public && self.shows(share, place.key))
    }

    /// Whether there is anywhere that the viewer would see the user.
    pub fn could_see(&self, viewer: Viewer<'_>, user: &User) -> bool {
        needing_share(viewer, user).is_none_or(|reader| user.shares_with(reader).next().is_some())
    }

    /// Whether the user is visible at all while in these places.
    pub(crate) fn sees(&self, viewer: Viewer<'_>, user: &User, places: impl Iterator<Item = PlaceKey> + Clone) -> bool {
        needing_share(viewer, user)
            .is_none_or(|reader| user.shares_with(reader).any(|share| holds(share, places.clone())))
    }

    /// Whether the viewer sees the user pass through a place that they are not in, on the way to `position`.
    pub(crate) fn sees_passing(
        &self,
        viewer: Viewer<'_>,
        user: &User,
        place: &PlaceRow,
        position: &PositionRow,
    ) -> bool {
        let shows = |share| holds(share, position.places()) && self.shows(share, place.key);
        viewer.knows(place) && needing_share(viewer, user).is_none_or(|reader| user.shares_with(reader).any(shows))
    }

    /// As much of a position as the viewer may see. `None` if that is nothing.
    pub fn location(&self, viewer: Viewer<'_>, user: &User, position: &Whereabout) -> Option<Location> {
        if !self.sees(viewer, user, position.places.iter().copied()) {
            return None;
        }
        let places = position.places.iter().filter_map(|key| self.places.get(*key));
        let mut places: Vec<_> =
            places.filter(|place| self.sees_in(viewer, user, place)).map(|place| place.id.clone()).collect();
        places.sort_unstable();
        let location = Location { places, fix: position.fix, at: position.at };
        (location.fix.is_some() || !location.places.is_empty()).then_some(location)
    }

    /// Records where an author is, and who can see it.
    pub(crate) fn source_of(&self, author: &User, visits: &[Visit]) -> Source {
        let keys = || visits.iter().map(|visit| visit.place);
        let places = keys().filter_map(|key| self.places.get(key)).map(|place| SourcePlace {
            key: place.key,
            owner: place.owner,
            audience: place.record.audience.clone(),
        });
        let shares = author.current_shares().filter(|share| holds(share, keys())).map(|share| SourceShare {
            public: share.record.public,
            with: share.record.with.clone(),
            shows: keys().filter(|place| self.shows(share, *place)).collect(),
        });
        Source {
            user: author.key,
            id: author.id.clone(),
            groups: author.record.groups.clone(),
            places: places.collect(),
            shares: shares.collect(),
        }
    }

    /// `source.places`: those that the viewer could see at publishing and can see now. `None` if the author was or is
    /// hidden.
    pub(crate) fn source_places(&self, viewer: Viewer<'_>, source: &Source, published: Time) -> Option<Vec<&PlaceRow>> {
        let author = self.users.get(source.user)?;
        let undeleted = source.places.iter().map(|place| place.key).filter(|key| self.places.get(*key).is_some());
        if !self.sees(viewer, author, undeleted) {
            return None;
        }
        let mut seen_then: Vec<&SourcePlace> = source.places.iter().collect();
        if let Some(reader) = viewer.user() {
            let then = reader.standing_at(published)?;
            seen_then.retain(|place| then.knows_place(place.owner, &place.audience));
            if reader.key != source.user && then.role != Role::Service {
                let shares = || source.shares.iter().filter(|share| share.public || then.is_listed(&share.with));
                shares().next()?;
                seen_then.retain(|place| shares().any(|share| share.shows.contains(&place.key)));
            }
        }
        let standing = seen_then.into_iter().filter_map(|place| self.places.get(place.key));
        Some(standing.map(|place| &**place).filter(|place| self.sees_in(viewer, author, place)).collect())
    }
}
