use std::{hash::Hash, ops::Bound, sync::Arc};

use archery::ArcTK;
use rpds::{HashTrieMap, RedBlackTreeMapSync};
use waypost_model::Id;

/// A hash map whose copies share their memory.
pub type SharedMap<K, V> = HashTrieMap<K, V, ArcTK, foldhash::quality::RandomState>;

/// A map in order of id, whose copies share their memory.
pub type ById<V> = RedBlackTreeMapSync<Id, V>;

/// Records by internal key and by public id.
#[derive(Debug)]
pub struct Table<K: Hash + Eq, V> {
    by_key: SharedMap<K, Arc<V>>,
    by_id: ById<K>,
}

impl<K: Copy + Hash + Eq, V> Table<K, V> {
    pub fn get(&self, key: K) -> Option<&Arc<V>> {
        self.by_key.get(&key)
    }

    pub fn named(&self, id: &str) -> Option<&Arc<V>> {
        self.get(*self.by_id.get(id)?)
    }

    /// In no order.
    pub fn all(&self) -> impl Iterator<Item = &Arc<V>> {
        self.by_key.values()
    }

    /// In order of id.
    pub fn after(&self, id: Option<Id>) -> impl Iterator<Item = &Arc<V>> {
        let start = id.map_or(Bound::Unbounded, Bound::Excluded);
        self.by_id.range::<Id, _>((start, Bound::Unbounded)).filter_map(|(_, key)| self.get(*key))
    }

    pub fn count(&self) -> usize {
        self.by_key.size()
    }

    pub(crate) fn put(&mut self, key: K, id: &Id, value: Arc<V>) {
        if !self.by_key.contains_key(&key) {
            self.by_id.insert_mut(id.clone(), key);
        }
        self.by_key.insert_mut(key, value);
    }

    pub(crate) fn remove(&mut self, key: K, id: &Id) {
        self.by_key.remove_mut(&key);
        self.by_id.remove_mut(id);
    }

    pub(crate) fn edit(&mut self, key: K, change: impl FnOnce(&mut V))
    where
        V: Clone,
    {
        if let Some(value) = self.by_key.get_mut(&key) {
            change(Arc::make_mut(value));
        }
    }
}

impl<K: Clone + Hash + Eq, V> Clone for Table<K, V> {
    fn clone(&self) -> Self {
        Self { by_key: self.by_key.clone(), by_id: self.by_id.clone() }
    }
}

impl<K: Hash + Eq, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { by_key: SharedMap::default(), by_id: ById::new_sync() }
    }
}
