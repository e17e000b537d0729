//! A polygon, multipolygon, circle or corridor.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use crate::Point;
use crate::bounds::Bounds;
use crate::distance::is_within_circle;
use crate::figure::Figure;
use crate::sphere::{ROUNDING, metres_of};
use crate::tree::{self, Node, Role};

/// The GeoJSON type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Point,
    LineString,
    Polygon,
    MultiPolygon,
}

/// A polygon, a multipolygon, a circle or a corridor. It is immutable, and cheap to clone. Two shapes are equal when
/// their geometries and radii are.
#[derive(Clone)]
pub struct Shape(Arc<Inner>);

struct Inner {
    kind: Kind,
    /// The result of `cost`, or 0 until it is first asked for.
    cost: AtomicU32,
    /// 0 for polygons.
    radius_m: f64,
    /// The box around the vertices, without the radius.
    bounds: Bounds,
    /// Every path, one after another. A ring ends with its first point.
    points: Box<[Point]>,
    /// The tree over the edges. `None` for a shape of one short path, as most are.
    layout: Option<Box<Layout>>,
}

struct Layout {
    /// Where each ring of each polygon is in `points`. A line counts as a polygon of one ring.
    polygons: Box<[Vec<Range<u32>>]>,
    root: Node,
    nodes: Box<[Node]>,
}

impl Shape {
    /// There must be a polygon, each must have a path, and each path a point.
    pub(crate) fn assemble(kind: Kind, radius_m: f64, polygons: &[Vec<Vec<Point>>]) -> Shape {
        let mut points = Vec::with_capacity(polygons.iter().flatten().map(Vec::len).sum());
        let mut append = |path: &Vec<Point>| {
            let start = points.len() as u32;
            points.extend(path);
            start..points.len() as u32
        };
        let polygons: Box<[Vec<_>]> = polygons.iter().map(|rings| rings.iter().map(&mut append).collect()).collect();
        let (root, nodes) = tree::build(&points, &polygons);
        let layout = root.children.map(|_| Box::new(Layout { polygons, root, nodes }));
        Shape(Arc::new(Inner { kind, cost: 0.into(), radius_m, bounds: root.bounds, points: points.into(), layout }))
    }

    /// A radius that is negative or not a number counts as 0.
    pub fn circle(centre: Point, radius_m: f64) -> Shape {
        let radius_m = if radius_m > 0.0 { radius_m.min(f64::MAX) } else { 0.0 };
        let bounds = Bounds::at(centre);
        Shape(Arc::new(Inner {
            kind: Kind::Point,
            cost: 0.into(),
            radius_m,
            bounds,
            points: Box::new([centre]),
            layout: None,
        }))
    }

    /// None for a polygon or a multipolygon.
    pub fn radius_m(&self) -> Option<f64> {
        matches!(self.0.kind, Kind::Point | Kind::LineString).then_some(self.0.radius_m)
    }

    /// The positions in its GeoJSON, so a ring's first counts twice.
    pub fn vertex_count(&self) -> usize {
        self.0.points.len()
    }

    /// A circle's centre, or the middle of the box around any other shape.
    pub fn centre(&self) -> Point {
        self.figure().root.bounds.centre().beside(0.0)
    }

    /// Whether the shape holds the point. The boundary counts as inside.
    pub fn holds(&self, point: Point) -> bool {
        self.is_within(point, 0.0)
    }

    /// Whether the point is inside, or outside by no more than `slack_m`. A negative slack counts as 0.
    pub fn is_within(&self, point: Point, slack_m: f64) -> bool {
        let slack_m = slack_m.max(0.0);
        match self.0.kind {
            Kind::Point => is_within_circle(point, self.0.points[0], self.0.radius_m, slack_m),
            Kind::LineString => self.figure().has_edge_within(point, self.0.radius_m + slack_m),
            Kind::Polygon | Kind::MultiPolygon => {
                let figure = self.figure();
                figure.encloses(point) || (slack_m > 0.0 && figure.has_edge_within(point, slack_m))
            }
        }
    }

    /// How far outside the point is: 0 inside.
    pub fn distance_m(&self, point: Point) -> f64 {
        let to_edge_m = match self.0.kind {
            Kind::Point => point.metres_to(self.0.points[0]),
            _ if self.holds(point) => 0.0,
            _ => self.figure().edge_distance_m(point),
        };
        (to_edge_m - self.0.radius_m).max(0.0)
    }

    /// A lower bound on `distance_m`, from the bounding box alone.
    pub fn least_distance_m(&self, point: Point) -> f64 {
        (metres_of(self.0.bounds.chord_to(point) - 2.0 * ROUNDING) - self.0.radius_m).max(0.0)
    }

    /// Boxes within ±180 that cover it, each as west, south, east and north. Shapes that touch have boxes that overlap.
    pub fn boxes(&self) -> impl Iterator<Item = [f64; 4]> {
        const PADDING_M: f64 = 0.1;
        let pieces = self.0.bounds.grown(self.0.radius_m + PADDING_M).pieces();
        pieces.map(|piece| [piece.west, piece.south, piece.east, piece.north])
    }

    /// Whether the shapes have a point in common.
    pub fn touches(&self, other: &Shape) -> bool {
        match (self.0.kind, other.0.kind) {
            (Kind::Point, _) => other.is_within(self.0.points[0], self.0.radius_m),
            (_, Kind::Point) => self.is_within(other.0.points[0], other.0.radius_m),
            _ => self.figure().touches(&other.figure()),
        }
    }

    /// Whether the shape meets the line between two points. The line is straight in longitude and latitude, and takes
    /// the short way, over the antimeridian if need be.
    pub fn meets_line(&self, from: Point, to: Point) -> bool {
        // `to` has a test of its own, since carrying it over the antimeridian rounds it.
        self.figure().touches(&Figure::line(&[from, to.beside(from.lon)])) || self.holds(to)
    }

    /// Reads one vertex in each line of the cache, as far as a small shape goes.
    pub(crate) fn prefetch_vertices(&self) {
        self.0.points.iter().step_by(4).take(4).for_each(|point| _ = std::hint::black_box(point.lon));
    }

    pub(crate) fn known_cost(&self) -> &AtomicU32 {
        &self.0.cost
    }

    pub(crate) fn kind(&self) -> Kind {
        self.0.kind
    }

    /// The rings of each polygon. A point or a line is one polygon of one path.
    pub(crate) fn polygons(&self) -> Vec<Vec<&[Point]>> {
        let path = |range: &Range<u32>| &self.0.points[range.start as usize..range.end as usize];
        match &self.0.layout {
            Some(layout) => layout.polygons.iter().map(|rings| rings.iter().map(path).collect()).collect(),
            None => vec![vec![&self.0.points]],
        }
    }

    pub(crate) fn figure(&self) -> Figure<'_> {
        let Inner { bounds, points, layout, .. } = &*self.0;
        let whole =
            Node { bounds: *bounds, role: Role::Run { first: 0, last: points.len() as u32 - 1 }, children: None };
        let (root, nodes) = layout.as_ref().map_or((whole, &[][..]), |layout| (layout.root, &layout.nodes));
        Figure { points, nodes, root, radius_m: self.radius_m() }
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        let (one, another) = (&*self.0, &*other.0);
        Arc::ptr_eq(&self.0, &other.0)
            || (one.kind == another.kind
                && one.radius_m == another.radius_m
                && one.points == another.points
                && one.layout.as_ref().map(|layout| &layout.polygons)
                    == another.layout.as_ref().map(|layout| &layout.polygons))
    }
}

/// A summary, since a shape may be megabytes long.
impl fmt::Debug for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Shape")
            .field("kind", &self.0.kind)
            .field("radius_m", &self.radius_m())
            .field("vertices", &self.vertex_count())
            .field("bounds", &self.0.bounds)
            .finish()
    }
}
