//! Positions, and the points, lines and rings that are made of them.

use geo::kernels::{Kernel, Orientation, RobustKernel};
use geo::{Coord, Line};
use rstar::{AABB, Envelope};

use super::GeometryError;
use super::effort::Effort;
use crate::footprint::{Footprint, allocation};

const TOLERANCE_DEG: f64 = 1e-9;
/// Products of numbers much smaller than this underflow, and orientation tests are then no longer exact.
const SMALLEST_DEG: f64 = 1e-30;

pub(super) type Bounds = AABB<[f64; 2]>;

pub(crate) fn position(longitude: f64, latitude: f64) -> Result<Coord, GeometryError> {
    Ok(Coord {
        x: degrees(longitude, 180.0).ok_or(GeometryError::Longitude)?,
        y: degrees(latitude, 90.0).ok_or(GeometryError::Latitude)?,
    })
}

fn degrees(value: f64, limit: f64) -> Option<f64> {
    match value.abs() {
        size if (size - limit).abs() <= TOLERANCE_DEG => Some(limit.copysign(value)),
        size if size < SMALLEST_DEG => Some(0.0),
        size => (size < limit).then_some(value),
    }
}

/// One or more positions, none the same as the one before.
#[derive(Debug)]
pub(crate) struct Path {
    pub(super) positions: Vec<Coord>,
    pub(super) bounds: Bounds,
}

impl Path {
    pub fn line(positions: Vec<Coord>) -> Result<Self, GeometryError> {
        if positions.len() < 2 { Err(GeometryError::ShortLine) } else { Ok(Self::new(positions)) }
    }

    pub fn ring(positions: Vec<Coord>) -> Result<Self, GeometryError> {
        if positions.first() != positions.last() {
            return Err(GeometryError::OpenRing);
        }
        if positions.len() < 4 { Err(GeometryError::ShortRing) } else { Ok(Self::new(positions)) }
    }

    /// There must be at least one position.
    pub(super) fn new(mut positions: Vec<Coord>) -> Self {
        positions.dedup();
        let mut bounds = Bounds::new_empty();
        positions.iter().for_each(|position| bounds.merge(&Bounds::from_point((*position).into())));
        Self { positions, bounds }
    }

    pub(super) fn start(&self) -> Coord {
        self.positions[0]
    }

    /// A lone position gives one edge of no length.
    pub(super) fn edges(&self) -> impl Iterator<Item = Line> {
        self.positions.windows(self.positions.len().min(2)).map(|ends| Line::new(ends[0], ends[ends.len() - 1]))
    }

    /// Whether a point that is not on this ring is inside it, by the even-odd rule.
    pub(super) fn encloses(&self, point: Coord, effort: &mut Effort) -> Result<bool, GeometryError> {
        let is_near = self.bounds.contains_point(&point.into());
        effort.spend(if is_near { self.positions.len() } else { 1 }, 1)?;
        let passes_east = |edge: &Line| {
            let rises = edge.end.y > point.y;
            rises != (edge.start.y > point.y)
                && rises == (RobustKernel::orient2d(edge.start, edge.end, point) == Orientation::CounterClockwise)
        };
        Ok(is_near && self.edges().filter(passes_east).count() % 2 == 1)
    }
}

impl Footprint for Path {
    fn heap_bytes(&self) -> usize {
        allocation(self.positions.capacity() * size_of::<Coord>())
    }
}
