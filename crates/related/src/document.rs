//! One version of a publication, as it is indexed.

use std::sync::Arc;

use waypost_engine::Publication;
use waypost_model::{PublicationKey, PublicationRecord};
use xxhash_rust::xxh3::Xxh3;

use crate::{AttributeRoles, Vector, bag::Bag, text};

pub struct Document {
    pub publication: Arc<Publication>,
    /// The publication's key, copied here for a search that looks at every document.
    pub(crate) key: PublicationKey,
    pub(crate) bag: Bag,
    pub(crate) vector: Option<Vector>,
    /// A hash that is the same for publications that are copies of each other.
    pub(crate) fingerprint: u128,
    pub(crate) roles: &'static AttributeRoles,
}

impl Document {
    pub fn new(publication: Arc<Publication>, vector: Option<Vector>, roles: &'static AttributeRoles) -> Self {
        Self {
            key: publication.key,
            bag: text::bag_of(&publication.record, roles),
            vector,
            fingerprint: fingerprint(&publication, roles),
            roles,
            publication,
        }
    }

    /// Whether everyone may read it. Only public documents count in the statistics behind every score, so no score
    /// reveals a hidden one.
    pub(crate) fn is_public(&self) -> bool {
        let PublicationRecord { audience, starts_at, .. } = &self.publication.record;
        // An edit may have put it back under an embargo.
        let first_live = self.publication.first_live.map(|order| self.publication.first_live_at.unwrap_or(order));
        audience.is_everyone()
            && !self.publication.is_in_review()
            && first_live.is_some_and(|first_live| *starts_at <= Some(first_live))
    }
}

impl AsRef<Bag> for Document {
    fn as_ref(&self) -> &Bag {
        &self.bag
    }
}

/// A hash that copies share. Two pictures with no words are not copies, and nor are two people's works that are only
/// called "Untitled".
fn fingerprint(publication: &Publication, roles: &AttributeRoles) -> u128 {
    let PublicationRecord { title, text, attrs, .. } = &publication.record;
    let [title, text] = [title, text].map(|field| field.as_deref().unwrap_or_default().trim());
    if title.is_empty() && text.is_empty() {
        return publication.key.0.into();
    }
    let makers = attrs
        .as_map()
        .and_then(|attrs| attrs.get(roles.credit).or(attrs.get(roles.creators)))
        .filter(|_| text.is_empty());
    let mut hash = Xxh3::new();
    for part in [title, text, &makers.map(ToString::to_string).unwrap_or_default()] {
        hash.update(&part.len().to_le_bytes());
        hash.update(part.as_bytes());
    }
    hash.digest128()
}
