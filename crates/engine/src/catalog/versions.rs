//! The versions of records, by which a PATCH or an `If-Match` notices another writer.

use waypost_model::Version;

use super::Catalog;
use crate::RecordId;

impl Catalog {
    /// `None` if there is no such record. A context is not in the catalog.
    pub fn version(&self, record: &RecordId) -> Option<Version> {
        Some(match record {
            RecordId::Space => Version::of(&self.space.record),
            RecordId::Jwt => Version::of(self.space.jwt.as_ref()?),
            RecordId::User(id) => Version::of(&*self.users.named(id)?.row),
            RecordId::Context(_) => return None,
            RecordId::Share(user, id) => Version::of(&**self.users.named(user)?.shares.get(id)?),
            RecordId::Subscription(user, id) => Version::of(&**self.users.named(user)?.subscriptions.get(id)?),
            RecordId::Channel(user, id) => Version::of(&**self.users.named(user)?.channels.get(id)?),
            RecordId::Shared(id) => Version::of(&**self.shared.get(id)?),
            RecordId::Place(id) => Version::of(&**self.places.named(id)?),
            RecordId::Entity(attribute, value) => Version::of(&**self.entity(attribute, value)?),
            RecordId::Publication(id) => Version::of(&*self.publications.named(id)?.row),
            RecordId::Group(id) => Version::of(&**self.groups.get(id)?),
        })
    }
}
