//! Finds the points in or near a shape, among points that move all the time.
//!
//! Points are filed in the leaves of a quadtree, which are as large as the crowd allows. So most moves stay in their
//! leaf, and cost one hash lookup. A search quarters only the squares that are both near the shape's edge and occupied.

mod nearest;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt;
use std::hash::Hash;

use foldhash::HashMap;

use crate::bounds::Bounds;
use crate::square::{GRID_BITS, Square};
use crate::{BoundingBox, Point, Shape, work};

/// Up to this many points are quicker to test than to sort into quarters.
const FEW_POINTS: usize = 8;
/// A leaf with more points is split, unless it is a single cell.
const FULL_LEAF: usize = 32;

pub struct PointIndex<K> {
    points: HashMap<K, IndexedPoint>,
    /// The leaves, by their first cell. None is empty, and no two overlap.
    leaves: BTreeMap<u64, Leaf<K>>,
}

struct Leaf<K> {
    square: Square,
    keys: Vec<K>,
}

struct IndexedPoint {
    point: Point,
    /// The level of the point's leaf.
    level: u32,
    /// The key's position in its leaf, so that removing it takes no search.
    slot: u32,
}

impl<K: Copy + Eq + Hash + Ord> PointIndex<K> {
    /// Inserts or moves the key's point, or with None removes it.
    pub fn set(&mut self, key: K, point: Option<Point>) {
        if let Some(filed) = self.points.get_mut(&key) {
            let square = Square::cell_at(filed.point).widened(filed.level);
            if let Some(point) = point.filter(|&point| square.holds(Square::cell_at(point))) {
                filed.point = point;
                return;
            }
            let slot = filed.slot;
            self.vacate(square, slot);
        }
        match point {
            Some(point) => self.file(key, point, self.room_for(Square::cell_at(point))),
            None => _ = self.points.remove(&key),
        }
    }

    /// The leaf that holds a cell, or else the largest square around it that overlaps no leaf.
    fn room_for(&self, cell: Square) -> Square {
        let before = self.leaves.range(..=cell.first_cell()).next_back().map(|(_, leaf)| leaf.square);
        before.filter(|square| square.holds(cell)).unwrap_or_else(|| {
            let after = self.leaves.range(cell.first_cell()..).next().map(|(_, leaf)| leaf.square);
            let is_free = |square: &Square| !before.into_iter().chain(after).any(|leaf| square.holds(leaf));
            (0..=GRID_BITS).map(|level| cell.widened(level)).take_while(is_free).last().unwrap_or(cell)
        })
    }

    fn file(&mut self, key: K, point: Point, square: Square) {
        let keys = &mut self.leaves.entry(square.first_cell()).or_insert(Leaf { square, keys: Vec::new() }).keys;
        self.points.insert(key, IndexedPoint { point, level: square.level, slot: keys.len() as u32 });
        keys.push(key);
        if keys.len() > FULL_LEAF && square.level > 0 {
            for key in self.leaves.remove(&square.first_cell()).into_iter().flat_map(|leaf| leaf.keys) {
                let point = self.points[&key].point;
                self.file(key, point, Square::cell_at(point).widened(square.level - 1));
            }
        }
    }

    fn vacate(&mut self, square: Square, slot: u32) {
        let Entry::Occupied(mut leaf) = self.leaves.entry(square.first_cell()) else { return };
        let keys = &mut leaf.get_mut().keys;
        keys.swap_remove(slot as usize);
        if let Some(moved) = keys.get(slot as usize).and_then(|key| self.points.get_mut(key)) {
            moved.slot = slot;
        } else if keys.is_empty() {
            leaf.remove();
        }
    }

    pub fn get(&self, key: K) -> Option<Point> {
        self.points.get(&key).map(|filed| filed.point)
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    /// The keys whose points are in the box, each once and in any order.
    pub fn in_box(&self, area: BoundingBox) -> Vec<K> {
        let mut found = Vec::new();
        for piece in area.pieces() {
            for square in Square::covering(piece) {
                let keys = self.leaves_in(square).flat_map(|leaf| &leaf.keys);
                let is_inside = |point| piece.contains(point) && square.holds(Square::cell_at(point));
                found.extend(keys.filter(|key| is_inside(self.points[key].point)));
            }
        }
        found
    }

    /// The leaves within a square, or else the one that it is within.
    fn leaves_in(&self, square: Square) -> impl Iterator<Item = &Leaf<K>> + Clone {
        let around =
            self.leaves.range(..=square.first_cell()).next_back().filter(|(_, leaf)| leaf.square.holds(square));
        let first_cell = around.map_or(square.first_cell(), |(first_cell, _)| *first_cell);
        self.leaves.range(first_cell..=*square.cells().end()).map(|(_, leaf)| leaf)
    }

    /// The keys whose points are inside the shape, or outside by no more than `slack_m`. Each once, in any order.
    pub fn within(&self, shape: &Shape, slack_m: f64) -> Vec<K> {
        let figure = shape.figure();
        let reach_m = figure.reach_m() + slack_m.max(0.0);
        let mut found = Vec::new();
        for piece in figure.root.bounds.grown(reach_m).pieces() {
            let search = Search { index: self, shape, slack_m, reach_m, piece };
            Square::covering(piece).for_each(|square| search.square(square, &mut found));
        }
        found
    }
}

struct Search<'a, K> {
    index: &'a PointIndex<K>,
    shape: &'a Shape,
    slack_m: f64,
    /// The slack plus the shape's radius.
    reach_m: f64,
    /// The part of the shape's surroundings on one side of the antimeridian. No point is in two.
    piece: Bounds,
}

impl<K: Copy + Eq + Hash + Ord> Search<'_, K> {
    fn square(&self, square: Square, found: &mut Vec<K>) {
        work::step();
        let bounds = square.bounds();
        if !bounds.overlaps(self.piece) {
            return;
        }
        let leaves = self.index.leaves_in(square);
        let around = leaves.clone().next().filter(|leaf| leaf.square.holds(square));
        let keys = leaves.flat_map(|leaf| &leaf.keys);
        if keys.clone().nth(FEW_POINTS).is_some() {
            let figure = self.shape.figure();
            if !figure.may_have_edge_near(bounds, self.reach_m) {
                if !figure.encloses(bounds.centre()) {
                    return;
                }
            } else if around.is_none() {
                return square.quarters().into_iter().for_each(|quarter| self.square(quarter, found));
            }
        }
        found.extend(keys.filter(|key| {
            work::step();
            let point = self.index.points[key].point;
            self.piece.contains(point)
                && square.holds(Square::cell_at(point))
                && self.shape.is_within(point, self.slack_m)
        }));
    }
}

impl<K> Default for PointIndex<K> {
    fn default() -> Self {
        Self { points: HashMap::default(), leaves: BTreeMap::new() }
    }
}

impl<K> fmt::Debug for PointIndex<K> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("PointIndex").field("points", &self.points.len()).finish()
    }
}
