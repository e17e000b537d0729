//! Boxes that pile up in one spot. An R-tree or a grid's cell would look through them all to remove one.
//!
//! This is a treap in the Z-order of the four sides and then by key, so a box is found by one descent. Each node has
//! the box around its subtree, which a search prunes by.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash};
use std::ops::ControlFlow;

use foldhash::quality::RandomState;
use rstar::Envelope;

use crate::box_grid::Rectangle;
use crate::work;

pub(crate) struct BoxTree<K, V> {
    root: Link<K, V>,
    /// The source of the nodes' priorities. It is secret, so that no choice of boxes makes the tree deep.
    priorities: RandomState,
}

type Link<K, V> = Option<Box<Node<K, V>>>;

struct Node<K, V> {
    rectangle: Rectangle,
    around: Rectangle,
    place: (u128, K),
    value: V,
    /// A node's priority is no lower than its children's.
    priority: u64,
    before: Link<K, V>,
    after: Link<K, V>,
}

impl<K: Copy + Ord + Hash, V> BoxTree<K, V> {
    /// The key must not have this box already.
    pub fn insert(&mut self, rectangle: Rectangle, key: K, value: V) {
        let place = (z_order(&rectangle), key);
        let priority = self.priorities.hash_one(place);
        let node = Node { rectangle, around: rectangle, place, value, priority, before: None, after: None };
        let (before, after) = split(self.root.take(), &place);
        self.root = join(join(before, Some(Box::new(node))), after);
    }

    /// Returns whether the key had this box.
    pub fn remove(&mut self, rectangle: Rectangle, key: K) -> bool {
        self.root.is_some() && remove(&mut self.root, &(z_order(&rectangle), key))
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// Visits the boxes that `may_match`. If it is true of a box, it must be true of any box around that one.
    pub fn visit<'a>(
        &'a self,
        may_match: &impl Fn(&Rectangle) -> bool,
        each: &mut impl FnMut(K, &'a V) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        visit(&self.root, may_match, each)
    }
}

fn visit<'a, K: Copy, V>(
    link: &'a Link<K, V>,
    may_match: &impl Fn(&Rectangle) -> bool,
    each: &mut impl FnMut(K, &'a V) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let Some(node) = link.as_ref().filter(|node| may_match(&node.around)) else { return ControlFlow::Continue(()) };
    work::step();
    if may_match(&node.rectangle) {
        each(node.place.1, &node.value)?;
    }
    visit(&node.before, may_match, each)?;
    visit(&node.after, may_match, each)
}

impl<K, V> Node<K, V> {
    /// Recomputes the node's box. Call it after changing a child.
    fn refit(&mut self) {
        work::step();
        let children = self.before.iter().chain(&self.after);
        self.around = children.fold(self.rectangle, |around, child| around.merged(&child.around));
    }
}

/// The nodes before the place, and the rest.
fn split<K: Ord, V>(link: Link<K, V>, place: &(u128, K)) -> (Link<K, V>, Link<K, V>) {
    let Some(mut node) = link else { return (None, None) };
    let other;
    if node.place < *place {
        (node.after, other) = split(node.after.take(), place);
        node.refit();
        (Some(node), other)
    } else {
        (other, node.before) = split(node.before.take(), place);
        node.refit();
        (other, Some(node))
    }
}

fn join<K, V>(before: Link<K, V>, after: Link<K, V>) -> Link<K, V> {
    let mut top = match (before, after) {
        (None, only) | (only, None) => return only,
        (Some(mut before), Some(after)) if before.priority >= after.priority => {
            before.after = join(before.after.take(), Some(after));
            before
        }
        (before, Some(mut after)) => {
            after.before = join(before, after.before.take());
            after
        }
    };
    top.refit();
    Some(top)
}

fn remove<K: Ord, V>(link: &mut Link<K, V>, place: &(u128, K)) -> bool {
    let Some(node) = link else { return false };
    let was_there = match place.cmp(&node.place) {
        Ordering::Less => remove(&mut node.before, place),
        Ordering::Greater => remove(&mut node.after, place),
        Ordering::Equal => {
            *link = join(node.before.take(), node.after.take());
            return true;
        }
    };
    node.refit();
    was_there
}

/// The bits of the four sides, interleaved. Distinct boxes have distinct numbers.
fn z_order(rectangle: &Rectangle) -> u128 {
    let ([west, south], [east, north]) = (rectangle.lower(), rectangle.upper());
    let sides = [west, south, east, north].map(f32::to_bits);
    let digit = |bit: u32| sides.iter().fold(0, |digit, side| digit << 1 | (side >> bit) & 1);
    (0..u32::BITS).rev().fold(0, |order, bit| order << 4 | u128::from(digit(bit)))
}

impl<K, V> Default for BoxTree<K, V> {
    fn default() -> Self {
        Self { root: None, priorities: RandomState::default() }
    }
}
