//! Finds, among many filters, the few that may hold. `docs/performance.md` has the cost model.
//!
//! A filter is boiled down to what it needs along some axes, such as "`artists` is one of these" and "`year` is in this
//! range". The index is a tree that splits on one need at each level, but only where it is crowded. It may propose a
//! filter that does not hold, and never misses one that does.

mod axes;
mod cells;
mod need;
mod needs_of_filter;
mod node;

use std::{hash::Hash, sync::Arc};

use self::{
    axes::{Axes, Offers},
    node::{Entry, Node, Step},
};
pub use self::{
    need::{Aspect, Need, Offer, Token},
    needs_of_filter::combine,
};

/// Ways to hold: all the needs of at least one must be met.
pub type Alternatives<A> = Vec<Vec<(A, Need)>>;

const MAX_STEPS: usize = 8;
/// A list files an entry under each of its values, so two lists multiply.
const MAX_COPIES: usize = 64;

/// `A` names an axis, and `K` an entry.
pub struct Index<A, K> {
    axes: Axes<A>,
    root: Node<K>,
}

impl<A: Clone + Eq + Hash, K: Copy + Ord + Hash> Index<A, K> {
    /// The key must not be in the index.
    pub fn insert(&mut self, key: K, alternatives: Alternatives<A>) {
        for (alternative, needs) in alternatives.into_iter().enumerate() {
            let steps: Arc<[Step]> =
                path(needs).map(|(axis, need)| Step { axis: self.axes.hold(axis), need }).collect();
            self.root.insert(Entry { key, alternative, steps }, 0);
        }
    }

    /// `alternatives` must be those that it was inserted with.
    pub fn remove(&mut self, key: K, alternatives: Alternatives<A>) {
        for (alternative, needs) in alternatives.into_iter().enumerate() {
            let release = |(axis, need)| Some(Step { axis: self.axes.release(&axis)?, need });
            let steps: Vec<Step> = path(needs).filter_map(release).collect();
            self.root.remove((key, alternative), &steps);
        }
    }

    /// Sorted and distinct. `offer` is asked at most once for each axis, and only for those that the search meets.
    pub fn candidates(&self, offer: impl FnMut(&A) -> Offer) -> Vec<K> {
        let mut found = Vec::new();
        self.root.search(&mut Offers::new(&self.axes, offer), &mut found);
        found.sort_unstable();
        found.dedup();
        found
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_empty() && self.axes.is_empty()
    }
}

/// The needs that an entry is filed by, the sharpest first. Leaving one out costs time, and never a match.
fn path<A>(mut needs: Vec<(A, Need)>) -> impl Iterator<Item = (A, Need)> {
    needs.sort_by_key(|(_, need)| need.bluntness());
    let mut copies = 1;
    let is_affordable = move |(_, need): &(A, Need)| {
        let is_kept = need.choices() <= 1 || copies <= 1 || copies * need.choices() <= MAX_COPIES;
        copies *= if is_kept { need.choices() } else { 1 };
        is_kept
    };
    needs.into_iter().filter(is_affordable).take(MAX_STEPS)
}

impl<A, K> Default for Index<A, K> {
    fn default() -> Self {
        Self { axes: Axes::default(), root: Node::default() }
    }
}

impl<A, K> std::fmt::Debug for Index<A, K> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Index").finish_non_exhaustive()
    }
}
