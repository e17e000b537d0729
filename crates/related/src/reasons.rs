//! Says why a publication is recommended, in its words as they were written.

use foldhash::{HashMap, HashSet};
use waypost_model::Likeness;

use crate::{
    Document, Index, Profile,
    bag::{Kind, Term},
    text,
};

const MAX_REASONS: usize = 5;
/// Beside the best reason, one that adds less than this share of it is noise.
const LEAST_SHARE: f32 = 0.2;
const MAX_MAIN_TERMS: usize = 20;

impl Profile {
    /// Whether the document shares more than stop words with the profile.
    pub(crate) fn has_reason_for(&self, document: &Document) -> bool {
        self.vector.is_some() || self.bag.shared(&document.bag).any(is_reason)
    }
}

fn is_reason((term, weight): (Term, f32)) -> bool {
    term.kind() != Kind::Faint && weight > 0.0
}

fn spellings(document: &Document) -> HashMap<Term, &str> {
    text::words(&document.publication.record, document.roles)
        .into_iter()
        .rev()
        .filter(|word| !word.reason.is_empty())
        .map(|word| (word.term, word.reason))
        .collect()
}

/// The whole words, heaviest first. Failing those, the parts.
fn heaviest_first(terms: impl Iterator<Item = (Term, f32)>) -> Vec<(Term, f32)> {
    let mut terms = Vec::from_iter(terms.filter(|entry| is_reason(*entry)));
    if terms.iter().any(|(term, _)| term.kind() == Kind::Word) {
        terms.retain(|(term, _)| term.kind() == Kind::Word);
    }
    terms.sort_by(|one, other| other.1.total_cmp(&one.1));
    terms
}

impl Index {
    /// A recommendation with its reasons. They are the document's own words, so they reveal nothing of any other.
    pub(crate) fn likeness(&self, profile: &Profile, document: &Document, score: f32) -> Likeness {
        let (terms, spellings) = (heaviest_first(profile.bag.shared(&document.bag)), spellings(document));
        let (least, mut said) = (terms.first().map_or(0.0, |(_, best)| best * LEAST_SHARE), HashSet::default());
        let spelled = || terms.iter().filter_map(|(term, weight)| Some((*spellings.get(term)?, *weight)));
        // A shared creator says the most to a reader, so their name leads whatever its weight.
        let creators = text::Fields::of(&document.publication.record, document.roles).creators;
        let names = spelled().filter(|(word, _)| creators.contains(word));
        let words = names.chain(spelled().filter(|(_, weight)| *weight >= least)).map(|(word, _)| word);
        let because = words.filter(|word| said.insert(*word)).take(MAX_REASONS).map(str::to_owned);

        let own = self.weighed(document);
        let closeness = |source: &Document| match source.vector.as_ref().zip(document.vector.as_ref()) {
            Some((one, other)) => one.dot(other),
            None => own.dot(&source.bag),
        };
        let pulls = self.pulling(profile).map(|(source, weight)| (source.key, weight * closeness(source)));
        let like = pulls.filter(|(key, _)| *key != document.key).max_by(|a, b| a.1.total_cmp(&b.1));
        Likeness { publication: document.key, score, because: because.collect(), like: like.map(|(key, _)| key) }
    }

    fn pulling<'a>(&'a self, profile: &'a Profile) -> impl Iterator<Item = (&'a Document, f32)> {
        profile
            .sources
            .iter()
            .filter(|(_, weight)| *weight > 0.0)
            .filter_map(|(key, weight)| Some((self.get(*key)?, *weight)))
    }

    /// The profile's heaviest positive terms, with their weights.
    pub fn main_terms(&self, profile: &Profile) -> Vec<(String, f32)> {
        let spell = |(term, weight)| {
            let (source, _) =
                self.pulling(profile).find(|(source, _)| source.bag.entries().any(|(own, _)| own == term))?;
            Some(((*spellings(source).get(&term)?).to_owned(), weight))
        };
        heaviest_first(profile.bag.entries()).into_iter().filter_map(spell).take(MAX_MAIN_TERMS).collect()
    }
}
