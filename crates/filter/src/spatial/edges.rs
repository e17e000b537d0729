//! An index of edges, to find where paths meet.

use geo::{Intersects, Line};
use rstar::{Envelope, RTree, RTreeObject};

use super::budget::{Budget, EDGE_STEPS, MEETING_STEPS, PAIR_STEPS};
use super::path::Bounds;
use super::{Flaw, Path};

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
    pub fn all<'p>(paths: impl Iterator<Item = &'p Path>, budget: &mut Budget) -> Result<Self, Flaw> {
        Self::near(&Bounds::from_corners([f64::MIN; 2], [f64::MAX; 2]), paths, budget)
    }

    /// Those whose boxes reach `window`.
    pub fn near<'p>(window: &Bounds, paths: impl Iterator<Item = &'p Path>, budget: &mut Budget) -> Result<Self, Flaw> {
        let mut edges = Vec::new();
        let mut id = 0;
        for path in paths.filter(|path| path.bounds.intersects(window)) {
            let first = id;
            for (index, line) in path.edges().enumerate() {
                let is_last = index + 2 >= path.positions.len();
                let next = if is_last { (line.end == path.start()).then_some(first) } else { Some(id + 1) };
                let edge = Edge { line, id, next };
                id += 1;
                if edge.envelope().intersects(window) {
                    budget.spend(1, EDGE_STEPS)?;
                    edges.push(edge);
                }
            }
        }
        Ok(Self(RTree::bulk_load(edges)))
    }

    pub fn len(&self) -> usize {
        self.0.size()
    }

    pub fn meet(&self, others: &Self, budget: &mut Budget) -> Result<bool, Flaw> {
        for (own, other) in self.0.intersection_candidates_with_other_tree(&others.0) {
            budget.spend(1, PAIR_STEPS)?;
            if own.line.intersects(&other.line) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn count_meetings(&self, others: &Self, budget: &mut Budget) -> Result<usize, Flaw> {
        self.count(others, |_, _| true, budget)
    }

    /// Neighbours on a path do not count.
    pub fn count_own_meetings(&self, budget: &mut Budget) -> Result<usize, Flaw> {
        self.count(self, |a, b| a.id < b.id && a.next != Some(b.id) && b.next != Some(a.id), budget)
    }

    fn count(&self, others: &Self, counts: fn(&Edge, &Edge) -> bool, budget: &mut Budget) -> Result<usize, Flaw> {
        let mut meetings = 0;
        for (own, other) in self.0.intersection_candidates_with_other_tree(&others.0) {
            budget.spend(1, PAIR_STEPS)?;
            if counts(own, other) && own.line.intersects(&other.line) {
                budget.spend(1, MEETING_STEPS)?;
                meetings += 1;
            }
        }
        Ok(meetings)
    }
}
