//! What the searches work on: a borrowed shape, or a line between two fixes.

use crate::bounds::Bounds;
use crate::edge::Edge;
use crate::tree::{Node, Role};
use crate::{Point, work};

/// The most boxes that stand for one shape in an index.
const MAX_COVER: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Figure<'a> {
    pub points: &'a [Point],
    pub nodes: &'a [Node],
    pub root: Node,
    /// The radius of a circle or a corridor. `None` if the paths are rings.
    pub radius_m: Option<f64>,
}

impl<'a> Figure<'a> {
    pub fn line(ends: &'a [Point; 2]) -> Self {
        Self { points: ends, nodes: &[], root: Node::leaf(ends, 0, 1), radius_m: Some(0.0) }
    }

    /// How far the figure extends beyond its edges.
    pub fn reach_m(&self) -> f64 {
        self.radius_m.unwrap_or(0.0)
    }

    pub fn children(&self, node: Node) -> Option<[Node; 2]> {
        let index = node.children? as usize;
        work::step();
        Some([self.nodes[index], self.nodes[index + 1]])
    }

    /// Like `children`, but goes on to halve a leaf until single edges are left.
    pub fn halves(&self, node: Node) -> Option<[Node; 2]> {
        match (node.role, node.children) {
            (Role::Run { first, last }, None) if last - first > 1 => {
                work::step();
                let middle = first.midpoint(last);
                Some([Node::leaf(self.points, first, middle), Node::leaf(self.points, middle, last)])
            }
            _ => self.children(node),
        }
    }

    /// The edges of a run. A lone point is an edge of no length.
    pub fn edges(&self, node: Node) -> impl Iterator<Item = Edge> {
        let points = match node.role {
            Role::Run { first, last } => &self.points[first as usize..=last as usize],
            Role::Group | Role::Holed => &[],
        };
        points.windows(points.len().clamp(1, 2)).map(|ends| {
            work::step();
            Edge { start: ends[0], end: ends[ends.len() - 1] }
        })
    }

    /// The edge that a node is, if it is just one.
    pub fn single_edge(&self, node: Node) -> Option<Edge> {
        match node.role {
            Role::Run { first, last } if last - first <= 1 => self.edges(node).next(),
            _ => None,
        }
    }

    /// A few boxes within ±180 that cover the figure, so that the sea between its parts is in none.
    pub fn cover(&self) -> impl Iterator<Item = Bounds> {
        let area = |node: &Node| node.bounds.width() * node.bounds.height();
        // A ring's inside is not covered by the boxes of its halves, but a corridor's is.
        let divisible = |node: &Node| node.role == Role::Group || (self.radius_m.is_some() && node.children.is_some());
        let mut parts = vec![self.root];
        while parts.len() < MAX_COVER {
            let candidates = parts.iter().enumerate().filter(|(_, node)| divisible(node));
            let Some((largest, _)) = candidates.max_by(|one, other| area(one.1).total_cmp(&area(other.1))) else {
                break;
            };
            let node = parts.swap_remove(largest);
            parts.extend(self.children(node).into_iter().flatten());
        }
        parts.into_iter().flat_map(|node| node.bounds.grown(self.reach_m()).pieces())
    }
}
