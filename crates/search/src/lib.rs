//! Finds publications by their words, for a query's `q`. Internal to Waypost.
//!
//! A space has one [`Searcher`]. Each search first brings its index up to date with the catalog that the search reads, so
//! the index is never behind, and a space in which no one searches has none.

mod index;
mod terms;

use std::{cmp::Reverse, sync::Arc};

use parking_lot::{RwLock, RwLockWriteGuard};
use waypost_engine::{Catalog, Narrowing, Publication, Query, Summary};
use waypost_model::Time;

use self::index::Index;
pub use self::terms::Attributes;

/// A match's score, and when it was made. Matches are listed from the highest rank down.
pub type Rank = (u32, i64);

pub struct Search {
    pub text: String,
    /// Continues a listing from the last item's rank.
    pub below: Option<Rank>,
}

pub enum Found {
    Items { items: Vec<(Rank, Arc<Publication>)>, total: usize },
    Summary(Summary),
}

#[derive(Default)]
pub struct Searcher(RwLock<Index>);

impl Searcher {
    /// The publications that have every word of the search, and that `narrowing` finds. A score depends on one
    /// publication alone, so it reveals nothing of those that are hidden.
    pub fn search(
        &self,
        (catalog, attributes): (&Catalog, &Attributes),
        (query, narrowing): (&Query, &Narrowing<'_>),
        search: &Search,
        now: Time,
    ) -> Found {
        let index = self.0.read();
        let index = if index.is_of(catalog) {
            index
        } else {
            drop(index);
            let mut index = self.0.write();
            index.update(catalog, attributes);
            RwLockWriteGuard::downgrade(index)
        };
        let (is_by_topic_alone, mut topics_fit) = (narrowing.is_by_topic_alone(), vec![None; index.topic_lists()]);
        let mut matches = index.matches(&terms::of_search(&search.text));
        matches.retain(|(_, entry)| match entry.open_topics.filter(|_| is_by_topic_alone) {
            Some(list) => *topics_fit[list as usize].get_or_insert_with(|| narrowing.finds(&entry.publication, now)),
            None => narrowing.finds(&entry.publication, now),
        });
        if let Some(summary) = narrowing.summary(matches.iter().map(|(_, entry)| &*entry.publication)) {
            return Found::Summary(summary);
        }
        let total = matches.len();
        matches.retain(|(rank, _)| search.below.is_none_or(|below| *rank < below));
        if matches.len() > query.limit {
            matches.select_nth_unstable_by_key(query.limit, |(rank, _)| Reverse(*rank));
            matches.truncate(query.limit);
        }
        matches.sort_unstable_by_key(|(rank, _)| Reverse(*rank));
        Found::Items {
            items: matches.into_iter().map(|(rank, entry)| (rank, entry.publication.clone())).collect(),
            total,
        }
    }
}
