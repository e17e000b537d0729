//! An inverted index, of documents or of profiles.

use std::hash::Hash;

use foldhash::HashMap;

use crate::bag::{Bag, Term};

pub struct InvertedIndex<K, V> {
    slots: HashMap<K, u32>,
    /// A removal leaves a hole, since taking a slot out of its lists would cost their whole length.
    entries: Vec<Option<(K, V)>>,
    lists: HashMap<Term, Vec<(u32, f32)>>,
}

impl<K: Copy + Eq + Hash, V: AsRef<Bag>> InvertedIndex<K, V> {
    pub fn get(&self, key: K) -> Option<&V> {
        self.entries[*self.slots.get(&key)? as usize].as_ref().map(|(_, value)| value)
    }

    /// Inserts or replaces a value, or with `None` removes it. Returns the old value.
    pub fn set(&mut self, key: K, value: Option<V>) -> Option<V> {
        let old = self.slots.remove(&key).and_then(|slot| self.entries[slot as usize].take());
        if self.entries.len() > 2 * self.slots.len() {
            self.close_holes();
        }
        if let Some(value) = value {
            let slot = self.entries.len() as u32;
            value
                .as_ref()
                .entries()
                .for_each(|(term, weight)| self.lists.entry(term).or_default().push((slot, weight)));
            self.slots.insert(key, slot);
            self.entries.push(Some((key, value)));
        }
        old.map(|(_, value)| value)
    }

    fn close_holes(&mut self) {
        for (key, value) in std::mem::take(self).entries.into_iter().flatten() {
            self.set(key, Some(value));
        }
    }

    pub fn all(&self) -> impl Iterator<Item = (K, &V)> {
        self.entries.iter().flatten().map(|(key, value)| (*key, value))
    }

    /// Every entry, with its bag's dot product with this one.
    pub fn dots(&self, bag: &Bag) -> impl Iterator<Item = (K, &V, f32)> {
        let mut sums = vec![0.0; self.entries.len()];
        for (term, weight) in bag.entries() {
            for (slot, own) in self.lists.get(&term).into_iter().flatten() {
                sums[*slot as usize] += weight * own;
            }
        }
        self.entries.iter().zip(sums).filter_map(|(entry, sum)| entry.as_ref().map(|(key, value)| (*key, value, sum)))
    }
}

impl<K, V> Default for InvertedIndex<K, V> {
    fn default() -> Self {
        Self { slots: HashMap::default(), entries: Vec::new(), lists: HashMap::default() }
    }
}
