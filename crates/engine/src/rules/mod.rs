//! The state that a report reads and never changes: the catalog, the indexes over it, and the quotas.
//!
//! All users of a space go by one [`Rules`]. Only `records` gets it mutably.

mod geofences;
mod places;
mod publications;
mod quotas;
mod shape_owners;
mod standing;
mod usage;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use waypost_model::{AttachmentRow, Id, PlaceRow, Refusal, Role, Row, SpaceRecord, SpaceRow, Time, Timeline, UserKey};

use self::{geofences::Contacts, shape_owners::ShapeOwners, usage::Usage};
pub use self::{
    geofences::Geofences,
    places::PlaceIndex,
    publications::{PlaceContent, PublicationIndex},
    quotas::{Quotas, check_overlap, comment_charge},
    standing::{AddressIndex, StandingIndex},
};
use crate::{
    catalog::{Catalog, Publication, Viewer},
    transaction::{Timer, Transaction},
};

/// A space's records with their indexes.
///
/// Every record changes through [`store`](Self::store) or [`delete`](Self::delete), which keep the stored rows, the
/// catalog, the indexes and the record's timers in step. Neither notifies anyone: that is the caller's job.
#[derive(Debug)]
pub struct Rules {
    catalog: Catalog,
    quotas: Quotas,
    usage: Usage,
    /// The catalog finds a user by id too, but in a tree, which is too slow for each fix of a batch.
    user_keys: HashMap<Id, UserKey>,
    staff: HashSet<UserKey>,
    /// While a place is being changed, the place as it was. A visit that the change ends was to that one.
    pub replaced_place: Option<PlaceRow>,
    /// The users who have a `track_retention_s` of their own.
    own_retention: HashSet<UserKey>,
    places: PlaceIndex,
    publications: PublicationIndex,
    addresses: AddressIndex,
    shape_owners: ShapeOwners,
}

impl Rules {
    pub fn new(space: Arc<SpaceRow>, quotas: Quotas) -> Self {
        Self {
            catalog: Catalog::new(space),
            quotas,
            usage: Usage::default(),
            user_keys: HashMap::default(),
            staff: HashSet::default(),
            replaced_place: None,
            own_retention: HashSet::default(),
            places: PlaceIndex::default(),
            publications: PublicationIndex::default(),
            addresses: AddressIndex::default(),
            shape_owners: ShapeOwners::default(),
        }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn settings(&self) -> &SpaceRecord {
        &self.catalog.space.record
    }

    pub fn timeline(&self) -> &Timeline {
        &self.catalog.space.timeline
    }

    pub fn quotas(&self) -> &Quotas {
        &self.quotas
    }

    pub fn places(&self) -> &PlaceIndex {
        &self.places
    }

    pub fn publications(&self) -> &PublicationIndex {
        &self.publications
    }

    pub fn standing(&self) -> &StandingIndex {
        self.publications.standing()
    }

    pub fn addresses(&self) -> &AddressIndex {
        &self.addresses
    }

    pub fn user_key(&self, id: &Id) -> Option<UserKey> {
        self.user_keys.get(id).copied()
    }

    /// The key of the user named `id`, if the viewer may act for them.
    pub fn acting_for(&self, viewer: Viewer<'_>, id: &Id) -> Result<UserKey, Refusal> {
        self.catalog.acting_for(viewer, id).map(|user| user.key)
    }

    /// The users whose role is `staff`.
    pub fn staff(&self) -> impl Iterator<Item = UserKey> {
        self.staff.iter().copied()
    }

    #[inline]
    pub fn keeps_history(&self, user: UserKey) -> bool {
        let own = self.own_retention.contains(&user).then(|| self.catalog.users[user].record.track_retention_s);
        own.unwrap_or(self.settings().track_retention_s) > Some(0.0)
    }

    /// Whether members are limited over time. A space that lifts `member_rate_per_s` lifts all such limits.
    pub fn has_rate_limits(&self) -> bool {
        self.settings().member_rate_per_s > 0.0
    }

    /// The members whose shapes still count for this user where too many members' shapes overlap.
    pub fn contacts_of(&self, user: UserKey) -> Contacts {
        self.shape_owners.contacts_of(&self.catalog, user)
    }

    /// Saves a row of the catalog.
    pub fn store(&mut self, tx: &mut Transaction, row: Row) {
        tx.put(row.clone());
        self.load(tx, row);
    }

    /// Takes in a row of the catalog that is already stored: indexes it and sets its timers.
    pub fn load(&mut self, tx: &mut Transaction, row: Row) {
        self.unindex(tx, &row);
        self.catalog.put(row.clone());
        match row {
            Row::User(row) => {
                self.user_keys.insert(row.id.clone(), row.key);
                self.staff.extend((row.record.role == Role::Staff).then_some(row.key));
                self.own_retention.extend(row.record.track_retention_s.map(|_| row.key));
                self.refile_shape_owner(Some(row.key));
            }
            Row::Share(row) => {
                self.places.add_share(&row);
                tx.timers.set(row.record.expires_at.filter(|_| !row.expired), Timer::ShareExpires(row.user, row.key));
            }
            Row::Place(row) => {
                self.places.add(&row);
                self.refile_shape_owner(row.owner);
                tx.timers.set(row.record.expires_at, Timer::PlaceExpires(row.key));
            }
            Row::Publication(row) => {
                for attachment in row.record.all_attachments().filter_map(|id| self.catalog.attachments.named(id)) {
                    tx.timers.cancel(Timer::AttachmentLapses(attachment.key));
                }
                self.index_publication(tx, self.catalog.publications[row.key].clone());
            }
            Row::Address(row) => self.addresses.add(&row),
            Row::App(_) => {
                self.catalog.logo().iter().for_each(|logo| tx.timers.cancel(Timer::AttachmentLapses(logo.key)))
            }
            Row::Attachment(row) if !self.catalog.is_in_use(&self.catalog.attachments[row.key]) => {
                tx.timers.set(Some(self.lapses_at(&row)), Timer::AttachmentLapses(row.key));
            }
            _ => {}
        }
    }

    /// Deletes a row of the catalog.
    pub fn delete(&mut self, tx: &mut Transaction, row: Row) {
        self.unindex(tx, &row);
        match &row {
            Row::User(row) => {
                self.user_keys.remove(&row.id);
                self.shape_owners.remove(row.key);
            }
            Row::Place(row) => self.publications.remove_place(row.key),
            _ => {}
        }
        self.catalog.remove(&row);
        tx.delete(row.key());
    }

    /// Takes the catalog's version of this row, if it has one, out of the indexes and timers.
    fn unindex(&mut self, tx: &mut Transaction, row: &Row) {
        match row {
            Row::User(row) => _ = (self.staff.remove(&row.key), self.own_retention.remove(&row.key)),
            Row::Share(row) => {
                if let Some(old) = self.catalog.users.get(row.user).and_then(|user| user.shares.get(&row.id)) {
                    self.places.remove_share(old);
                    tx.timers.cancel(Timer::ShareExpires(old.user, old.key));
                }
            }
            Row::Place(row) => {
                if let Some(old) = self.catalog.places.get(row.key).cloned() {
                    self.places.remove(&old);
                    self.refile_shape_owner(old.owner);
                    tx.timers.cancel(Timer::PlaceExpires(old.key));
                }
            }
            Row::Publication(row) => {
                if let Some(old) = self.catalog.publications.get(row.key).cloned() {
                    self.unindex_publication(tx, &old);
                }
            }
            Row::Address(row) => {
                if let Some(old) = self.catalog.users.get(row.user).and_then(|user| user.addresses.get(&row.id)) {
                    self.addresses.remove(old);
                }
            }
            Row::Attachment(row) => tx.timers.cancel(Timer::AttachmentLapses(row.key)),
            _ => {}
        }
    }

    /// Indexes an unchanged publication again, after the time or its author's role has changed.
    pub fn reindex_publication(&mut self, tx: &mut Transaction, publication: &Arc<Publication>) {
        self.unindex_publication(tx, publication);
        self.index_publication(tx, publication.clone());
    }

    /// Sets a timer that decides at once, in a command of its own, whether the publication is live. Until then it does
    /// not wait in its places, so that no earlier command delivers it too.
    pub fn reconsider_publication(&mut self, tx: &mut Transaction, publication: &Publication) {
        self.publications.stop_waiting(publication);
        tx.timers.cancel(Timer::PublicationMayClose(publication.key));
        tx.timers.set(Some(tx.now()), Timer::PublicationMayOpen(publication.key));
    }

    fn index_publication(&mut self, tx: &mut Transaction, publication: Arc<Publication>) {
        let (key, now) = (publication.key, tx.now());
        let is_live = self.catalog.is_live(&publication, now);
        let timer = if is_live { Timer::PublicationMayClose(key) } else { Timer::PublicationMayOpen(key) };
        tx.timers.set(self.catalog.next_turn(&publication, now), timer);
        self.publications.add(&self.catalog, &publication, now);
        if is_live {
            self.publications.start_waiting(&self.catalog, &publication);
        }
        self.refile_shape_owner(publication.author().filter(|_| publication.record.area.is_some()));
    }

    fn unindex_publication(&mut self, tx: &mut Transaction, publication: &Publication) {
        tx.timers.cancel(Timer::PublicationMayClose(publication.key));
        tx.timers.cancel(Timer::PublicationMayOpen(publication.key));
        self.publications.stop_waiting(publication);
        self.publications.remove(publication);
        self.refile_shape_owner(publication.author().filter(|_| publication.record.area.is_some()));
    }

    /// Call it after a user's groups or shapes have changed. An erased user's places are deleted after the user.
    fn refile_shape_owner(&mut self, user: Option<UserKey>) {
        if let Some(user) = user.and_then(|user| self.catalog.users.get(user)) {
            self.shape_owners.remove(user.key);
            let areas = [self.publications.areas(), self.standing().areas()];
            if self.places.shapes().has_any_of(user.key) || areas.iter().any(|areas| areas.has_any_of(user.key)) {
                self.shape_owners.add(user);
            }
        }
    }

    /// When an attachment is deleted if no publication lists it.
    pub fn lapses_at(&self, row: &AttachmentRow) -> Time {
        self.timeline().time_of(row.released_at).plus_seconds(self.quotas.unlisted_attachment_s)
    }
}
