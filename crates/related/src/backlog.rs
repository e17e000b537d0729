//! The publications that an index has yet to follow.

use std::{collections::VecDeque, sync::Arc};

use foldhash::HashSet;
use waypost_engine::{Catalog, KeyMap, Publication};
use waypost_model::PublicationKey;

#[derive(Default)]
pub struct Backlog {
    publications: KeyMap<PublicationKey, Publication>,
    waiting: VecDeque<PublicationKey>,
    is_waiting: HashSet<PublicationKey>,
    taken: u64,
}

impl Backlog {
    /// Notes what has changed since the last catalog. Returns a mark, which is reached once all of that is taken.
    pub fn follow(&mut self, catalog: &Catalog) -> u64 {
        let publications = catalog.publications.by_key();
        for key in publications.differences(&self.publications).into_iter().map(PublicationKey) {
            self.waiting.extend(self.is_waiting.insert(key).then_some(key));
        }
        self.publications = publications.clone();
        self.taken + self.waiting.len() as u64
    }

    pub fn has_reached(&self, mark: u64) -> bool {
        self.taken >= mark
    }

    /// The oldest changes, each with what the publication now is, unless it was deleted.
    pub fn take(&mut self, limit: usize) -> Vec<(PublicationKey, Option<Arc<Publication>>)> {
        let keys = Vec::from_iter(self.waiting.drain(..limit.min(self.waiting.len())));
        keys.iter().for_each(|key| _ = self.is_waiting.remove(key));
        self.taken += keys.len() as u64;
        keys.into_iter().map(|key| (key, self.publications.get(key).cloned())).collect()
    }
}
