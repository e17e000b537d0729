//! The parts of a shape that have one dimension, in the form that `geo` can relate.
//!
//! `Relate` gives wrong answers for invalid polygons and for collections of several dimensions, and has no bound on its
//! work. So it only ever sees layers, and only after their cost is counted.

use std::panic::{AssertUnwindSafe, catch_unwind};

use geo::coordinate_position::CoordPos;
use geo::relate::IntersectionMatrix;
use geo::{Coord, CoordinatePosition, Geometry, LineString, MultiLineString, MultiPoint, MultiPolygon, Relate};

use super::edges::Edges;
use super::effort::{EDGE_UNITS, Effort, MEETING_UNITS};
use super::{GeometryError, Path, repair};
use crate::footprint::{Footprint, allocation};

/// The cost of setting up `geo`'s graphs, however small.
pub(super) const GRAPH_UNITS: usize = 300;

/// `geo`'s own `PreparedGeometry` can't be shared between threads, as a filter is.
#[derive(Debug)]
pub(super) struct Layer {
    geometry: Geometry,
    edges: Edges,
    path_count: usize,
    /// How many pairs of its own edges meet.
    meeting_count: usize,
}

impl Layer {
    pub fn of_points(points: &[Path], effort: &mut Effort) -> Result<Self, GeometryError> {
        Self::new(MultiPoint::from_iter(points.iter().map(Path::start)).into(), points.iter(), effort)
    }

    pub fn of_lines(lines: &[Path], effort: &mut Effort) -> Result<Self, GeometryError> {
        let strings = lines.iter().map(|line| LineString::new(line.positions.clone()));
        Self::new(MultiLineString::from_iter(strings).into(), lines.iter(), effort)
    }

    pub fn of_polygons(polygons: &[Vec<Path>], effort: &mut Effort) -> Result<Self, GeometryError> {
        let layer = Self::of_polygons_as_given(polygons, effort)?;
        if layer.meeting_count == 0 && repair::are_well_nested(polygons, effort)? {
            return Ok(layer);
        }
        effort.charge(layer.size(), MEETING_UNITS)?;
        let mended = guarded(|| repair::union(polygons))?;
        if mended.is_empty() { Err(GeometryError::NoArea) } else { Self::of_polygons_as_given(&mended, effort) }
    }

    fn of_polygons_as_given(polygons: &[Vec<Path>], effort: &mut Effort) -> Result<Self, GeometryError> {
        let area = MultiPolygon::from_iter(polygons.iter().map(|rings| repair::polygon(rings)));
        Self::new(area.into(), polygons.iter().flatten(), effort)
    }

    fn new<'p>(
        geometry: Geometry,
        paths: impl Iterator<Item = &'p Path> + Clone,
        effort: &mut Effort,
    ) -> Result<Self, GeometryError> {
        let edges = Edges::all(paths.clone(), effort)?;
        Ok(Self { geometry, path_count: paths.count(), meeting_count: edges.count_own_meetings(effort)?, edges })
    }

    /// The number of the layer's edges, paths and meetings together.
    pub fn size(&self) -> usize {
        self.edges.len() + self.path_count + self.meeting_count
    }

    pub fn is_area(&self) -> bool {
        matches!(self.geometry, Geometry::MultiPolygon(_))
    }

    /// For a lone point and an area, the commonest case, whether the point is in the interior. It needs no graph.
    pub fn is_point_within(&self, other: &Self, effort: &Effort) -> Result<Option<bool>, GeometryError> {
        match &self.geometry {
            Geometry::MultiPoint(points) if points.len() == 1 && other.is_area() => {
                effort.charge(other.edges.len(), 1)?;
                Ok(Some(other.geometry.coordinate_position(&points[0].0) == CoordPos::Inside))
            }
            _ => Ok(None),
        }
    }

    pub fn relate(&self, other: &Self, effort: &mut Effort) -> Result<IntersectionMatrix, GeometryError> {
        effort.charge(1, GRAPH_UNITS)?;
        for (one, another) in [(self, other), (other, self)] {
            effort.spend(one.edges.len(), EDGE_UNITS)?;
            // Each node of one graph is located by a walk over all of the other.
            effort.spend(one.path_count + one.meeting_count, another.edges.len() + one.path_count)?;
        }
        // Each meeting is looked for among the ends of all paths.
        let meeting_count = self.edges.count_meetings(&other.edges, effort)?;
        effort.spend(meeting_count, self.path_count + other.path_count)?;
        guarded(|| self.geometry.relate(&other.geometry))
    }
}

impl Footprint for Layer {
    fn heap_bytes(&self) -> usize {
        // Each path of the geometry is in a list that may have doubled, and has one more position than edges.
        let path_bytes = allocation(2 * size_of::<geo::Polygon>()) + allocation(size_of::<Coord>());
        (self.path_count + 2) * path_bytes + self.edges.len() * size_of::<Coord>() + self.edges.heap_bytes()
    }
}

/// Where edges cross is rounded, which can leave even valid shapes with a graph that fails `geo`'s assertions.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, GeometryError> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| GeometryError::TooIntricate)
}
