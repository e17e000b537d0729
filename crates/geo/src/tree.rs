//! A binary tree of boxes over a shape's polygons, rings and edges.
//!
//! Within a ring it halves runs of consecutive edges, which an R-tree would scatter. A ray crosses a run that lies
//! wholly to one side of its origin an odd number of times just when the run's ends are on opposite sides of the ray.
//! So a test opens only the boxes that hold the point, however many edges the ray crosses.

use std::ops::Range;

use crate::Point;
use crate::bounds::Bounds;

/// A run of up to this many edges is a leaf, whose edges are tested one by one.
const LEAF_EDGES: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// Some polygons, or some holes of one polygon.
    Group,
    /// A polygon whose first child is its outer ring, and whose second is its holes.
    Holed,
    /// The edges between two vertices of one path. It is the whole path unless its parent is a run too.
    Run { first: u32, last: u32 },
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub bounds: Bounds,
    pub role: Role,
    /// Where its two children are in the tree's nodes, side by side.
    pub children: Option<u32>,
}

impl Node {
    pub fn leaf(points: &[Point], first: u32, last: u32) -> Self {
        let bounds = Bounds::around(&points[first as usize..=last as usize]);
        Self { bounds, role: Role::Run { first, last }, children: None }
    }
}

/// Builds the tree over polygons given as the ranges of their rings. Returns the root, and all the other nodes.
pub(crate) fn build(points: &[Point], polygons: &[Vec<Range<u32>>]) -> (Node, Box<[Node]>) {
    let mut builder = Builder { points, nodes: Vec::new() };
    let mut parts: Vec<Node> = polygons.iter().map(|rings| builder.polygon(rings)).collect();
    (builder.group(&mut parts), builder.nodes.into())
}

struct Builder<'a> {
    points: &'a [Point],
    nodes: Vec<Node>,
}

impl Builder<'_> {
    fn parent(&mut self, role: Role, children: [Node; 2]) -> Node {
        let index = self.nodes.len() as u32;
        self.nodes.extend(children);
        Node { bounds: children[0].bounds.union(children[1].bounds), role, children: Some(index) }
    }

    fn polygon(&mut self, rings: &[Range<u32>]) -> Node {
        let mut rings: Vec<Node> = rings.iter().map(|ring| self.run(ring.start, ring.end - 1)).collect();
        if rings.len() == 1 {
            return rings[0];
        }
        let holes = self.group(&mut rings[1..]);
        self.parent(Role::Holed, [rings[0], holes])
    }

    fn run(&mut self, first: u32, last: u32) -> Node {
        if last - first <= LEAF_EDGES {
            return Node::leaf(self.points, first, last);
        }
        let middle = first.midpoint(last);
        let halves = [self.run(first, middle), self.run(middle, last)];
        self.parent(Role::Run { first, last }, halves)
    }

    /// Splits by count, so that the depth is logarithmic even when all the members coincide.
    fn group(&mut self, members: &mut [Node]) -> Node {
        if members.len() == 1 {
            return members[0];
        }
        let centre = |node: &Node| Bounds::at(node.bounds.centre());
        let spread = members.iter().map(centre).fold(centre(&members[0]), Bounds::union);
        let place = |node: &Node| if spread.width() > spread.height() { centre(node).west } else { centre(node).south };
        let middle = members.len() / 2;
        members.select_nth_unstable_by(middle, |one, other| place(one).total_cmp(&place(other)));
        let (low, high) = members.split_at_mut(middle);
        let halves = [self.group(low), self.group(high)];
        self.parent(Role::Group, halves)
    }
}
