//! All that an entry needs, as alternatives.

use super::Need;

/// An OR with more branches than this, or an AND that would multiply out to more, is not split.
pub(super) const MAX_ALTERNATIVES: usize = 16;
const MAX_STEPS: usize = 12;
/// The needs of one alternative that are kept to choose the steps from.
pub(super) const MAX_NEEDS: usize = 64;
/// A list files an entry under each of its values, so two lists multiply.
const MAX_COPIES: usize = 64;
/// The most nodes in which one entry is filed, over all its alternatives.
pub(super) const MAX_PLACES: usize = 4096;

pub struct Needs<A> {
    /// Ways to hold: all the needs of at least one must be met.
    pub alternatives: Vec<Vec<(A, Need)>>,
    /// True if meeting the needs is also enough for the filter to hold.
    pub is_exact: bool,
}

impl<A> Needs<A> {
    pub fn all(needs: impl IntoIterator<Item = (A, Need)>) -> Self {
        Self { alternatives: vec![needs.into_iter().collect()], is_exact: true }
    }

    /// No needs at all, for a condition that the index can't express.
    pub fn unknown() -> Self {
        Self { is_exact: false, ..Self::all([]) }
    }

    /// The needs of two conditions joined by AND. If that gives too many alternatives, the second side is left out.
    pub fn and(self, other: Self) -> Self
    where
        A: Clone,
    {
        let (mut first, mut is_exact) = (self.alternatives, self.is_exact && other.is_exact);
        match other.alternatives.as_slice() {
            [only] => first.iter_mut().for_each(|needs| needs.extend_from_slice(only)),
            second if first.len() > 1 && first.len() * second.len() > MAX_ALTERNATIVES => is_exact = false,
            second => {
                first = first.iter().flat_map(|own| second.iter().map(|more| [&own[..], more].concat())).collect()
            }
        }
        for needs in &mut first {
            is_exact &= needs.len() <= MAX_NEEDS;
            needs.truncate(MAX_NEEDS);
        }
        Self { alternatives: first, is_exact }
    }

    pub fn map_axes<B>(self, rename: impl Fn(A) -> B) -> Needs<B> {
        let renamed = |needs: Vec<(A, Need)>| needs.into_iter().map(|(axis, need)| (rename(axis), need)).collect();
        Needs { alternatives: self.alternatives.into_iter().map(renamed).collect(), is_exact: self.is_exact }
    }

    /// Drops needs until the index would file the entry in at most `max_places` nodes, and puts the most selective
    /// first. Dropping a need slows a search, but never loses a match.
    pub fn filed_in_at_most(mut self, max_places: usize) -> Self {
        self.alternatives.retain(|needs| needs.iter().all(|(_, need)| need.choices() > 0));
        let max_copies = max_places / self.alternatives.len().max(1);
        if max_copies == 0 {
            return Self::unknown();
        }
        for needs in &mut self.alternatives {
            let (count, mut copies) = (needs.len(), 1);
            needs.sort_by_key(|(_, need)| need.bluntness());
            needs.retain(|(_, need)| {
                let limit = if copies == 1 { max_copies } else { max_copies.min(MAX_COPIES) };
                let is_affordable = need.choices() == 1 || copies * need.choices() <= limit;
                copies *= if is_affordable { need.choices() } else { 1 };
                is_affordable
            });
            needs.truncate(MAX_STEPS);
            // A step after a long list would split the nodes of all its values in one insertion.
            needs.sort_by_key(|(_, need)| need.choices() > MAX_COPIES);
            self.is_exact &= needs.len() == count;
        }
        self
    }
}
