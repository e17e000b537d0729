//! A line that is straight in longitude and latitude, and the exact tests on one.

use geo::kernels::RobustKernel;
use geo::{Intersects, Kernel, Line, Orientation};

use crate::Point;
use crate::bounds::Bounds;

/// The shifts in longitude under which things that cross or touch the antimeridian may meet.
const TURNS_DEG: [f64; 3] = [0.0, -360.0, 360.0];

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub start: Point,
    pub end: Point,
}

impl Edge {
    pub fn bounds(self) -> Bounds {
        Bounds::at(self.start).union(Bounds::at(self.end))
    }

    /// The point at a share, from 0 to 1, of the way along.
    pub fn at(self, share: f64) -> Point {
        Point {
            lon: self.start.lon + share * (self.end.lon - self.start.lon),
            lat: self.start.lat + share * (self.end.lat - self.start.lat),
        }
    }

    /// Which way one turns from the edge to reach the point. Free of rounding.
    pub fn side_of(self, point: Point) -> Orientation {
        RobustKernel::orient2d(self.start.coord(), self.end.coord(), point.coord())
    }

    pub fn passes_through(self, point: Point) -> bool {
        point.names().any(|point| self.bounds().contains(point) && self.side_of(point) == Orientation::Collinear)
    }

    /// Whether the edges have a point in common.
    pub fn meets(self, other: Edge) -> bool {
        let line = |edge: Edge| Line::new(edge.start.coord(), edge.end.coord());
        TURNS_DEG.into_iter().any(|turn| {
            let other = Edge { start: other.start.turned(turn), end: other.end.turned(turn) };
            self.bounds().overlaps(other.bounds()) && line(self).intersects(&line(other))
        })
    }

    /// Whether the edge passes through a box, and not merely by it as a long diagonal one may.
    pub fn enters(self, bounds: Bounds) -> bool {
        TURNS_DEG.into_iter().map(|turn| bounds.turned(turn)).any(|bounds| {
            self.bounds().overlaps(bounds) && {
                let sides = bounds.corners().map(|corner| self.side_of(corner));
                sides != [Orientation::Clockwise; 4] && sides != [Orientation::CounterClockwise; 4]
            }
        })
    }
}
