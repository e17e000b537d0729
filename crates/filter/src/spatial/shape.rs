//! A geometry of any type, as the points, lines and polygons in it.

use std::sync::OnceLock;

use geo::Coord;
use rstar::Envelope;

use super::edges::Edges;
use super::effort::Effort;
use super::layer::Layer;
use super::path::Bounds;
use super::{GeometryError, Path};
use crate::budget::Meter;
use crate::footprint::Footprint;

/// Collections are flattened. Parts may overlap, and rings may cross.
#[derive(Debug)]
pub struct Shape {
    points: Vec<Path>,
    lines: Vec<Path>,
    /// The rings of each polygon, the outer one first.
    polygons: Vec<Vec<Path>>,
    pub(super) bounds: Bounds,
    /// The layers, made on first use. Most tests of an attribute never need them.
    layers: OnceLock<Result<Vec<Layer>, GeometryError>>,
}

impl Default for Shape {
    fn default() -> Self {
        let bounds = Bounds::new_empty();
        Self { points: Vec::new(), lines: Vec::new(), polygons: Vec::new(), bounds, layers: OnceLock::new() }
    }
}

impl Shape {
    pub(crate) fn add_point(&mut self, point: Coord) {
        self.add_line(Path::new(vec![point]));
    }

    /// A line of no length is a point.
    pub(crate) fn add_line(&mut self, line: Path) {
        self.bounds.merge(&line.bounds);
        if line.positions.len() == 1 { &mut self.points } else { &mut self.lines }.push(line);
    }

    pub(crate) fn add_polygon(&mut self, rings: Vec<Path>) {
        rings.iter().for_each(|ring| self.bounds.merge(&ring.bounds));
        if !rings.is_empty() {
            self.polygons.push(rings);
        }
    }

    /// One that crosses the antimeridian is cut in two there. One with no width or no height is a line or a point.
    pub(crate) fn add_box(&mut self, south_west: Coord, north_east: Coord) -> Result<(), GeometryError> {
        let ((west, south), (east, north)) = (south_west.x_y(), north_east.x_y());
        if south > north {
            return Err(GeometryError::UpsideDownBox);
        } else if west > east {
            self.add_box(south_west, Coord { x: 180.0, y: north })?;
            self.add_box(Coord { x: -180.0, y: south }, north_east)?;
        } else if west == east || south == north {
            self.add_line(Path::new(vec![south_west, north_east]));
        } else {
            let corners = vec![south_west, (east, south).into(), north_east, (west, north).into(), south_west];
            self.add_polygon(vec![Path::new(corners)]);
        }
        Ok(())
    }

    /// Does now the work that a literal would otherwise do on first use.
    pub(crate) fn prepare(&self, meter: &Meter) -> Result<(), GeometryError> {
        self.layers(meter).map(drop)
    }

    /// The shape's layers. Making them has its own limit of work, so that the result does not depend on which test asks
    /// first.
    pub(super) fn layers(&self, meter: &Meter) -> Result<&[Layer], GeometryError> {
        let make = || {
            let effort = &mut Effort::new(meter);
            let layers = [
                (!self.polygons.is_empty()).then(|| Layer::of_polygons(&self.polygons, effort)),
                (!self.lines.is_empty()).then(|| Layer::of_lines(&self.lines, effort)),
                (!self.points.is_empty()).then(|| Layer::of_points(&self.points, effort)),
            ];
            layers.into_iter().flatten().collect()
        };
        self.layers.get_or_init(make).as_deref().map_err(|error| *error)
    }

    /// An upper bound on the shape's positions, and on the size of the layers that it has so far.
    pub(super) fn size(&self) -> usize {
        let layers = self.layers.get().into_iter().flatten().flatten();
        self.paths().map(|path| path.positions.len()).sum::<usize>().max(layers.map(Layer::size).sum())
    }

    /// Whether they share a point.
    pub(super) fn meets(&self, other: &Self, effort: &mut Effort) -> Result<bool, GeometryError> {
        if !self.bounds.intersects(&other.bounds) {
            return Ok(false);
        }
        let own_edges = Edges::near(&other.bounds, self.paths(), effort)?;
        // With no edges meeting, each path is wholly inside the other shape or wholly outside.
        Ok(own_edges.meet(&Edges::near(&self.bounds, other.paths(), effort)?, effort)?
            || self.encloses_a_path_of(other, effort)?
            || other.encloses_a_path_of(self, effort)?)
    }

    fn encloses_a_path_of(&self, other: &Self, effort: &mut Effort) -> Result<bool, GeometryError> {
        if self.polygons.is_empty() {
            return Ok(false);
        }
        for path in other.paths() {
            for rings in &self.polygons {
                let mut is_inside = false;
                for ring in rings {
                    is_inside ^= ring.encloses(path.start(), effort)?;
                }
                if is_inside {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.points.iter().chain(&self.lines).chain(self.polygons.iter().flatten())
    }
}

impl Footprint for Shape {
    fn heap_bytes(&self) -> usize {
        let layers = self.layers.get().into_iter().flatten().map(Vec::heap_bytes).sum::<usize>();
        self.points.heap_bytes() + self.lines.heap_bytes() + self.polygons.heap_bytes() + layers
    }
}
