//! An index of edges, to find where paths meet.

use geo::{Intersects, Line};
use rstar::{Envelope, ParentNode, RTree, RTreeNode, RTreeObject};

use super::effort::{EDGE_UNITS, Effort, MEETING_UNITS, PAIR_UNITS};
use super::path::Bounds;
use super::{GeometryError, Path};
use crate::footprint::{Footprint, allocation};

#[derive(Debug)]
struct Edge {
    line: Line,
    id: usize,
    /// The id of the edge that carries on from this one.
    next: Option<usize>,
}

impl RTreeObject for Edge {
    type Envelope = Bounds;

    fn envelope(&self) -> Bounds {
        Bounds::from_corners(self.line.start.into(), self.line.end.into())
    }
}

#[derive(Debug)]
pub(super) struct Edges(RTree<Edge>);

impl Edges {
    pub fn all<'p>(paths: impl Iterator<Item = &'p Path>, effort: &mut Effort) -> Result<Self, GeometryError> {
        Self::near(&Bounds::from_corners([f64::MIN; 2], [f64::MAX; 2]), paths, effort)
    }

    /// Indexes the edges whose boxes reach `window`.
    pub fn near<'p>(
        window: &Bounds,
        paths: impl Iterator<Item = &'p Path>,
        effort: &mut Effort,
    ) -> Result<Self, GeometryError> {
        let mut edges = Vec::new();
        let mut id = 0;
        for path in paths {
            let is_near = path.bounds.intersects(window);
            effort.charge(if is_near { path.positions.len() } else { 1 }, 1)?;
            if !is_near {
                continue;
            }
            let first = id;
            for (index, line) in path.edges().enumerate() {
                let is_last = index + 2 >= path.positions.len();
                let next = if is_last { (line.end == path.start()).then_some(first) } else { Some(id + 1) };
                let edge = Edge { line, id, next };
                id += 1;
                if edge.envelope().intersects(window) {
                    effort.spend(1, EDGE_UNITS)?;
                    edges.push(edge);
                }
            }
        }
        Ok(Self(RTree::bulk_load(edges)))
    }

    pub fn len(&self) -> usize {
        self.0.size()
    }

    pub fn meet(&self, others: &Self, effort: &mut Effort) -> Result<bool, GeometryError> {
        for (own, other) in self.0.intersection_candidates_with_other_tree(&others.0) {
            effort.spend(1, PAIR_UNITS)?;
            if own.line.intersects(&other.line) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn count_meetings(&self, others: &Self, effort: &mut Effort) -> Result<usize, GeometryError> {
        self.count(others, |_, _| true, effort)
    }

    /// Counts the pairs of edges that meet, other than neighbours on a path.
    pub fn count_own_meetings(&self, effort: &mut Effort) -> Result<usize, GeometryError> {
        self.count(self, |a, b| a.id < b.id && a.next != Some(b.id) && b.next != Some(a.id), effort)
    }

    fn count(
        &self,
        others: &Self,
        counts: fn(&Edge, &Edge) -> bool,
        effort: &mut Effort,
    ) -> Result<usize, GeometryError> {
        let mut meetings = 0;
        for (own, other) in self.0.intersection_candidates_with_other_tree(&others.0) {
            effort.spend(1, PAIR_UNITS)?;
            if counts(own, other) && own.line.intersects(&other.line) {
                effort.spend(1, MEETING_UNITS)?;
                meetings += 1;
            }
        }
        Ok(meetings)
    }
}

impl Footprint for Edges {
    fn heap_bytes(&self) -> usize {
        node_bytes(self.0.root())
    }
}

fn node_bytes(node: &ParentNode<Edge>) -> usize {
    // The spare capacity of a node is hidden. It is within a doubling, or within the room for a split.
    let own = allocation((2 * node.children().len()).max(8) * size_of::<RTreeNode<Edge>>());
    let below = |child: &RTreeNode<Edge>| if let RTreeNode::Parent(parent) = child { node_bytes(parent) } else { 0 };
    own + node.children().iter().map(below).sum::<usize>()
}
