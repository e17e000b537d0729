//! The tree. An entry's steps give its path, and it goes down that only as far as crowding demands.

use std::{collections::BTreeMap, hash::Hash, sync::Arc};

use foldhash::HashMap;

use super::{
    Need, Offer, Token,
    axes::{AxisId, Offers},
    cells::Cell,
};

/// Checking this many costs about as much as one more level.
const MAX_UNSPLIT: usize = 8;

pub(super) struct Step {
    pub axis: AxisId,
    pub need: Need,
}

#[derive(Clone)]
pub(super) struct Entry<K> {
    pub key: K,
    pub alternative: usize,
    pub steps: Arc<[Step]>,
}

pub(super) enum Node<K> {
    Few(Vec<Entry<K>>),
    Split(Box<Split<K>>),
}

pub(super) struct Split<K> {
    /// Those that have no step left.
    ended: HashMap<(K, usize), Arc<[Step]>>,
    by_axis: HashMap<AxisId, Children<K>>,
}

struct Children<K> {
    by_token: HashMap<Token, Node<K>>,
    by_range: BTreeMap<Cell, Node<K>>,
}

impl<K: Copy + Eq + Hash> Node<K> {
    /// `depth` of its steps have led here.
    pub fn insert(&mut self, entry: Entry<K>, depth: usize) {
        match self {
            Self::Split(split) => split.insert(entry, depth),
            Self::Few(entries) if entries.len() < MAX_UNSPLIT => entries.push(entry),
            Self::Few(entries) => {
                let mut split = Split { ended: HashMap::default(), by_axis: HashMap::default() };
                entries.drain(..).chain([entry]).for_each(|entry| split.insert(entry, depth));
                *self = Self::Split(Box::new(split));
            }
        }
    }

    /// Returns whether that left it empty.
    pub fn remove(&mut self, id: (K, usize), steps: &[Step]) -> bool {
        match (&mut *self, steps) {
            (Self::Few(entries), _) => entries.retain(|entry| (entry.key, entry.alternative) != id),
            (Self::Split(split), []) => _ = split.ended.remove(&id),
            (Self::Split(split), [step, rest @ ..]) => {
                if split.by_axis.get_mut(&step.axis).is_some_and(|children| children.remove(id, &step.need, rest)) {
                    split.by_axis.remove(&step.axis);
                }
            }
        }
        self.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Few(entries) => entries.is_empty(),
            Self::Split(split) => split.ended.is_empty() && split.by_axis.is_empty(),
        }
    }

    pub fn search<A>(&self, offers: &mut Offers<'_, A, impl FnMut(&A) -> Offer>, found: &mut Vec<K>) {
        let mut check = |key: K, steps: &[Step]| {
            // The last steps are the ones that the way here has not yet tested.
            if steps.iter().rev().all(|step| step.need.is_met_by(offers.on(step.axis))) {
                found.push(key);
            }
        };
        let split = match self {
            Self::Few(entries) => return entries.iter().for_each(|entry| check(entry.key, &entry.steps)),
            Self::Split(split) => split,
        };
        split.ended.iter().for_each(|((key, _), steps)| check(*key, steps));
        for (axis, children) in &split.by_axis {
            let offer = offers.on(*axis).clone();
            children.visit(&offer, |child| child.search(offers, found));
        }
    }
}

impl<K> Default for Node<K> {
    fn default() -> Self {
        Self::Few(Vec::new())
    }
}

impl<K: Copy + Eq + Hash> Split<K> {
    fn insert(&mut self, entry: Entry<K>, depth: usize) {
        let Some(step) = entry.steps.get(depth) else {
            self.ended.insert((entry.key, entry.alternative), entry.steps);
            return;
        };
        let none = || Children { by_token: HashMap::default(), by_range: BTreeMap::new() };
        let children = self.by_axis.entry(step.axis).or_insert_with(none);
        if let Need::Between(low, high) = step.need {
            children.by_range.entry(Cell::of(low, high)).or_default().insert(entry.clone(), depth + 1);
        }
        for token in step.need.tokens() {
            children.by_token.entry(*token).or_default().insert(entry.clone(), depth + 1);
        }
    }
}

impl<K: Copy + Eq + Hash> Children<K> {
    /// Returns whether that left none.
    fn remove(&mut self, id: (K, usize), need: &Need, rest: &[Step]) -> bool {
        if let Need::Between(low, high) = *need
            && self.by_range.get_mut(&Cell::of(low, high)).is_some_and(|child| child.remove(id, rest))
        {
            self.by_range.remove(&Cell::of(low, high));
        }
        for token in need.tokens() {
            if self.by_token.get_mut(token).is_some_and(|child| child.remove(id, rest)) {
                self.by_token.remove(token);
            }
        }
        self.by_token.is_empty() && self.by_range.is_empty()
    }

    fn visit(&self, offer: &Offer, mut each: impl FnMut(&Node<K>)) {
        if offer.tokens.len() <= self.by_token.len() {
            offer.tokens.iter().filter_map(|token| self.by_token.get(token)).for_each(&mut each);
        } else {
            let offered = self.by_token.iter().filter(|(token, _)| offer.tokens.binary_search(token).is_ok());
            offered.for_each(|(_, child)| each(child));
        }
        for &(from, to) in &offer.spans {
            Cell::overlapping(&self.by_range, from, to).for_each(&mut each);
        }
    }
}
