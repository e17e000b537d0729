//! Terms, and weighted sets of them.

use std::cmp::Ordering;

use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A stem, or two characters of a script with no spaces.
    Word,
    /// A word's first letters, or one character. It matches forms of a word that the stemmer missed.
    Part,
    /// A stop word or a number. It adds to a score, but is never enough to relate two texts.
    Faint,
}

impl Kind {
    pub fn weight(self) -> f32 {
        match self {
            Self::Word => 1.0,
            Self::Part => 0.4,
            Self::Faint => 0.45,
        }
    }
}

/// A hash with the kind in its last two bits. So texts are read with no dictionary, and no lock on one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(u64);

impl Term {
    pub fn new(text: &str, kind: Kind) -> Self {
        Self(xxh3_64(text.as_bytes()) << 2 | kind as u64)
    }

    pub fn kind(self) -> Kind {
        match self.0 & 3 {
            0 => Kind::Word,
            1 => Kind::Part,
            _ => Kind::Faint,
        }
    }
}

/// Terms with their weights, in order of term.
#[derive(Clone, Debug, Default)]
pub struct Bag {
    terms: Box<[Term]>,
    weights: Box<[f32]>,
}

impl Bag {
    pub fn summing(entries: impl IntoIterator<Item = (Term, f32)>) -> Self {
        let mut entries = Vec::from_iter(entries);
        entries.sort_by_key(|(term, _)| *term);
        let sums = entries.chunk_by(|one, next| one.0 == next.0);
        let (terms, weights): (Vec<_>, Vec<_>) =
            sums.map(|run| (run[0].0, run.iter().map(|(_, weight)| weight).sum::<f32>())).unzip();
        Self { terms: terms.into(), weights: weights.into() }
    }

    pub fn entries(&self) -> impl Iterator<Item = (Term, f32)> {
        self.terms.iter().copied().zip(self.weights.iter().copied())
    }

    pub fn reweighed(mut self, weigh: impl Fn(Term, f32) -> f32) -> Self {
        self.terms.iter().zip(&mut self.weights).for_each(|(term, weight)| *weight = weigh(*term, *weight));
        self
    }

    /// Scales the bag so that its positive weights have a length of 1. Negative weights then do not weaken positive
    /// ones.
    pub fn unit(self) -> Self {
        let length = self.weights.iter().map(|weight| weight.max(0.0).powi(2)).sum::<f32>().sqrt();
        if length > 0.0 { self.reweighed(|_, weight| weight / length) } else { Self::default() }
    }

    /// Keeps the heaviest positive and negative terms. Each side has its own count, or one long dislike would crowd out
    /// many light likes.
    pub fn heaviest(self, pulling: usize, pushing: usize) -> Self {
        let (pulls, pushes): (Vec<_>, Vec<_>) = self.entries().partition(|(_, weight)| *weight > 0.0);
        Self::summing([(pulls, pulling), (pushes, pushing)].into_iter().flat_map(|(mut entries, count)| {
            if entries.len() > count {
                entries.select_nth_unstable_by(count, |a, b| b.1.abs().total_cmp(&a.1.abs()).then(a.0.cmp(&b.0)));
            }
            entries.into_iter().take(count)
        }))
    }

    /// The terms in both, each with the product of its weights.
    pub fn shared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Term, f32)> {
        let (mut here, mut there) = (0, 0);
        std::iter::from_fn(move || {
            loop {
                match self.terms.get(here)?.cmp(other.terms.get(there)?) {
                    Ordering::Less => here += 1,
                    Ordering::Greater => there += 1,
                    Ordering::Equal => {
                        let found = (self.terms[here], self.weights[here] * other.weights[there]);
                        (here, there) = (here + 1, there + 1);
                        return Some(found);
                    }
                }
            }
        })
    }

    pub fn dot(&self, other: &Self) -> f32 {
        self.shared(other).map(|(_, product)| product).sum()
    }
}
