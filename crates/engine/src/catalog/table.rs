//! The persistent maps that a catalog is made of.

use std::{
    ops::{Bound, Index},
    sync::Arc,
};

use archery::ArcTK;
use rpds::{HashTrieMap, RedBlackTreeMapSync};
use waypost_model::Id;

use super::KeyMap;

/// A hash map whose copies share their memory.
pub type SharedMap<K, V> = HashTrieMap<K, V, ArcTK, foldhash::quality::RandomState>;

/// A map in order of id, whose copies share their memory.
pub type ById<V> = RedBlackTreeMapSync<Id, V>;

/// Records by internal key and by public id.
#[derive(Debug)]
pub struct Table<K, V> {
    by_key: KeyMap<K, V>,
    by_id: ById<K>,
}

impl<K: Copy + Into<u64>, V> Table<K, V> {
    pub fn get(&self, key: K) -> Option<&Arc<V>> {
        self.by_key.get(key)
    }

    pub fn by_key(&self) -> &KeyMap<K, V> {
        &self.by_key
    }

    pub fn named(&self, id: &str) -> Option<&Arc<V>> {
        self.get(*self.by_id.get(id)?)
    }

    /// In order of key.
    pub fn all(&self) -> impl Iterator<Item = &Arc<V>> {
        self.by_key.values()
    }

    /// In order of id.
    pub fn after(&self, id: Option<Id>) -> impl Iterator<Item = &Arc<V>> {
        let start = id.map_or(Bound::Unbounded, Bound::Excluded);
        self.by_id.range::<Id, _>((start, Bound::Unbounded)).filter_map(|(_, key)| self.get(*key))
    }

    pub fn count(&self) -> usize {
        self.by_key.count()
    }

    pub(super) fn put(&mut self, key: K, id: &Id, value: Arc<V>) {
        if self.get(key).is_none() {
            self.by_id.insert_mut(id.clone(), key);
        }
        self.by_key.set(key, Some(value));
    }

    pub(super) fn remove(&mut self, key: K, id: &Id) {
        self.by_key.set(key, None);
        self.by_id.remove_mut(id);
    }

    pub(super) fn edit(&mut self, key: K, change: impl FnOnce(&mut V))
    where
        V: Clone,
    {
        self.by_key.edit(key, |value| _ = value.as_mut().map(Arc::make_mut).map(change));
    }
}

/// For a key that must be present. Use [`Table::get`] for one whose record may have been deleted.
impl<K: Copy + Into<u64>, V> Index<K> for Table<K, V> {
    type Output = Arc<V>;

    #[track_caller]
    fn index(&self, key: K) -> &Arc<V> {
        self.get(key).expect("the catalog has this key")
    }
}

impl<K, V> Clone for Table<K, V> {
    fn clone(&self) -> Self {
        Self { by_key: self.by_key.clone(), by_id: self.by_id.clone() }
    }
}

impl<K: Copy + Into<u64> + PartialEq, V: PartialEq> PartialEq for Table<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.by_id == other.by_id && self.all().eq(other.all())
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { by_key: KeyMap::default(), by_id: ById::new_sync() }
    }
}
