//! Ranges in an ordered map. Each is filed once: by its low end, in a grid whose cells are wider than it is.

use std::{collections::BTreeMap, ops::Bound};

/// A single value has a width of zero, and goes in cells of 4 to this power.
const FINEST: i16 = -16;
const COARSEST: i16 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Grid {
    /// Of cells that are 4 to this power wide.
    Bounded(i16),
    /// By the low end itself.
    AtLeast,
    /// By the high end itself.
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell(Grid, i64);

impl Cell {
    pub fn of(low: f64, high: f64) -> Self {
        let powers = if (high - low).is_finite() { FINEST..COARSEST } else { 0..0 };
        match powers.into_iter().find(|power| high - low < width(*power)) {
            Some(power) => Self(Grid::Bounded(power), column(low, power)),
            None if low.is_finite() => Self(Grid::AtLeast, rank(low)),
            None => Self(Grid::AtMost, rank(high)),
        }
    }

    /// What is filed in the cells whose ranges may overlap this span.
    pub fn overlapping<T>(cells: &BTreeMap<Self, T>, from: f64, to: f64) -> impl Iterator<Item = &T> {
        let next_grid = |grid: &Grid| {
            let later = cells.range((Bound::Excluded(Self(*grid, i64::MAX)), Bound::Unbounded));
            later.map(|(cell, _)| cell.0).next()
        };
        std::iter::successors(cells.keys().next().map(|cell| cell.0), next_grid).flat_map(move |grid| {
            let (first, last) = match grid {
                Grid::Bounded(power) => (column(from, power).saturating_sub(1), column(to, power)),
                Grid::AtLeast => (i64::MIN, rank(to)),
                Grid::AtMost => (rank(from), i64::MAX),
            };
            cells.range(Self(grid, first)..=Self(grid, last.max(first))).map(|(_, filed)| filed)
        })
    }
}

/// Exact, so that dividing by it rounds nothing.
fn width(power: i16) -> f64 {
    f64::from_bits(u64::from((1023 + 2 * power).unsigned_abs()) << 52)
}

fn column(value: f64, power: i16) -> i64 {
    (value / width(power)).floor() as i64
}

/// An integer that orders as the number does.
fn rank(value: f64) -> i64 {
    let magnitude = value.abs().to_bits().cast_signed();
    if value < 0.0 { -magnitude } else { magnitude }
}
