//! What a reader cares for, by Rocchio's method.

use std::cmp::Reverse;

use waypost_engine::{Catalog, Publication, User, Viewer};
use waypost_model::{PublicationKey, Time};

use crate::{Document, Index, Sent, Vector, bag::Bag};

/// The newest likes count, and as many dislikes, and as many that were sent.
const MAX_SOURCES: usize = 200;
const LIKE_WEIGHT: f32 = 1.0;
const MAX_PULLING_TERMS: usize = 512;
const MAX_PUSHING_TERMS: usize = 256;
/// The weight of one dislike, where a like is 1. All dislikes together weigh at most this share of the positive
/// sources.
const DISLIKE_WEIGHT: f32 = 0.75;
/// The weight of all that was sent together, where one like is 1.
const SENT_WEIGHT: f32 = 0.5;
/// Below 1, so that many shared terms count for more than a few heavy ones.
const DAMPING_POWER: f32 = 0.65;

#[derive(Default)]
pub struct Profile {
    pub(crate) bag: Bag,
    pub(crate) vector: Option<Vector>,
    /// The publications that the profile is made from, with their weights, heaviest first.
    pub(crate) sources: Vec<(PublicationKey, f32)>,
}

impl Profile {
    pub(crate) fn has_likes(&self) -> bool {
        self.sources.first().is_some_and(|(_, weight)| *weight >= LIKE_WEIGHT)
    }
}

impl AsRef<Bag> for Profile {
    fn as_ref(&self) -> &Bag {
        &self.bag
    }
}

impl Index {
    /// Makes a user's profile. A publication that the user may no longer read has no part in it.
    pub fn profile(&self, catalog: &Catalog, user: &User, sent: &Sent, now: Time) -> Profile {
        let is_readable = |publication: &Publication| catalog.may_read(Viewer::User(user), publication, now);
        let first_readable = |keys: &mut dyn Iterator<Item = PublicationKey>| {
            let documents = keys.filter_map(|key| self.get(key)).filter(|each| each.passes(catalog, is_readable));
            Vec::from_iter(documents.take(MAX_SOURCES))
        };
        let mut ratings = Vec::from_iter(user.ratings.values());
        ratings.sort_unstable_by_key(|rating| Reverse(rating.at));
        let [liked, disliked] = [true, false].map(|liked| {
            first_readable(&mut ratings.iter().filter(|rating| rating.liked == liked).map(|rating| rating.publication))
        });
        let sent = first_readable(&mut sent.items.iter().copied().filter(|key| !user.ratings.contains_key(key)));

        let pull = liked.len() as f32 + if sent.is_empty() { 0.0 } else { SENT_WEIGHT };
        let weights =
            [LIKE_WEIGHT, SENT_WEIGHT / sent.len() as f32, -DISLIKE_WEIGHT * (pull / disliked.len() as f32).min(1.0)];
        let groups = [liked, sent, disliked].into_iter().zip(weights).filter(|_| pull > 0.0);
        self.blend(&Vec::from_iter(
            groups.flat_map(|(group, weight)| group.into_iter().map(move |each| (each, weight))),
        ))
    }

    /// The profile of a reader who liked only this publication.
    pub fn profile_of(&self, catalog: &Catalog, viewer: Viewer<'_>, key: PublicationKey, now: Time) -> Profile {
        let seed = self.get(key).filter(|seed| seed.passes(catalog, |version| catalog.may_read(viewer, version, now)));
        self.blend(seed.map(|document| (document, 1.0)).as_slice())
    }

    pub(crate) fn blend(&self, sources: &[(&Document, f32)]) -> Profile {
        let bags =
            Vec::from_iter(sources.iter().map(|(each, share)| self.weighed(each).reweighed(|_, own| own * share)));
        let sum = Bag::summing(bags.iter().flat_map(Bag::entries)).heaviest(MAX_PULLING_TERMS, MAX_PUSHING_TERMS);
        let vectors = Vec::from_iter(sources.iter().filter_map(|(each, share)| Some((each.vector.as_ref()?, *share))));
        Profile {
            bag: sum.reweighed(|_, weight| weight.abs().powf(DAMPING_POWER).copysign(weight)).unit(),
            vector: (!vectors.is_empty()).then(|| self.public_sum.centre().blend(vectors)),
            sources: sources.iter().map(|(document, share)| (document.key, *share)).collect(),
        }
    }
}

impl Document {
    /// Whether `check` holds of the publication. The index may be a step ahead of the catalog or behind it, and then
    /// both versions must pass.
    pub(crate) fn passes(&self, catalog: &Catalog, check: impl Fn(&Publication) -> bool) -> bool {
        catalog.publications.get(self.key).is_some_and(|listed| {
            check(listed) && (std::sync::Arc::ptr_eq(listed, &self.publication) || check(&self.publication))
        })
    }
}
