//! Roles and audiences: who may act for whom, and which records exist for them.

use std::sync::Arc;

use minicbor::{Decode, Encode};
use waypost_model::{
    AddressRow, Code, Grant, Id, IdSet, Language, Listing, PlaceKey, PlaceRow, PlaceSelector, PublicationKey, Refusal,
    Role, SourceRow, Stop, Time, TokenHash, TourRow, UserKey,
};

use super::{Catalog, FilterInputs, Publication, User};

/// Who sends a request. The engine checks the token itself, so a revocation stops even the commands that were queued
/// behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Caller {
    #[n(0)]
    Administrator,
    #[n(1)]
    Token(#[n(0)] TokenHash),
    /// A user whose JWT passed the settings that were saved at this `order`.
    #[n(2)]
    Signed(#[n(0)] UserKey, #[n(1)] Time),
}

/// An authenticated caller: someone who reads or acts.
#[derive(Clone, Copy, Debug)]
pub enum Viewer<'a> {
    Administrator,
    User(&'a User),
}

/// What decides a user's access, now or in the past.
#[derive(Clone, Copy)]
pub(crate) struct Access<'a> {
    pub key: UserKey,
    pub id: &'a Id,
    pub role: Role,
    pub groups: &'a IdSet,
}

impl Access<'_> {
    pub fn is_listed(&self, listing: &Listing) -> bool {
        listing.lists(self.id, self.groups)
    }

    pub fn knows_place(&self, owner: Option<UserKey>, audience: &Listing) -> bool {
        (owner.is_none() && audience.is_open())
            || self.role != Role::Member
            || owner == Some(self.key)
            || self.is_listed(audience)
    }
}

impl User {
    pub(crate) fn access(&self) -> Access<'_> {
        Access { key: self.key, id: &self.id, role: self.record.role, groups: &self.record.groups }
    }

    /// The user's role and groups at an earlier `order`. `None` if they have been forgotten.
    pub(crate) fn access_at(&self, time: Time) -> Option<Access<'_>> {
        if self.past_known_from.is_some_and(|known_from| time < known_from) {
            return None;
        }
        Some(match self.past.iter().find(|past| time < past.until) {
            Some(past) => Access { role: past.role, groups: &past.groups, ..self.access() },
            None => self.access(),
        })
    }
}

impl<'a> Viewer<'a> {
    pub fn user(self) -> Option<&'a User> {
        match self {
            Self::Administrator => None,
            Self::User(user) => Some(user),
        }
    }

    pub fn key(self) -> Option<UserKey> {
        self.user().map(|user| user.key)
    }

    pub fn language(self) -> Option<&'a Language> {
        self.user()?.record.language.as_ref()
    }

    pub fn is_service(self) -> bool {
        self.user().is_none_or(|user| user.record.role == Role::Service)
    }

    /// Whether the viewer has staff's rights. Services and the administrator have them too.
    pub fn is_staff(self) -> bool {
        self.user().is_none_or(|user| user.record.role != Role::Member)
    }

    /// The viewer's key if their role is `member`. Only members have quotas and budgets.
    pub fn member(self) -> Option<UserKey> {
        self.key().filter(|_| !self.is_staff())
    }

    pub fn require_service(self, action: &str) -> Result<(), Refusal> {
        if self.is_service() { Ok(()) } else { Err(Refusal::forbidden(format!("only a service may {action}"))) }
    }

    pub fn require_staff(self, action: &str) -> Result<(), Refusal> {
        if self.is_staff() { Ok(()) } else { Err(Refusal::forbidden(format!("only staff may {action}"))) }
    }

    pub fn knows(self, place: &PlaceRow) -> bool {
        self.user().is_none_or(|user| user.access().knows_place(place.owner, &place.record.audience))
    }

    pub fn manages_place(self, place: &PlaceRow) -> bool {
        self.is_staff() || self.key() == place.owner
    }

    pub fn manages(self, publication: &Publication) -> bool {
        self.is_staff() || self.key() == publication.author()
    }

    pub(crate) fn check_quota(self, what: &str, used: usize, limit: usize) -> Result<(), Refusal> {
        if self.is_staff() || used < limit { Ok(()) } else { Err(Refusal::over_quota(what, limit)) }
    }
}

impl Catalog {
    /// The caller's user, or `None` for the administrator.
    pub fn authenticate(&self, caller: Caller) -> Result<Option<&Arc<User>>, Refusal> {
        self.identify(caller).map(|(user, _)| user)
    }

    /// The caller's user, and their token's scope and expiry. The scope and expiry never change, so the server enforces
    /// them.
    pub fn identify(&self, caller: Caller) -> Result<(Option<&Arc<User>>, Grant), Refusal> {
        let found = match caller {
            Caller::Administrator if self.space.deleted => return Err(Refusal::not_found("space", &self.space.id)),
            Caller::Administrator => return Ok((None, Grant::default())),
            Caller::Signed(user, saved_at) => {
                let is_current = self.space.jwt.as_ref().is_some_and(|jwt| jwt.1 == saved_at);
                self.users
                    .get(user)
                    .filter(|user| is_current && user.may_sign_in())
                    .map(|user| (user, Grant::default()))
            }
            Caller::Token(hash) => {
                self.tokens.get(&hash).and_then(|(key, grant)| Some((self.users.get(*key)?, *grant)))
            }
        };
        found.filter(|_| !self.space.deleted).map(|(user, grant)| (Some(user), grant)).ok_or_else(|| {
            match self.find_link(caller, self.as_of) {
                Ok(_) => Refusal::forbidden("a link's token can only read where its user is"),
                Err(refusal) => refusal,
            }
        })
    }

    pub fn viewer(&self, caller: Caller) -> Result<Viewer<'_>, Refusal> {
        Ok(self.authenticate(caller)?.map_or(Viewer::Administrator, |user| Viewer::User(user)))
    }

    /// The user named `id`, if the viewer is that user or a service.
    pub fn acting_for(&self, viewer: Viewer<'_>, id: &Id) -> Result<&Arc<User>, Refusal> {
        let own = viewer.user().filter(|user| user.id == *id);
        if own.is_none() {
            viewer.require_service("act for another user")?;
        }
        own.map_or_else(|| self.users.named(id), |own| self.users.get(own.key))
            .ok_or_else(|| Refusal::not_found("user", id))
    }

    pub fn known_place(&self, viewer: Viewer<'_>, key: PlaceKey) -> Option<&Arc<PlaceRow>> {
        self.places.get(key).filter(|place| viewer.knows(place))
    }

    pub fn find_place(&self, viewer: Viewer<'_>, id: &Id) -> Result<&Arc<PlaceRow>, Refusal> {
        self.places.named(id).filter(|place| viewer.knows(place)).ok_or_else(|| Refusal::not_found("place", id))
    }

    /// The keys of the places that a record lists. `pointer` is where the list is in the request, for a refusal.
    pub(crate) fn resolve_places(
        &self,
        viewer: Viewer<'_>,
        ids: &[Id],
        pointer: &str,
    ) -> Result<Vec<PlaceKey>, Refusal> {
        let resolve = |(index, id): (usize, &Id)| {
            Ok(self.resolve_place(viewer, id).map_err(|refusal| refusal.at(format!("{pointer}/{index}")))?.key)
        };
        ids.iter().enumerate().map(resolve).collect()
    }

    /// The place that a field of a request names.
    pub fn resolve_place(&self, viewer: Viewer<'_>, id: &Id) -> Result<&Arc<PlaceRow>, Refusal> {
        self.find_place(viewer, id).map_err(|_| Refusal::new(Code::UnknownPlace, format!("unknown place `{id}`")))
    }

    /// Whether an `at` or a `from` picks this place or one of its ancestors. `listed` are its ids, resolved and sorted.
    pub(crate) fn covers(
        &self,
        viewer: Viewer<'_>,
        selector: &PlaceSelector,
        listed: &[PlaceKey],
        place: PlaceKey,
    ) -> bool {
        self.lineage(place).any(|place| selector.picks(listed, place) && viewer.knows(place))
    }

    pub fn in_audience(&self, viewer: Viewer<'_>, publication: &Publication) -> bool {
        FilterInputs::new(self, viewer).about(publication).in_audience()
    }

    /// Whether everyone is in the publication's audience and knows its places. That is also so for a deleted
    /// publication.
    pub fn looks_the_same_to_all(&self, publication: PublicationKey) -> bool {
        self.publications.get(publication).is_none_or(|publication| {
            let mut places = publication.places.iter().filter_map(|key| self.places.get(*key));
            self.is_for_everyone(publication)
                && places.all(|place| place.owner.is_none() && place.record.audience.is_open())
        })
    }

    /// Whether the viewer may GET the publication and comment on it. A publication stays readable after it expires.
    pub fn may_read(&self, viewer: Viewer<'_>, publication: &Publication, now: Time) -> bool {
        viewer.manages(publication) || (publication.record.has_started(now) && self.in_audience(viewer, publication))
    }

    pub fn find_publication(&self, viewer: Viewer<'_>, id: &Id, now: Time) -> Result<&Arc<Publication>, Refusal> {
        let readable = self.publications.named(id).filter(|publication| self.may_read(viewer, publication, now));
        readable.ok_or_else(|| Refusal::not_found("publication", id))
    }

    pub fn find_address(&self, viewer: Viewer<'_>, user: &Id, id: &Id) -> Result<&Arc<AddressRow>, Refusal> {
        self.acting_for(viewer, user)?.addresses.get(id).ok_or_else(|| Refusal::not_found("address", id))
    }

    pub fn find_source(&self, viewer: Viewer<'_>, id: &Id) -> Result<&Arc<SourceRow>, Refusal> {
        viewer.require_staff("read or change a source")?;
        self.sources.get(id).ok_or_else(|| Refusal::not_found("source", id))
    }

    pub fn find_tour(&self, id: &Id) -> Result<&Arc<TourRow>, Refusal> {
        self.tours.get(id).ok_or_else(|| Refusal::not_found("tour", id))
    }

    /// The stops whose publications the viewer may read.
    pub fn known_stops<'a>(
        &'a self,
        viewer: Viewer<'a>,
        tour: &'a TourRow,
        now: Time,
    ) -> impl Iterator<Item = (&'a Stop, &'a Arc<Publication>)> {
        let stops =
            tour.record.stops.iter().filter_map(|stop| Some((stop, self.publications.named(&stop.publication)?)));
        stops.filter(move |(_, publication)| self.may_read(viewer, publication, now))
    }

    /// Returns the publication's key if the viewer may delete the comment. Its writer may, even after leaving the
    /// audience.
    pub fn check_comment_deletion(
        &self,
        viewer: Viewer<'_>,
        on: &Id,
        writer: Option<UserKey>,
        now: Time,
    ) -> Result<PublicationKey, Refusal> {
        if let Some(publication) = self.publications.named(on).filter(|_| viewer.key() == writer) {
            return Ok(publication.key);
        }
        let publication = self.find_publication(viewer, on, now)?;
        if !viewer.manages(publication) {
            return Err(Refusal::forbidden("only its writer, the publication's author and staff may delete a comment"));
        }
        Ok(publication.key)
    }

    /// The publication whose delivery report the viewer asks for, if they may have it.
    pub fn find_reportable(&self, viewer: Viewer<'_>, id: &Id, now: Time) -> Result<&Arc<Publication>, Refusal> {
        let publication = self.find_publication(viewer, id, now)?;
        if !viewer.manages(publication) {
            return Err(Refusal::forbidden("only its author and staff may read a publication's report"));
        }
        if publication.was_conditional {
            viewer.require_service("read the report on a publication that has had a `where` or a `when`")?;
        }
        if !publication.record.track {
            return Err(Refusal::new(Code::NotTracked, format!("the publication `{id}` has `track` off")));
        }
        Ok(publication)
    }
}
