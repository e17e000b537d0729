//! Where ranges are filed. Each is filed once: by its low end, in a grid where it is less than `MAX_RANGE_CELLS` cells wide.

use std::{collections::BTreeSet, hash::BuildHasher, sync::LazyLock};

use foldhash::quality::RandomState;

/// The grid of ranges that are too wide for the lower ones, whose cells are a power of 2 wide. It files by the low end
/// itself.
const AT_LEAST: u8 = 62;
/// The grid of ranges with no low end, which are filed by the high end itself.
const AT_MOST: u8 = 63;
/// The first grid's cells are 2 to this power wide. It takes single values too.
const FINEST: i16 = -24;
/// A range is less than this many cells wide. A larger number gives fewer false candidates, and more look-ups.
const MAX_RANGE_CELLS: u8 = 2;
/// Up to this many cells are looked up without first asking which of them are in use.
const MAX_GUESSED: u64 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell {
    grid: u8,
    column: i64,
}

impl Cell {
    pub fn of(low: f64, high: f64) -> Self {
        match (0..AT_LEAST).find(|grid| high - low < width(*grid) * f64::from(MAX_RANGE_CELLS)) {
            Some(grid) => Self { grid, column: column(low, grid) },
            None if low.is_finite() => Self { grid: AT_LEAST, column: rank(low) },
            None => Self { grid: AT_MOST, column: rank(high) },
        }
    }

    pub fn key(self) -> u64 {
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::default);
        HASHER.hash_one(self)
    }
}

/// The cells that hold at least one range.
#[derive(Default)]
pub(super) struct Cells {
    /// A bit for each grid that has a cell in use.
    grids: u64,
    all: BTreeSet<Cell>,
}

impl Cells {
    pub fn insert(&mut self, cell: Cell) {
        self.grids |= 1 << cell.grid;
        self.all.insert(cell);
    }

    pub fn remove(&mut self, cell: Cell) {
        self.all.remove(&cell);
        if self.between(cell.grid, i64::MIN, i64::MAX).next().is_none() {
            self.grids &= !(1 << cell.grid);
        }
    }

    /// Gives each cell whose ranges may overlap this span, and perhaps a few that are not in use.
    pub fn overlapping(&self, from: f64, to: f64, mut each: impl FnMut(Cell)) {
        let mut grids = self.grids;
        while grids != 0 {
            let grid = grids.trailing_zeros() as u8;
            grids &= grids - 1;
            let (first, last) = match grid {
                AT_LEAST => (i64::MIN, rank(to)),
                AT_MOST => (rank(from), i64::MAX),
                _ => (column(from, grid).saturating_sub(MAX_RANGE_CELLS.into()), column(to, grid)),
            };
            if first.abs_diff(last) < MAX_GUESSED {
                (first..=last).for_each(|column| each(Cell { grid, column }));
            } else {
                self.between(grid, first, last).for_each(&mut each);
            }
        }
    }

    fn between(&self, grid: u8, first: i64, last: i64) -> impl Iterator<Item = Cell> {
        self.all.range(Cell { grid, column: first }..=Cell { grid, column: last.max(first) }).copied()
    }
}

/// The width of a grid's cells. It is a power of 2, so dividing by it rounds nothing.
fn width(grid: u8) -> f64 {
    f64::from_bits(u64::from((1023 + FINEST + i16::from(grid)).unsigned_abs()) << 52)
}

fn column(value: f64, grid: u8) -> i64 {
    (value / width(grid)).floor() as i64
}

/// An integer that orders as the number does.
fn rank(value: f64) -> i64 {
    let magnitude = value.abs().to_bits().cast_signed();
    if value < 0.0 { -magnitude } else { magnitude }
}
