//! A box in longitude and latitude, as a caller gives it.

use crate::{Point, ShapeError, bounds::Bounds};

/// As in GeoJSON, it crosses the antimeridian if its west is east of its east.
#[derive(Clone, Copy, Debug)]
pub struct BoundingBox(Bounds);

impl BoundingBox {
    pub fn new([west, south, east, north]: [f64; 4]) -> Result<Self, ShapeError> {
        let (low, high) = (Point::new(west, south)?, Point::new(east, north)?);
        if low.lat > high.lat {
            return Err(ShapeError::new("", "its south is north of its north"));
        }
        Ok(Self(Bounds { west: low.lon, south: low.lat, east: high.lon, north: high.lat }))
    }

    pub fn contains(self, point: Point) -> bool {
        self.pieces().any(|piece| piece.contains(point))
    }

    /// Its parts on each side of the antimeridian.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Bounds> {
        let (Self(bounds), crosses) = (self, self.0.west > self.0.east);
        let first = if crosses { Bounds { east: 180.0, ..bounds } } else { bounds };
        std::iter::once(first).chain(crosses.then_some(Bounds { west: -180.0, ..bounds }))
    }
}
