//! The squares of a quadtree over the map. In Z-order, each is one range of cells.

use std::ops::RangeInclusive;

use crate::Point;
use crate::bounds::Bounds;

/// The grid has 2¹⁷ cells each way. At the equator one is 305 m wide and 153 m tall.
pub(crate) const GRID_BITS: u32 = 17;
const CELLS_ACROSS: f64 = (1 << GRID_BITS) as f64;

/// A square of the quadtree, 2^`level` cells wide. Its column and row count squares of that size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Square {
    column: u32,
    row: u32,
    pub level: u32,
}

impl Square {
    pub fn cell_at(point: Point) -> Self {
        let step = |share: f64| ((share * CELLS_ACROSS) as u32).min((1 << GRID_BITS) - 1);
        Self { column: step((point.lon + 180.0) / 360.0), row: step((point.lat + 90.0) / 180.0), level: 0 }
    }

    /// The square of a level, no lower than its own, that holds it.
    pub fn widened(self, level: u32) -> Self {
        Self { column: self.column >> (level - self.level), row: self.row >> (level - self.level), level }
    }

    pub fn holds(self, other: Self) -> bool {
        self.level >= other.level && other.widened(self.level) == self
    }

    /// Up to four squares that cover a box.
    pub fn covering(bounds: Bounds) -> impl Iterator<Item = Self> {
        let [low, _, high, _] = bounds.corners().map(Self::cell_at);
        let level = high.column.abs_diff(low.column).max(high.row.abs_diff(low.row)).next_power_of_two().ilog2();
        (low.column >> level..=high.column >> level)
            .flat_map(move |column| (low.row >> level..=high.row >> level).map(move |row| Self { column, row, level }))
    }

    pub fn quarters(self) -> [Self; 4] {
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, north)| Self {
            column: 2 * self.column + east,
            row: 2 * self.row + north,
            level: self.level - 1,
        })
    }

    /// A hair larger than the square, since `cell_at` rounds.
    pub fn bounds(self) -> Bounds {
        const HAIR_DEG: f64 = 1e-12;
        let share = |step: u32| f64::from(step << self.level) / CELLS_ACROSS;
        Bounds {
            west: share(self.column) * 360.0 - 180.0 - HAIR_DEG,
            south: share(self.row) * 180.0 - 90.0 - HAIR_DEG,
            east: share(self.column + 1) * 360.0 - 180.0 + HAIR_DEG,
            north: share(self.row + 1) * 180.0 - 90.0 + HAIR_DEG,
        }
    }

    pub fn first_cell(self) -> u64 {
        (spread(self.column) | (spread(self.row) << 1)) << (2 * self.level)
    }

    pub fn cells(self) -> RangeInclusive<u64> {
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
