use std::hash::Hash;

use foldhash::{HashMap, HashSet};

/// A set of values for each key. A key with none takes no room.
#[derive(Debug)]
pub struct Relation<K, V>(HashMap<K, HashSet<V>>);

impl<K: Hash + Eq, V: Copy + Hash + Eq> Relation<K, V> {
    pub fn add(&mut self, key: K, value: V) {
        self.0.entry(key).or_default().insert(value);
    }

    pub fn remove(&mut self, key: &K, value: V) {
        if let Some(values) = self.0.get_mut(key)
            && values.remove(&value)
            && values.is_empty()
        {
            self.0.remove(key);
        }
    }

    pub fn of(&self, key: &K) -> impl Iterator<Item = V> + use<'_, K, V> {
        self.0.get(key).into_iter().flatten().copied()
    }

    /// The values of all these keys, sorted and each once, unless finding them takes more than `max_steps`.
    pub fn of_at_most(&self, keys: impl Iterator<Item = K>, max_steps: usize) -> Option<Vec<V>>
    where
        V: Ord,
    {
        let mut values = Vec::new();
        for (lookups, key) in keys.enumerate() {
            if lookups.max(values.len() + self.count(&key)) > max_steps {
                return None;
            }
            values.extend(self.of(&key));
        }
        values.sort_unstable();
        values.dedup();
        Some(values)
    }

    pub fn set(&self, key: &K) -> Option<&HashSet<V>> {
        self.0.get(key)
    }

    pub fn has(&self, key: &K, value: V) -> bool {
        self.0.get(key).is_some_and(|values| values.contains(&value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.0.keys()
    }

    pub fn count(&self, key: &K) -> usize {
        self.0.get(key).map_or(0, HashSet::len)
    }

    pub fn take(&mut self, key: &K) -> HashSet<V> {
        self.0.remove(key).unwrap_or_default()
    }
}

impl<K, V> Default for Relation<K, V> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}
