//! The parts of a record that only some of its readers are shown. Renderers ask here, and decide nothing themselves.

use waypost_model::{AttachmentRow, Audience, Condition, Id, Listing, PlaceRow, PublicationKey, Receipt, Time};

use super::{Catalog, Publication, User, Viewer};

impl Publication {
    /// The author's id, unless the publication is anonymous or the administrator's.
    pub fn shown_author(&self) -> Option<&Id> {
        self.source.as_ref().filter(|_| !self.record.anonymous).map(|source| &source.id)
    }

    /// Whether this user is the author, as far as the viewer may know. Authors know their own anonymous publications.
    pub fn is_shown_as_by(&self, viewer: Viewer<'_>, user: &Id) -> bool {
        self.source
            .as_ref()
            .is_some_and(|source| source.id == *user && (!self.record.anonymous || viewer.key() == Some(source.user)))
    }

    /// The audience and the `when`. Only the author and staff see whom a publication is aimed at.
    pub fn shown_targeting(&self, viewer: Viewer<'_>) -> Option<(&Audience, Option<&Condition>)> {
        viewer.manages(self).then_some((&self.record.audience, self.record.when.as_ref()))
    }
}

impl Viewer<'_> {
    /// How often a shared subscription's `max_per` dropped a notification betrays where others were.
    pub fn is_shown_shared_drops(self) -> bool {
        self.is_service()
    }

    /// A user learns what was done to them, but not the names of the space's services.
    pub fn is_shown_audit_actors(self) -> bool {
        self.is_service()
    }

    /// Only those who may change a place see its audience.
    pub fn shown_audience(self, place: &PlaceRow) -> Option<&Listing> {
        Some(&place.record.audience).filter(|audience| self.manages_place(place) && !audience.is_open())
    }
}

impl Catalog {
    /// Whether the viewer gets this file only without its metadata. Format 1 stored members' files with it. The uploader
    /// gets the original, and so do services, which see every position anyway.
    pub fn needs_cleaning(&self, viewer: Viewer<'_>, row: &AttachmentRow) -> bool {
        let is_unscreened = row.record.is_screened.is_none() && row.record.image.is_none();
        let is_members = || row.owner.is_some_and(|owner| self.is_member(owner));
        is_unscreened && !viewer.is_service() && viewer.key() != row.owner && is_members()
    }

    /// Only a place's owner and staff see who owns it.
    pub fn shown_owner(&self, viewer: Viewer<'_>, place: &PlaceRow) -> Option<&User> {
        place
            .owner
            .filter(|_| viewer.manages_place(place))
            .and_then(|owner| self.users.get(owner))
            .map(|owner| &**owner)
    }

    /// The liked publication that a recommendation names as its reason, if the viewer may still have it.
    pub fn shown_reason(&self, viewer: Viewer<'_>, liked: PublicationKey, now: Time) -> Option<&Publication> {
        let liked = &**self.publications.get(liked)?;
        (self.may_read(viewer, liked, now) && self.in_audience(viewer, liked)).then_some(liked)
    }

    /// Whether a delivery report counts the receipt. Only a service is told of a delivery that betrays where someone was.
    pub fn may_count(&self, viewer: Viewer<'_>, receipt: &Receipt) -> bool {
        let witness = viewer.key().filter(|_| !viewer.is_service());
        self.users.get(receipt.user).is_some() && witness.is_none_or(|user| receipt.witnesses.include(user))
    }
}
