//! Whether a point is in a polygon, by counting where a ray eastwards crosses each ring.

use geo::Orientation;

use crate::Point;
use crate::edge::Edge;
use crate::figure::Figure;
use crate::tree::{Node, Role};

impl Figure<'_> {
    /// Whether the point is in or on one of the polygons. A circle or a corridor has none.
    pub fn encloses(&self, point: Point) -> bool {
        self.radius_m.is_none() && point.names().any(|point| self.in_polygons(self.root, point))
    }

    fn in_polygons(&self, node: Node, point: Point) -> bool {
        node.bounds.contains(point)
            && match (node.role, self.children(node)) {
                (Role::Group, Some(parts)) => parts.into_iter().any(|part| self.in_polygons(part, point)),
                (Role::Holed, Some([outer, holes])) => self.in_polygons(outer, point) && !self.in_holes(holes, point),
                _ => self.crosses_oddly(node, point) != Some(false),
            }
    }

    /// The rim of a hole belongs to the polygon.
    fn in_holes(&self, node: Node, point: Point) -> bool {
        node.bounds.contains(point)
            && match (node.role, self.children(node)) {
                (Role::Group, Some(holes)) => holes.into_iter().any(|hole| self.in_holes(hole, point)),
                _ => self.crosses_oddly(node, point) == Some(true),
            }
    }

    /// Whether the ray crosses a run an odd number of times. None if the point is on the run.
    fn crosses_oddly(&self, node: Node, point: Point) -> Option<bool> {
        if let Role::Run { first, last } = node.role
            && !node.bounds.contains(point)
        {
            let ends = Edge { start: self.points[first as usize], end: self.points[last as usize] };
            return Some(point.lon < node.bounds.west && spans(ends, point));
        }
        match self.children(node) {
            Some([one, other]) => Some(self.crosses_oddly(one, point)? ^ self.crosses_oddly(other, point)?),
            None => self.edges(node).try_fold(false, |odd, edge| Some(odd ^ crosses(edge, point)?)),
        }
    }
}

/// A vertex level with the ray counts as below it, so that it is not crossed twice.
fn spans(edge: Edge, point: Point) -> bool {
    (edge.start.lat > point.lat) != (edge.end.lat > point.lat)
}

/// None if the point is on the edge.
fn crosses(edge: Edge, point: Point) -> Option<bool> {
    let bounds = edge.bounds();
    if !bounds.contains(point) {
        return Some(point.lon < bounds.west && spans(edge, point));
    }
    match edge.side_of(point) {
        Orientation::Collinear => None,
        side => Some(spans(edge, point) && (side == Orientation::CounterClockwise) == (edge.end.lat > edge.start.lat)),
    }
}
