//! Makes sound polygons of a ring as an agency drew it, and cuts holes in them.

use geo::{Intersects, Line};
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use rstar::{AABB, Envelope, RTree, primitives::GeomWithData};
use waypost_geo::{Point, Shape};

use super::plane::{self, Polygon, Position, Ring};
use crate::warnings::Warnings;

/// A step is one comparison of two edges.
const MAX_STEPS: usize = 20_000_000;
const STEPS_PER_CROSSING: usize = 100;
const STEPS_PER_VERTEX: usize = 10;
/// About how many vertices stand for a circle, or for one edge of a corridor.
const VERTICES_PER_CIRCLE: usize = 64;
/// Nearer to the equator, a ring that seems to circle the globe is a wide one with a long edge.
const POLAR_LAT: f64 = 60.0;

/// The work that one message may still cause. A ring's crossings can grow with the square of its length.
pub struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(MAX_STEPS)
    }
}

impl Budget {
    pub fn spend(&mut self, steps: usize) -> Result<(), String> {
        self.0 = self.0.checked_sub(steps).ok_or("is beyond the limit on the work for one message")?;
        Ok(())
    }

    /// For making polygons of the shape.
    pub fn spend_on(&mut self, shape: &Shape) -> Result<(), String> {
        self.spend(shape.vertex_count() * STEPS_PER_VERTEX * shape.radius_m().map_or(1, |_| VERTICES_PER_CIRCLE))
    }
}

/// A ring that needs no repair keeps its exact vertices.
pub fn ring(written: Ring, budget: &mut Budget, warnings: &mut Warnings) -> Result<Vec<Polygon>, String> {
    if !plane::is_in_range(&written) {
        warnings.add("a polygon has longitudes past 180, which were brought into range");
    }
    let ring = continuous(written, warnings);
    let bounds = plane::bounds(&ring);
    if bounds.upper()[0] - bounds.lower()[0] > 720.0 {
        return Err("winds around the globe more than twice".to_owned());
    }
    let is_tangled = crosses([&ring], budget)?;
    let is_sound = !is_tangled && plane::is_in_range(&ring) && !is_flat(&ring);
    let polygons = if is_sound { vec![vec![ring]] } else { plane::onto_globe(ring) };
    if polygons.is_empty() {
        return Err("encloses nothing".to_owned());
    }
    if is_tangled {
        warnings.add("a polygon crosses or touches itself, and was redrawn around all that it encloses");
    }
    Ok(polygons)
}

/// The ring with no jump at the antimeridian.
fn continuous(written: Ring, warnings: &mut Warnings) -> Ring {
    let mut ring = plane::unwrapped(&written);
    if ring == written {
        return written;
    }
    ring.dedup();
    let is_closed = ring.first() == ring.last();
    let lat = written[0][1];
    let is_polar = written.iter().all(|vertex| (POLAR_LAT..90.0).contains(&(vertex[1] * lat.signum())));
    if is_closed && !is_flat(&ring) {
        warnings.add("a polygon crosses the antimeridian, and was split there");
    } else if !is_closed && is_polar {
        warnings.add("a polygon goes around a pole, and was closed over it");
        plane::close_at_pole(&mut ring, lat);
    } else {
        return written;
    }
    ring
}

/// Whether all its vertices are on one line.
fn is_flat(ring: &Ring) -> bool {
    let from_first = |[lon, lat]: Position| [lon - ring[0][0], lat - ring[0][1]];
    ring.windows(2).all(|edge| {
        let ([x1, y1], [x2, y2]) = (from_first(edge[0]), from_first(edge[1]));
        (x1 * y2 - x2 * y1).abs() < 1e-14
    })
}

/// Whether any edges meet that are not neighbours. It pays for every meeting, so that an overlay is bounded too.
fn crosses<'a>(rings: impl IntoIterator<Item = &'a Ring>, budget: &mut Budget) -> Result<bool, String> {
    let mut edges = Vec::new();
    for ring in rings {
        let (first, count) = (edges.len(), ring.len() - 1);
        edges.extend(ring.windows(2).enumerate().map(|(at, ends)| {
            let (own, next) = (first + at, first + (at + 1) % count);
            GeomWithData::new(rstar::primitives::Line::new(ends[0], ends[1]), (own, next))
        }));
    }
    budget.spend(edges.len() * STEPS_PER_VERTEX)?;
    let (tree, mut is_crossed) = (RTree::bulk_load(edges), false);
    for (one, other) in tree.intersection_candidates_with_other_tree(&tree) {
        budget.spend(1)?;
        let is_apart = one.data.0 < other.data.0 && one.data.1 != other.data.0 && other.data.1 != one.data.0;
        let [one, other] = [one, other].map(|edge| Line::new(edge.geom().from, edge.geom().to));
        if is_apart && one.intersects(&other) {
            budget.spend(STEPS_PER_CROSSING)?;
            is_crossed = true;
        }
    }
    Ok(is_crossed)
}

pub struct Hole {
    /// They run the same way as those of other holes, so that holes which overlap add up.
    rings: Vec<Ring>,
    bounds: AABB<Position>,
    shape: Shape,
}

impl Hole {
    pub fn new(polygon: Polygon) -> Option<Self> {
        let shape = plane::to_shape(std::slice::from_ref(&polygon)).ok()?;
        Some(Self { rings: oriented(&polygon), bounds: plane::bounds(&polygon[0]), shape })
    }

    /// A polygon that lies wholly in a hole is an island, which the sender means to warn.
    fn surrounds(&self, ring: &Ring) -> bool {
        ring.iter().all(|&[lon, lat]| self.shape.holds(Point { lon, lat }))
    }
}

fn oriented(polygon: &Polygon) -> Vec<Ring> {
    plane::overlay(polygon, &[], OverlayRule::Subject, FillRule::EvenOdd).concat()
}

pub fn subtract(polygon: &Polygon, holes: &[Hole], budget: &mut Budget) -> Result<Vec<Polygon>, String> {
    budget.spend(holes.len())?;
    let (bounds, mut cuts) = (plane::bounds(&polygon[0]), Vec::new());
    for hole in holes.iter().filter(|hole| hole.bounds.intersects(&bounds)) {
        let could_surround = hole.bounds.contains_envelope(&bounds) && hole.bounds != bounds;
        budget.spend(if could_surround { polygon[0].len() } else { 0 })?;
        if !(could_surround && hole.surrounds(&polygon[0])) {
            budget.spend(hole.shape.vertex_count())?;
            cuts.extend_from_slice(&hole.rings);
        }
    }
    if cuts.is_empty() {
        return Ok(vec![polygon.clone()]);
    }
    crosses(polygon.iter().chain(&cuts), budget)?;
    Ok(plane::overlay(&oriented(polygon), &cuts, OverlayRule::Difference, FillRule::NonZero))
}
