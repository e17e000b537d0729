//! An inverted index of one catalog's publications.

use std::{collections::BTreeMap, ops::Bound, sync::Arc};

use foldhash::HashMap;
use waypost_engine::{Catalog, KeyMap, Publication};
use waypost_model::{Id, PublicationKey};

use crate::{
    Rank,
    terms::{self, Attributes, MAX_WEIGHT, SearchTerms},
};

/// The score of a match of a whole title, name or number, for each point of its weight.
const WHOLE_SCORE: u32 = 10_000;
const WEIGHTS: u32 = MAX_WEIGHT as u32 + 1;

#[derive(Default)]
pub struct Index {
    indexed: KeyMap<PublicationKey, Publication>,
    /// A version that is replaced leaves an empty slot, and its postings stay until the index is built again.
    entries: Vec<Option<Entry>>,
    slots: HashMap<PublicationKey, u32>,
    /// The number of each term's list in `postings`, for a lookup and for a search by prefix.
    by_term: HashMap<Arc<[u8]>, usize>,
    in_order: BTreeMap<Arc<[u8]>, usize>,
    /// Each posting is a slot times [`WEIGHTS`], plus the term's highest weight there.
    postings: Vec<Vec<u32>>,
    topic_lists: HashMap<Vec<Id>, u32>,
}

/// It has all that most searches need, so that they do not read each publication that matches.
pub struct Entry {
    pub publication: Arc<Publication>,
    /// The number of its list of topics, if it is [always open](Publication::is_always_open).
    pub open_topics: Option<u32>,
    created_at: i64,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    /// How many of the search's terms the slot has matched.
    terms: u16,
    /// What the last of those adds to `score`.
    last: u16,
    score: u32,
}

impl Index {
    pub fn is_of(&self, catalog: &Catalog) -> bool {
        self.indexed.differences(catalog.publications.by_key()).is_empty()
    }

    pub fn topic_lists(&self) -> usize {
        self.topic_lists.len()
    }

    pub fn update(&mut self, catalog: &Catalog, attributes: &Attributes) {
        if self.entries.len() > 2 * catalog.publications.count() + 1000 {
            *self = Self::default();
        }
        for key in self.indexed.differences(catalog.publications.by_key()).into_iter().map(PublicationKey) {
            if let Some(slot) = self.slots.remove(&key) {
                self.entries[slot as usize] = None;
            }
            catalog.publications.get(key).iter().for_each(|publication| self.add(publication, attributes));
        }
        self.indexed = catalog.publications.by_key().clone();
    }

    fn add(&mut self, publication: &Arc<Publication>, attributes: &Attributes) {
        let slot = self.entries.len() as u32;
        terms::of_publication(publication, attributes, |term, weight| {
            let (list, posting) = (self.list_of(term), slot * WEIGHTS + u32::from(weight));
            match self.postings[list].last_mut().filter(|last| **last / WEIGHTS == slot) {
                Some(last) => *last = posting.max(*last),
                None => self.postings[list].push(posting),
            }
        });
        let next = self.topic_lists.len() as u32;
        let topics = || *self.topic_lists.entry(publication.record.topics.clone()).or_insert(next);
        let open_topics = publication.is_always_open().then(topics);
        self.entries.push(Some(Entry {
            publication: publication.clone(),
            open_topics,
            created_at: publication.created_at.0,
        }));
        self.slots.insert(publication.key, slot);
    }

    fn list_of(&mut self, term: &[u8]) -> usize {
        self.by_term.get(term).copied().unwrap_or_else(|| {
            let (term, list) = (Arc::<[u8]>::from(term), self.postings.len());
            self.by_term.insert(term.clone(), list);
            self.in_order.insert(term, list);
            self.postings.push(Vec::new());
            list
        })
    }

    /// Each of the search's terms adds the weight of its best match. A whole word counts twice as much as its start.
    pub fn matches(&self, search: &SearchTerms) -> Vec<(Rank, &Entry)> {
        let mut progress = vec![Progress::default(); self.entries.len()];
        for (before, prefix) in (0..).zip(&search.required) {
            let following = self.in_order.range::<[u8], _>((Bound::Included(&prefix[..]), Bound::Unbounded));
            for (term, list) in following.take_while(|(term, _)| term.starts_with(prefix)) {
                let factor = 1 + u16::from(term.len() == prefix.len());
                for posting in &self.postings[*list] {
                    let (slot, points) =
                        (&mut progress[(posting / WEIGHTS) as usize], factor * (posting % WEIGHTS) as u16);
                    if slot.terms == before {
                        (slot.terms, slot.last) = (before + 1, 0);
                    }
                    if slot.terms == before + 1 {
                        slot.score += u32::from(points.saturating_sub(slot.last));
                        slot.last = slot.last.max(points);
                    }
                }
            }
        }
        for posting in self.by_term.get(&search.whole[..]).into_iter().flat_map(|list| &self.postings[*list]) {
            progress[(posting / WEIGHTS) as usize].score += WHOLE_SCORE * (posting % WEIGHTS);
        }
        let has_all = |(slot, _): &(&Progress, _)| slot.terms > 0 && usize::from(slot.terms) == search.required.len();
        let matched = progress.iter().zip(&self.entries).filter(has_all);
        matched
            .filter_map(|(slot, entry)| entry.as_ref().map(|entry| ((slot.score, entry.created_at), entry)))
            .collect()
    }
}
