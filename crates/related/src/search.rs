//! From scores to a list.

use std::{cmp::Reverse, collections::BinaryHeap};

use foldhash::HashSet;
use waypost_engine::{Catalog, Publication};
use waypost_model::{Likeness, PublicationKey};

use crate::{Document, Index, Profile};

/// How many candidates are weighed beyond the length of the list.
const SPARE_CANDIDATES: usize = 100;
/// The best few are taken as hints of what the profile means, which finds what says it in other words.
const HINTS: usize = 5;
const HINT_WEIGHT: f32 = 0.3;
/// Variety compares each pick with each candidate, so it picks only this many, from the best few times as many.
const VARIED_PICKS: usize = 40;
const VARIED_CANDIDATES: usize = 140;

pub struct ListOptions<'a> {
    pub catalog: &'a Catalog,
    pub limit: usize,
    /// From 0, for the closest items, to 1, for the most varied.
    pub variety: f32,
    /// Neither these publications nor their copies are listed. The reader must be allowed to read them, and those in
    /// `sent` too.
    pub known: &'a [PublicationKey],
    /// The publications that the reader was lately sent. They come after all others.
    pub sent: &'a [PublicationKey],
    pub admits: &'a dyn Fn(&Publication) -> bool,
}

type Scored<'a> = (&'a Document, f32);

impl Index {
    /// The recommendations for a profile, best first.
    pub fn search(&self, profile: &Profile, options: &ListOptions<'_>) -> Vec<Likeness> {
        self.list(profile, &self.scores(profile), options)
    }

    pub fn list(&self, profile: &Profile, scores: &[Scored<'_>], options: &ListOptions<'_>) -> Vec<Likeness> {
        let (fresh, sent) = self.candidates(profile, scores, options);
        let mut picked = self.pick(fresh, options);
        picked.sort_by(|one, other| other.1.total_cmp(&one.1));
        // Scaled by the last score, so that the scores still fall.
        let last = picked.last().map_or(1.0, |(_, score)| *score);
        let all = picked.into_iter().chain(sent.into_iter().map(|(document, score)| (document, score * last)));
        all.take(options.limit).map(|(document, score)| self.likeness(profile, document, score)).collect()
    }

    /// The best that were not sent, and the best that were. Of equal ones, the older comes first.
    fn candidates<'a>(
        &self,
        profile: &Profile,
        scores: &[Scored<'a>],
        options: &ListOptions<'_>,
    ) -> (Vec<Scored<'a>>, Vec<Scored<'a>>) {
        let fingerprints = |keys: &[PublicationKey]| -> HashSet<u128> {
            keys.iter().filter_map(|key| Some(self.get(*key)?.fingerprint)).collect()
        };
        let (mut listed, was_sent) = (fingerprints(options.known), fingerprints(options.sent));
        // The bits of positive numbers sort as the numbers do.
        let rank = |(position, (each, score)): (usize, &Scored<'_>)| (score.to_bits(), Reverse(each.key), position);
        let mut unranked = BinaryHeap::from_iter(scores.iter().enumerate().map(rank));
        let (mut fresh, mut sent) = (Vec::new(), Vec::new());
        while fresh.len() < options.limit + SPARE_CANDIDATES
            && let Some((.., position)) = unranked.pop()
        {
            let (document, score) = scores[position];
            if !listed.contains(&document.fingerprint)
                && document.passes(options.catalog, options.admits)
                && profile.has_reason_for(document)
            {
                listed.insert(document.fingerprint);
                if was_sent.contains(&document.fingerprint) { &mut sent } else { &mut fresh }.push((document, score));
            }
        }
        (fresh, sent)
    }

    /// By maximal marginal relevance: each pick is the best, less how much it is like an earlier one.
    fn pick<'a>(&self, candidates: Vec<Scored<'a>>, options: &ListOptions<'_>) -> Vec<Scored<'a>> {
        let Some(&(best, best_score)) = candidates.first() else { return candidates };
        let wants_hints = best.vector.is_none() && options.variety == 0.0;
        let hints = candidates.iter().take(if wants_hints { HINTS } else { 0 }).map(|(hint, _)| (*hint, 1.0));
        let hints = self.blend(&Vec::from_iter(hints)).bag;
        let merit = |(rank, (document, score)): (usize, Scored<'a>)| {
            let merit =
                if wants_hints && rank < HINTS { f32::MAX } else { score + HINT_WEIGHT * hints.dot(&document.bag) };
            Candidate { document, score, merit: merit / best_score, sameness: 0.0 }
        };
        let (mut left, mut picked) = (Vec::from_iter(candidates.into_iter().enumerate().map(merit)), Vec::new());
        let worth = |each: &Candidate<'_>| each.merit - options.variety * each.sameness;
        let rest = left.split_off(left.len().min(if options.variety > 0.0 { VARIED_CANDIDATES } else { 0 }));
        while picked.len() < options.limit.min(VARIED_PICKS)
            && let Some(next) = (0..left.len()).rev().max_by(|a, b| worth(&left[*a]).total_cmp(&worth(&left[*b])))
        {
            let Candidate { document, score, .. } = left.remove(next);
            for other in &mut left {
                other.sameness = other.sameness.max(2.0 * document.cosine(other.document));
            }
            picked.push((document, score));
        }
        left.extend(rest);
        left.sort_by(|one, other| other.merit.total_cmp(&one.merit));
        picked.extend(left.iter().take(options.limit - picked.len()).map(|each| (each.document, each.score)));
        picked
    }
}

struct Candidate<'a> {
    document: &'a Document,
    score: f32,
    /// The candidate's score with its hints, as a share of the best score.
    merit: f32,
    /// Twice its cosine with the closest pick, so that at full variety a near copy loses to anything.
    sameness: f32,
}

impl Document {
    fn cosine(&self, other: &Self) -> f32 {
        let meaning = self.vector.as_ref().zip(other.vector.as_ref()).map(|(one, other)| one.dot(other));
        crate::index::score(self.bag.dot(&other.bag), meaning)
    }
}
