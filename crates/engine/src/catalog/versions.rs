//! The versions of records, by which a PATCH or an `If-Match` notices another writer.

use minicbor::{Decode, Encode};
use waypost_model::{Id, Version};

use super::Catalog;

/// Names a record that can be saved by its id. For a record that belongs to a user, the user's id comes first.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub enum RecordId {
    #[n(0)]
    Space,
    #[n(1)]
    Jwt,
    #[n(2)]
    User(#[n(0)] Id),
    #[n(3)]
    Context(#[n(0)] Id),
    #[n(4)]
    Share(#[n(0)] Id, #[n(1)] Id),
    #[n(5)]
    Subscription(#[n(0)] Id, #[n(1)] Id),
    #[n(6)]
    Channel(#[n(0)] Id, #[n(1)] Id),
    #[n(7)]
    Shared(#[n(0)] Id),
    #[n(8)]
    Place(#[n(0)] Id),
    /// By attribute and value.
    #[n(9)]
    Entity(#[n(0)] Id, #[n(1)] Id),
    #[n(10)]
    Publication(#[n(0)] Id),
    #[n(11)]
    Group(#[n(0)] Id),
    #[n(12)]
    App,
    #[n(13)]
    Tour(#[n(0)] Id),
    #[n(14)]
    Address(#[n(0)] Id, #[n(1)] Id),
    #[n(15)]
    Source(#[n(0)] Id),
    #[n(16)]
    Device(#[n(0)] Id, #[n(1)] Id),
}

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
            RecordId::Address(user, id) => Version::of(&**self.users.named(user)?.addresses.get(id)?),
            RecordId::Source(id) => Version::of(&self.sources.get(id)?.record),
            RecordId::Device(user, id) => Version::of(&**self.users.named(user)?.devices.get(id)?),
            RecordId::App => Version::of(&*self.app),
            RecordId::Tour(id) => Version::of(&**self.tours.get(id)?),
            RecordId::Group(id) => Version::of(&**self.groups.get(id)?),
        })
    }
}
