//! Whether a figure meets another, or a box.

use crate::bounds::Bounds;
use crate::edge::Edge;
use crate::figure::Figure;
use crate::tree::{Node, Role};

impl Figure<'_> {
    /// A path that meets no edge of the other figure is wholly inside it or wholly outside, so one vertex tells.
    pub fn touches(&self, other: &Figure) -> bool {
        self.has_path_in(self.root, other)
            || other.has_path_in(other.root, self)
            || self.edges_meet(self.root, other, other.root)
    }

    fn has_path_in(&self, node: Node, other: &Figure) -> bool {
        if other.radius_m.is_some() || node.bounds.is_beyond(other.root.bounds, 0.0) {
            return false;
        }
        match node.role {
            Role::Run { first, .. } => other.encloses(self.points[first as usize]),
            _ => self.children(node).into_iter().flatten().any(|child| self.has_path_in(child, other)),
        }
    }

    /// Goes down both trees at once, halving the larger box each time.
    fn edges_meet(&self, mine: Node, other: &Figure, theirs: Node) -> bool {
        let reach_m = self.reach_m() + other.reach_m();
        if mine.bounds.is_beyond(theirs.bounds, reach_m) {
            return false;
        }
        let size = |node: Node| node.bounds.width() + node.bounds.height();
        let halve_mine = match (self.single_edge(mine), other.single_edge(theirs)) {
            (Some(one), Some(another)) => return come_within(one, another, reach_m),
            (Some(edge), None) if !edge.enters(theirs.bounds.grown(reach_m)) => return false,
            (None, Some(edge)) if !edge.enters(mine.bounds.grown(reach_m)) => return false,
            (Some(_), None) => false,
            (None, Some(_)) => true,
            (None, None) => size(mine) > size(theirs),
        };
        if halve_mine {
            self.halves(mine).into_iter().flatten().any(|half| self.edges_meet(half, other, theirs))
        } else {
            other.halves(theirs).into_iter().flatten().any(|half| self.edges_meet(mine, other, half))
        }
    }

    /// False only if every edge is more than `metres` from the box.
    pub fn may_have_edge_near(&self, bounds: Bounds, metres: f64) -> bool {
        self.may_pass_near(self.root, bounds, bounds.grown(metres), metres)
    }

    fn may_pass_near(&self, node: Node, bounds: Bounds, grown: Bounds, metres: f64) -> bool {
        !node.bounds.is_beyond(bounds, metres)
            && match self.children(node) {
                Some(children) => children.into_iter().any(|child| self.may_pass_near(child, bounds, grown, metres)),
                None => self.edges(node).any(|edge| edge.enters(grown)),
            }
    }
}

/// Edges that don't cross are taken to be closest at an end of one of them, as on a plane.
fn come_within(one: Edge, other: Edge, metres: f64) -> bool {
    let has_end_near = |edge: Edge, to: Edge| to.is_within(edge.start, metres) || to.is_within(edge.end, metres);
    one.meets(other) || (metres > 0.0 && (has_end_near(one, other) || has_end_near(other, one)))
}
