//! The distance from a point to the nearest edge, by branch and bound.
//!
//! An edge is a curve on the sphere, and a long one may come close to a point more than once. So it is halved until
//! each piece is either too far away to matter or as good as straight.

use crate::Point;
use crate::bounds::Bounds;
use crate::edge::Edge;
use crate::figure::Figure;
use crate::sphere::{ROUNDING, Vector, chord_of, least_chord_of_angle, metres_of, most_chord_of, most_cosine};
use crate::tree::Node;
use crate::{EARTH_RADIUS_M, work};

/// In Earth radii: 0.06 mm. A distance found is never too short, and too long by no more than twice this.
const TOLERANCE: f64 = 1e-11;

impl Figure<'_> {
    pub fn edge_distance_m(&self, point: Point) -> f64 {
        let mut search = Search::new(point, f64::INFINITY, 0.0);
        search.node(self, self.root);
        metres_of(search.best)
    }

    pub fn has_edge_within(&self, point: Point, metres: f64) -> bool {
        !self.root.bounds.is_beyond(Bounds::at(point), metres)
            && Search::finds_within(point, metres, |search| search.node(self, self.root))
    }
}

impl Edge {
    pub fn is_within(self, point: Point, metres: f64) -> bool {
        !self.bounds().is_beyond(Bounds::at(point), metres)
            && Search::finds_within(point, metres, |search| search.edge(self))
    }
}

/// Whether a point is no more than `slack_m` outside a circle. Only one close to the rim needs trigonometry.
pub(crate) fn is_within_circle(point: Point, centre: Point, radius_m: f64, slack_m: f64) -> bool {
    let reach_m = radius_m + slack_m;
    if Bounds::at(centre).is_beyond_chord(Bounds::at(point), most_chord_of(reach_m)) {
        return false;
    }
    let along = (point.lat - centre.lat).to_radians();
    let across = (point.beside(centre.lon).lon - centre.lon).to_radians();
    let most_squared = along * along + most_cosine(point.lat) * most_cosine(centre.lat) * across * across;
    let surely_inside = (least_chord_of_angle(reach_m / EARTH_RADIUS_M) - ROUNDING).max(0.0);
    most_squared < surely_inside * surely_inside || point.metres_to(centre) - radius_m <= slack_m
}

struct Search {
    point: Point,
    vector: Vector,
    /// The shortest chord so far, or the longest that is of interest.
    best: f64,
    /// A chord this short ends the search.
    enough: f64,
}

impl Search {
    fn new(point: Point, best: f64, enough: f64) -> Self {
        Self { point, vector: Vector::of(point), best, enough }
    }

    fn finds_within(point: Point, metres: f64, run: impl FnOnce(&mut Search)) -> bool {
        // With no distance to spare, only a point that is exactly on an edge will do.
        let enough = if metres > 0.0 { chord_of(metres) + ROUNDING } else { 0.0 };
        let mut search = Self::new(point, enough + 3.0 * TOLERANCE, enough);
        run(&mut search);
        search.best <= enough
    }

    fn can_skip(&self, bounds: Bounds) -> bool {
        self.best <= self.enough || bounds.is_beyond_chord(Bounds::at(self.point), self.best)
    }

    fn node(&mut self, figure: &Figure, node: Node) {
        if self.can_skip(node.bounds) {
            return;
        }
        let Some(children) = figure.children(node) else {
            return figure.edges(node).for_each(|edge| self.edge(edge));
        };
        let [one, other] = children.map(|child| (child.bounds.chord_to(self.point), child));
        for (chord, child) in if one.0 <= other.0 { [one, other] } else { [other, one] } {
            if chord < self.best {
                self.node(figure, child);
            }
        }
    }

    fn edge(&mut self, edge: Edge) {
        if self.can_skip(edge.bounds()) {
            return;
        }
        if edge.passes_through(self.point) {
            self.best = 0.0;
            return;
        }
        let (start, end) = (Vector::of(edge.start), Vector::of(edge.end));
        self.best = self.best.min((start - self.vector).length()).min((end - self.vector).length());
        self.piece(edge, start, end);
    }

    /// Each halving quarters the sag, so this goes no more than 20 deep.
    fn piece(&mut self, edge: Edge, start: Vector, end: Vector) {
        let (to_point, to_end) = (self.vector - start, end - start);
        let share = (to_point.dot(to_end) / to_end.dot(to_end).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let sag = most_sag(edge);
        let may_be_nearer = (to_point - to_end.times(share)).length() - sag < self.best;
        if !may_be_nearer || self.best <= self.enough {
            return;
        }
        self.best = self.best.min((Vector::of(edge.at(share)) - self.vector).length());
        // The box settles what the sag can't: a parallel seen from the pole, all of which is equally far.
        if sag <= TOLERANCE || edge.bounds().chord_to(self.point) >= self.best - TOLERANCE {
            return;
        }
        work::step();
        let middle = edge.at(0.5);
        let vector = Vector::of(middle);
        let first = (Edge { end: middle, ..edge }, start, vector);
        let second = (Edge { start: middle, ..edge }, vector, end);
        for (half, start, end) in if share < 0.5 { [first, second] } else { [second, first] } {
            self.piece(half, start, end);
        }
    }
}

/// How many times a search may halve an edge before a piece is as good as straight.
pub(crate) fn most_halvings(edge: Edge) -> u64 {
    ((most_sag(edge) / TOLERANCE).log2() / 2.0).ceil() as u64
}

/// How far an edge can stray from the straight line through space between its ends: an eighth of a bound on its
/// second derivative.
fn most_sag(edge: Edge) -> f64 {
    let bounds = edge.bounds();
    let (across, along) = (bounds.width().to_radians(), bounds.height().to_radians());
    let widest = most_cosine(0_f64.max(bounds.south).min(bounds.north));
    (along * along + 2.0 * along * across + widest * across * across) / 8.0
}
