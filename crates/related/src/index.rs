//! A space's documents, and how close each is to a profile.

use foldhash::HashMap;
use waypost_model::PublicationKey;

use crate::{
    Document, Profile,
    bag::{Bag, Term},
    inverted_index::InvertedIndex,
    vector::Sum,
};

/// Rarity is reckoned as if there were this many more texts. Else, among three bowls, "bowl" would mean nothing.
const PRIOR_DOCUMENTS: f32 = 100.0;
const RARITY_POWER: f32 = 1.5;
/// The share of a score that comes from words, when there are embeddings.
const WORDS_SHARE: f32 = 0.3;

#[derive(Default)]
pub struct Index {
    documents: InvertedIndex<PublicationKey, Document>,
    pub(crate) public_count: usize,
    public_counts: HashMap<Term, u32>,
    pub(crate) public_sum: Sum,
    /// How many documents have been replaced or removed.
    pub(crate) revisions: u64,
}

/// Combines the two cosines into a score. `meaning` is the embeddings' cosine, if there are any.
pub(crate) fn score(words: f32, meaning: Option<f32>) -> f32 {
    meaning.map_or(words, |meaning| WORDS_SHARE * words + (1.0 - WORDS_SHARE) * meaning).min(1.0)
}

impl Index {
    pub fn get(&self, key: PublicationKey) -> Option<&Document> {
        self.documents.get(key)
    }

    /// Inserts or replaces a document, or with `None` removes it.
    pub fn set(&mut self, key: PublicationKey, document: Option<Document>) {
        document.iter().for_each(|document| self.count(document, 1));
        if let Some(old) = self.documents.set(key, document) {
            self.count(&old, -1);
            self.revisions += 1;
        }
    }

    fn count(&mut self, document: &Document, times: i8) {
        if !document.is_public() {
            return;
        }
        self.public_count = self.public_count.wrapping_add_signed(times.into());
        document.vector.iter().for_each(|vector| self.public_sum.add(vector, times.into()));
        for (term, _) in document.bag.entries() {
            let count = self.public_counts.entry(term).or_default();
            *count = count.wrapping_add_signed(times.into());
            if *count == 0 {
                self.public_counts.remove(&term);
            }
        }
    }

    /// A document's bag with its rare terms made heavier.
    pub(crate) fn weighed(&self, document: &Document) -> Bag {
        let rarity = |term| {
            let with = self.public_counts.get(&term).copied().unwrap_or(0) as f32;
            ((self.public_count as f32 + PRIOR_DOCUMENTS - with + 0.5) / (with + 0.5)).ln_1p().powf(RARITY_POWER)
        };
        document.bag.clone().reweighed(|term, weight| weight * rarity(term)).unit()
    }

    /// The documents that score above zero, in no order.
    pub fn scores(&self, profile: &Profile) -> Vec<(&Document, f32)> {
        self.with_meaning(profile, self.documents.dots(&profile.bag).map(|(_, document, words)| (document, words)))
    }

    /// As [`scores`](Self::scores), without the inverted index. The tests and the benchmark check the index against it.
    pub fn scores_by_scan(&self, profile: &Profile) -> Vec<(&Document, f32)> {
        self.with_meaning(profile, self.documents.all().map(|(_, each)| (each, each.bag.dot(&profile.bag))))
    }

    fn with_meaning<'a>(
        &self,
        profile: &Profile,
        by_words: impl Iterator<Item = (&'a Document, f32)>,
    ) -> Vec<(&'a Document, f32)> {
        let centre = self.public_sum.centre();
        let cosine = profile.vector.as_ref().map(|blend| centre.cosine_with(blend));
        let meaning = |document: &Document| Some(cosine.as_ref()?(document.vector.as_ref()?));
        by_words.map(|(each, words)| (each, score(words, meaning(each)))).filter(|(_, score)| *score > 0.0).collect()
    }
}
