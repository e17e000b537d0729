//! Finds the points in or near a shape, among points that move all the time.
//!
//! Points are filed in the cells of a grid, so a move within a cell is one hash lookup. The cells that have any are
//! kept in Z-order, where each square of a quadtree is one range. A search quarters only the squares that are
//! both near the shape's edge and occupied.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt;
use std::hash::Hash;
use std::ops::RangeInclusive;

use foldhash::HashMap;

use crate::bounds::Bounds;
use crate::{Point, Shape, work};

/// The grid has 2¹⁷ cells each way. At the equator one is 305 m wide and 153 m tall.
const GRID_BITS: u32 = 17;
const CELLS_ACROSS: f64 = (1 << GRID_BITS) as f64;

/// So few points are quicker to test than to sort into quarters.
const FEW_POINTS: usize = 8;

pub struct PointIndex<K> {
    points: HashMap<K, Filed>,
    /// No cell is empty.
    cells: BTreeMap<u64, Vec<K>>,
}

struct Filed {
    point: Point,
    /// Where the key is in its cell, so that leaving a crowd takes no search.
    slot: usize,
}

impl<K: Copy + Eq + Hash + Ord> PointIndex<K> {
    /// Inserts or moves the key's point, or with None removes it.
    pub fn set(&mut self, key: K, point: Option<Point>) {
        if let Some(filed) = self.points.get_mut(&key) {
            let cell = Square::cell_at(filed.point);
            if let Some(point) = point.filter(|&point| Square::cell_at(point) == cell) {
                filed.point = point;
                return;
            }
            let slot = filed.slot;
            self.vacate(cell, slot);
        }
        if let Some(point) = point {
            let keys = self.cells.entry(Square::cell_at(point).first_cell()).or_default();
            self.points.insert(key, Filed { point, slot: keys.len() });
            keys.push(key);
        } else {
            self.points.remove(&key);
        }
    }

    fn vacate(&mut self, cell: Square, slot: usize) {
        let Entry::Occupied(mut keys) = self.cells.entry(cell.first_cell()) else { return };
        keys.get_mut().swap_remove(slot);
        if let Some(moved) = keys.get().get(slot).and_then(|key| self.points.get_mut(key)) {
            moved.slot = slot;
        } else if keys.get().is_empty() {
            keys.remove();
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
    /// The slack and the shape's radius.
    reach_m: f64,
    /// The part of the shape's surroundings on one side of the antimeridian. No point is in two.
    piece: Bounds,
}

impl<K: Copy + Eq + Hash> Search<'_, K> {
    fn square(&self, square: Square, found: &mut Vec<K>) {
        work::step();
        let bounds = square.bounds();
        if !bounds.overlaps(self.piece) {
            return;
        }
        let keys = self.index.cells.range(square.cells()).flat_map(|(_, keys)| keys);
        if keys.clone().nth(FEW_POINTS).is_some() {
            let figure = self.shape.figure();
            if !figure.may_have_edge_near(bounds, self.reach_m) {
                if !figure.encloses(bounds.centre()) {
                    return;
                }
            } else if square.level > 0 {
                return square.quarters().into_iter().for_each(|quarter| self.square(quarter, found));
            }
        }
        found.extend(keys.filter(|key| {
            work::step();
            let point = self.index.points[key].point;
            self.piece.contains(point) && self.shape.is_within(point, self.slack_m)
        }));
    }
}

/// A square of the quadtree, 2^`level` cells wide. Its column and row count squares of that size.
#[derive(Clone, Copy, PartialEq)]
struct Square {
    column: u32,
    row: u32,
    level: u32,
}

impl Square {
    fn cell_at(point: Point) -> Self {
        let step = |share: f64| ((share * CELLS_ACROSS) as u32).min((1 << GRID_BITS) - 1);
        Self { column: step((point.lon + 180.0) / 360.0), row: step((point.lat + 90.0) / 180.0), level: 0 }
    }

    /// Up to four squares that cover a box.
    fn covering(bounds: Bounds) -> impl Iterator<Item = Self> {
        let [low, _, high, _] = bounds.corners().map(Self::cell_at);
        let level = high.column.abs_diff(low.column).max(high.row.abs_diff(low.row)).next_power_of_two().ilog2();
        (low.column >> level..=high.column >> level)
            .flat_map(move |column| (low.row >> level..=high.row >> level).map(move |row| Self { column, row, level }))
    }

    fn quarters(self) -> [Self; 4] {
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, north)| Self {
            column: 2 * self.column + east,
            row: 2 * self.row + north,
            level: self.level - 1,
        })
    }

    /// A hair larger than the square, since `cell_at` rounds.
    fn bounds(self) -> Bounds {
        const HAIR_DEG: f64 = 1e-12;
        let share = |step: u32| f64::from(step << self.level) / CELLS_ACROSS;
        Bounds {
            west: share(self.column) * 360.0 - 180.0 - HAIR_DEG,
            south: share(self.row) * 180.0 - 90.0 - HAIR_DEG,
            east: share(self.column + 1) * 360.0 - 180.0 + HAIR_DEG,
            north: share(self.row + 1) * 180.0 - 90.0 + HAIR_DEG,
        }
    }

    fn first_cell(self) -> u64 {
        (spread(self.column) | (spread(self.row) << 1)) << (2 * self.level)
    }

    fn cells(self) -> RangeInclusive<u64> {
        let first = self.first_cell();
        first..=first + ((1 << (2 * self.level)) - 1)
    }
}

/// Puts a zero before each bit.
fn spread(number: u32) -> u64 {
    const STEPS: [(u32, u64); 5] = [
        (16, 0x0000_ffff_0000_ffff),
        (8, 0x00ff_00ff_00ff_00ff),
        (4, 0x0f0f_0f0f_0f0f_0f0f),
        (2, 0x3333_3333_3333_3333),
        (1, 0x5555_5555_5555_5555),
    ];
    STEPS.into_iter().fold(number.into(), |bits: u64, (shift, mask)| (bits | (bits << shift)) & mask)
}

impl<K> Default for PointIndex<K> {
    fn default() -> Self {
        Self { points: HashMap::default(), cells: BTreeMap::new() }
    }
}

impl<K> fmt::Debug for PointIndex<K> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("PointIndex").field("points", &self.points.len()).finish()
    }
}
