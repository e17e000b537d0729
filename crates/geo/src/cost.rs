//! What testing a point against a shape can cost. A test opens only the boxes of the shape's tree that the point is
//! in, so the worst point is the one under the most work.

use std::sync::atomic::Ordering::Relaxed;

use crate::bounds::Bounds;
use crate::distance::most_halvings;
use crate::figure::Figure;
use crate::shape::Kind;
use crate::tree::Node;
use crate::{Shape, overlap};

const TEST_STEPS: u64 = 30;
/// The cost of each box that stands for the shape in an index.
const FILED_STEPS: u64 = 20;
/// The cost of choosing between the children of a node.
const NODE_STEPS: u64 = 100;
/// The cost of skipping an edge of an open leaf by its box.
const SKIP_STEPS: u64 = 5;
/// The cost of measuring the distance to an edge.
const EDGE_STEPS: u64 = 80;
const HALVING_STEPS: u64 = 40;

impl Shape {
    /// The most steps that finding it in an index and testing one point against it take, wherever the point is. A step
    /// is about a nanosecond. The first call takes O(n log n), and the result is kept.
    ///
    /// It covers [`is_within`](Self::is_within) too, unless many edges are just beyond the slack, as they are from the
    /// centre of a round hole. Each of those is then measured.
    pub fn cost(&self) -> u64 {
        if self.known_cost().load(Relaxed) == 0 {
            self.known_cost().store(self.work_out_cost().try_into().unwrap_or(u32::MAX), Relaxed);
        }
        self.known_cost().load(Relaxed).into()
    }

    fn work_out_cost(&self) -> u64 {
        let figure = self.figure();
        let mut boxes = Vec::new();
        if self.kind() != Kind::Point {
            figure.weigh(figure.root, &mut boxes);
        }
        TEST_STEPS + figure.cover().count() as u64 * FILED_STEPS + overlap::heaviest(&boxes)
    }
}

impl Figure<'_> {
    /// Adds each box under the node, with the steps that a point in it costs.
    fn weigh(&self, node: Node, boxes: &mut Vec<(Bounds, u64)>) {
        let mut add =
            |bounds: Bounds, steps| boxes.extend(bounds.grown(self.reach_m()).pieces().map(|piece| (piece, steps)));
        let Some(children) = self.children(node) else {
            add(node.bounds, self.edges(node).count() as u64 * SKIP_STEPS);
            return self
                .edges(node)
                .for_each(|edge| add(edge.bounds(), EDGE_STEPS + most_halvings(edge) * HALVING_STEPS));
        };
        add(node.bounds, NODE_STEPS);
        children.into_iter().for_each(|child| self.weigh(child, boxes));
    }
}
