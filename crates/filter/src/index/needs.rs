//! All that an entry needs, as alternatives.

use super::Need;

/// An OR with more branches than this, or an AND that would multiply out to more, is not split.
pub(super) const MAX_ALTERNATIVES: usize = 16;
const MAX_STEPS: usize = 12;
/// A list files an entry under each of its values, so two lists multiply.
const MAX_COPIES: usize = 64;

pub struct Needs<A> {
    /// Ways to hold: all the needs of at least one must be met.
    pub alternatives: Vec<Vec<(A, Need)>>,
    /// Meeting them is enough, too.
    pub is_exact: bool,
}

impl<A> Needs<A> {
    pub fn all(needs: impl IntoIterator<Item = (A, Need)>) -> Self {
        Self { alternatives: vec![needs.into_iter().collect()], is_exact: true }
    }

    /// For what the index can't express.
    pub fn unknown() -> Self {
        Self { is_exact: false, ..Self::all([]) }
    }

    /// The ways for both to hold. If those are too many, the second side is left out.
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
        Self { alternatives: first, is_exact }
    }

    pub fn map_axes<B>(self, rename: impl Fn(A) -> B) -> Needs<B> {
        let renamed = |needs: Vec<(A, Need)>| needs.into_iter().map(|(axis, need)| (rename(axis), need)).collect();
        Needs { alternatives: self.alternatives.into_iter().map(renamed).collect(), is_exact: self.is_exact }
    }

    /// The needs to file it by, the sharpest first. Leaving one out costs time, and never a match.
    pub(super) fn into_paths(mut self) -> Self {
        self.alternatives.retain(|needs| needs.iter().all(|(_, need)| need.choices() > 0));
        for needs in &mut self.alternatives {
            let (count, mut copies) = (needs.len(), 1);
            needs.sort_by_key(|(_, need)| need.bluntness());
            needs.retain(|(_, need)| {
                let is_affordable = need.choices() == 1 || copies == 1 || copies * need.choices() <= MAX_COPIES;
                copies *= if is_affordable { need.choices() } else { 1 };
                is_affordable
            });
            needs.truncate(MAX_STEPS);
            self.is_exact &= needs.len() == count;
        }
        self
    }
}
