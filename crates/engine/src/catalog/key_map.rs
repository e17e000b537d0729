//! A persistent map by internal key: its copies share their memory.
//!
//! Keys are counted up from 1, so a trie of their digits is shallow and dense, and needs no hashing. A move makes a
//! dozen lookups, which in a general persistent map would take a fifth of its time.

use std::{marker::PhantomData, sync::Arc};

const DIGIT_BITS: u32 = 5;
const WIDTH: usize = 1 << DIGIT_BITS;

#[derive(Debug)]
pub struct KeyMap<K, V> {
    root: Option<Arc<Node<V>>>,
    /// How many branches lie above a leaf.
    height: u32,
    count: usize,
    key: PhantomData<K>,
}

#[derive(Debug)]
enum Node<V> {
    Branch([Option<Arc<Self>>; WIDTH]),
    Leaf([Option<Arc<V>>; WIDTH]),
}

fn digit(key: u64, height: u32) -> usize {
    (key >> (DIGIT_BITS * height)) as usize % WIDTH
}

impl<K: Into<u64>, V> KeyMap<K, V> {
    pub fn get(&self, key: K) -> Option<&Arc<V>> {
        let key = key.into();
        let (mut node, mut height) = (self.root.as_deref().filter(|_| self.spans(key))?, self.height);
        loop {
            match node {
                Node::Branch(children) => (node, height) = (children[digit(key, height)].as_deref()?, height - 1),
                Node::Leaf(values) => return values[digit(key, 0)].as_ref(),
            }
        }
    }

    /// `None` removes it.
    pub fn set(&mut self, key: K, value: Option<Arc<V>>) {
        self.edit(key, |slot| *slot = value);
    }

    pub fn edit(&mut self, key: K, change: impl FnOnce(&mut Option<Arc<V>>)) {
        let key = key.into();
        while !self.spans(key) {
            self.root = raised(self.root.take());
            self.height += 1;
        }
        let count = &mut self.count;
        edit_below(&mut self.root, self.height, key, |slot| {
            *count -= usize::from(slot.is_some());
            change(slot);
            *count += usize::from(slot.is_some());
        });
    }

    fn spans(&self, key: u64) -> bool {
        key.checked_shr(DIGIT_BITS * (self.height + 1)).is_none_or(|beyond| beyond == 0)
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// In order of key.
    pub fn values(&self) -> impl Iterator<Item = &Arc<V>> {
        let mut unvisited = Vec::from_iter(self.root.as_deref());
        let leaves = std::iter::from_fn(move || {
            loop {
                match unvisited.pop()? {
                    Node::Branch(children) => unvisited.extend(children.iter().rev().filter_map(Option::as_deref)),
                    Node::Leaf(values) => return Some(values),
                }
            }
        });
        leaves.flatten().flatten()
    }

    /// The keys whose values are not the same `Arc` in both maps, in order. It skips the parts that the two maps share.
    pub fn differences(&self, other: &Self) -> Vec<u64> {
        let (height, mut keys) = (self.height.max(other.height), Vec::new());
        let [one, other] = [self, other].map(|map| (map.height..height).fold(map.root.clone(), |root, _| raised(root)));
        differences_below([one.as_deref(), other.as_deref()], 0, &mut keys);
        keys
    }
}

fn raised<V>(mut root: Option<Arc<Node<V>>>) -> Option<Arc<Node<V>>> {
    root.is_some().then(|| Arc::new(Node::Branch(std::array::from_fn(|_| root.take()))))
}

fn differences_below<V>(nodes: [Option<&Node<V>>; 2], prefix: u64, keys: &mut Vec<u64>) {
    if nodes[0].map(std::ptr::from_ref) == nodes[1].map(std::ptr::from_ref) {
        return;
    }
    for index in 0..WIDTH {
        let key = prefix << DIGIT_BITS | index as u64;
        let [(one, one_value), (other, other_value)] = nodes.map(|node| match node {
            Some(Node::Branch(children)) => (children[index].as_deref(), None),
            Some(Node::Leaf(values)) => (None, values[index].as_ref().map(Arc::as_ptr)),
            None => (None, None),
        });
        keys.extend((one_value != other_value).then_some(key));
        differences_below([one, other], key, keys);
    }
}

/// Copies the nodes on the way that are shared, and drops those that it leaves empty.
fn edit_below<V>(link: &mut Option<Arc<Node<V>>>, height: u32, key: u64, change: impl FnOnce(&mut Option<Arc<V>>)) {
    let empty =
        || Arc::new(if height == 0 { Node::Leaf(Default::default()) } else { Node::Branch(Default::default()) });
    let index = digit(key, height);
    let is_empty = match Arc::make_mut(link.get_or_insert_with(empty)) {
        Node::Branch(children) => {
            edit_below(&mut children[index], height - 1, key, change);
            children[index].is_none() && children.iter().all(Option::is_none)
        }
        Node::Leaf(values) => {
            change(&mut values[index]);
            values[index].is_none() && values.iter().all(Option::is_none)
        }
    };
    if is_empty {
        *link = None;
    }
}

impl<V> Clone for Node<V> {
    fn clone(&self) -> Self {
        match self {
            Self::Branch(children) => Self::Branch(children.clone()),
            Self::Leaf(values) => Self::Leaf(values.clone()),
        }
    }
}

impl<K, V> Clone for KeyMap<K, V> {
    fn clone(&self) -> Self {
        Self { root: self.root.clone(), ..*self }
    }
}

impl<K, V> Default for KeyMap<K, V> {
    fn default() -> Self {
        Self { root: None, height: 0, count: 0, key: PhantomData }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn it_and_each_of_its_copies_hold_what_a_plain_map_does() {
        let keys: Vec<u64> = (0..70).chain([1023, 1024, 40_000, 1 << 40, u64::MAX - 1, u64::MAX]).collect();
        let (mut map, mut plain, mut copies) = (KeyMap::default(), BTreeMap::new(), Vec::new());
        for step in 0..2000_usize {
            let key = keys[(step * step + step / 7) % keys.len().min(step + 1)];
            let value = (step % 5 < 3).then_some(step);
            map.set(key, value.map(Arc::new));
            _ = if let Some(value) = value { plain.insert(key, value) } else { plain.remove(&key) };
            copies.push((map.clone(), plain.clone()));
        }
        for ((one, ones), (other, others)) in copies.iter().zip(copies.iter().rev().step_by(3).chain(&copies[1..])) {
            let differing = keys.iter().copied().filter(|key| ones.get(key) != others.get(key));
            assert_eq!(one.differences(other), Vec::from_iter(differing));
        }
        for (map, plain) in copies {
            assert!(keys.iter().all(|key| map.get(*key).map(|value| &**value) == plain.get(key)));
            assert!(map.values().map(|value| &**value).eq(plain.values()));
            assert_eq!(map.count(), plain.len());
        }
        keys.iter().for_each(|key| map.set(*key, None));
        assert!(map.root.is_none());
    }
}
