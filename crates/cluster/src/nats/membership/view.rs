//! The nodes' reports at one moment, and the decisions that follow from them. Nodes with the same reports make the same
//! decisions.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc, time::Duration};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{CopyReport, NodeId, NodeReport, NodeState, OwnerStats};
use crate::nats::{FORMAT, SpaceNumber};

#[derive(Default)]
pub struct ClusterView {
    pub(crate) me: NodeId,
    /// The live nodes in order of id, each with the age of its report.
    live: Vec<(Arc<NodeReport>, Duration)>,
    dead: Vec<(Arc<NodeReport>, Duration)>,
    /// Each space's copies, as an index into `live` and an index into that node's spaces.
    copies: BTreeMap<SpaceNumber, Vec<(usize, usize)>>,
    /// Whether every live node has had time to answer this node's first report.
    pub has_heard_others: bool,
    /// Whether this node has listened for a whole timeout, so that any node which it has not heard is dead.
    pub is_complete: bool,
}

impl ClusterView {
    pub(crate) fn new(
        me: NodeId,
        live: Vec<(Arc<NodeReport>, Duration)>,
        dead: Vec<(Arc<NodeReport>, Duration)>,
        listened_for: Duration,
        timeout: Duration,
    ) -> Self {
        let mut copies = BTreeMap::<_, Vec<_>>::new();
        for (node, (report, _)) in live.iter().enumerate() {
            for (place, copy) in report.spaces.iter().enumerate() {
                copies.entry(copy.number).or_default().push((node, place));
            }
        }
        Self {
            me,
            live,
            dead,
            copies,
            has_heard_others: listened_for >= timeout / 12,
            is_complete: listened_for >= timeout,
        }
    }

    pub fn nodes(&self) -> impl Iterator<Item = &NodeReport> {
        self.live.iter().map(|(report, _)| &**report)
    }

    /// The live nodes, each with the age of its report.
    pub fn nodes_with_ages(&self) -> impl Iterator<Item = (&NodeReport, Duration)> {
        self.live.iter().map(|(report, age)| (&**report, *age))
    }

    /// The nodes that recently fell silent without announcing it, and have not come back.
    pub fn lost(&self) -> impl Iterator<Item = &NodeReport> {
        let is_latest = |report: &NodeReport, age: Duration| {
            !self.live.iter().chain(&self.dead).any(|(other, its)| other.name == report.name && *its < age)
        };
        let lost =
            self.dead.iter().filter(move |(report, age)| report.state != NodeState::Gone && is_latest(report, *age));
        lost.map(|(report, _)| &**report)
    }

    pub fn is_live(&self, node: NodeId) -> bool {
        self.nodes().any(|report| report.node == node)
    }

    /// Whether a node is known to be dead. An earlier run of this same node counts as dead without the full timeout,
    /// since it would have answered by now.
    pub fn is_dead(&self, node: NodeId) -> bool {
        let has_left = || self.dead.iter().any(|(report, _)| report.node == node && report.state == NodeState::Gone);
        let is_known = self.is_complete || (self.has_heard_others && node.has_same_name_as(self.me));
        node == NodeId::default() || has_left() || (is_known && !self.is_live(node))
    }

    /// Whether every live node is known to read the format that this release writes.
    pub fn all_read_new_format(&self) -> bool {
        self.is_complete && self.nodes().all(|report| report.format >= Some(FORMAT))
    }

    /// Whether this node is the one that balances and cleans up. If two nodes both think so, work is only done twice.
    pub fn is_coordinator(&self) -> bool {
        let mut staying = self.nodes().filter(|report| report.state != NodeState::Stopping);
        self.is_complete && staying.next().is_some_and(|first| first.node == self.me)
    }

    pub fn copies(&self, space: SpaceNumber) -> impl Iterator<Item = (&NodeReport, &CopyReport)> {
        let places = self.copies.get(&space).into_iter().flatten();
        places.map(|(node, place)| (&*self.live[*node].0, &self.live[*node].0.spaces[*place]))
    }

    pub fn latest_epoch(&self, space: SpaceNumber) -> u64 {
        self.copies(space).map(|(_, copy)| copy.epoch).max().unwrap_or(0)
    }

    /// The owner in the latest epoch. A deposed node may still report that it owns the space, but in an earlier epoch.
    pub fn owner(&self, space: SpaceNumber) -> Option<(&NodeReport, &CopyReport, OwnerStats)> {
        let epoch = self.latest_epoch(space);
        let mut latest = self.copies(space).filter(|(_, copy)| copy.epoch == epoch);
        latest.find_map(|(report, copy)| Some((report, copy, copy.owner_stats?)))
    }

    pub fn broken(&self, space: SpaceNumber) -> Option<&str> {
        self.copies(space).find_map(|(_, copy)| copy.broken.as_deref())
    }

    /// The nodes that may be given spaces.
    pub fn eligible_owners(&self) -> impl Iterator<Item = &NodeReport> {
        self.nodes().filter(|report| report.may_own && report.state == NodeState::Serving && !report.is_unhealthy)
    }

    /// The order in which nodes should try to claim a space that has no owner. Those with a copy come first.
    pub fn successors(&self, space: SpaceNumber) -> Vec<NodeId> {
        let able = self
            .nodes()
            .filter(|report| report.may_own && report.state != NodeState::Stopping && !report.has_wrong_clock());
        let mut successors = Vec::from_iter(able.map(|report| {
            let has_copy = self.copies(space).any(|(holder, _)| holder.node == report.node);
            (
                report.state != NodeState::Serving || report.is_unhealthy,
                !has_copy,
                Reverse(affinity(report, space)),
                report.node,
            )
        }));
        successors.sort_unstable();
        successors.into_iter().map(|(.., node)| node).collect()
    }

    /// The node that keeps a spare copy of a space, even if no client of its own needs it.
    pub fn standby(&self, space: SpaceNumber) -> Option<NodeId> {
        let owner = self.owner(space)?.0.node;
        let others = self.eligible_owners().filter(|report| report.node != owner);
        others.max_by_key(|report| affinity(report, space)).map(|report| report.node)
    }
}

/// Rendezvous hashing: a node that comes or goes changes the choice only where it is the one chosen.
fn affinity(report: &NodeReport, space: SpaceNumber) -> u64 {
    xxh3_64_with_seed(report.name.as_bytes(), space)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIMEOUT: Duration = Duration::from_secs(3);

    fn node(name: &str, copy: Option<(u64, bool)>) -> NodeReport {
        let report_of = |(epoch, owns): (u64, bool)| CopyReport {
            number: 7,
            epoch,
            owner_stats: owns.then(OwnerStats::default),
            ..CopyReport::default()
        };
        let spaces = copy.map(report_of).into_iter().collect();
        NodeReport { node: NodeId::new(name), name: name.to_owned(), may_own: true, spaces, ..NodeReport::default() }
    }

    fn view(reports: &[&NodeReport], listened_for: Duration) -> ClusterView {
        let live = reports.iter().map(|&report| (Arc::new(report.clone()), Duration::ZERO)).collect();
        ClusterView::new(reports[0].node, live, Vec::new(), listened_for, TIMEOUT)
    }

    #[test]
    fn the_owner_is_of_the_latest_epoch_that_anyone_has_seen() {
        let [deposed, follower, owner] =
            [("a", (3, true)), ("b", (9, false)), ("c", (9, true))].map(|(name, copy)| node(name, Some(copy)));
        assert!(view(&[&deposed, &follower], TIMEOUT).owner(7).is_none());
        assert_eq!(view(&[&deposed, &follower, &owner], TIMEOUT).owner(7).unwrap().0.name, "c");
    }

    #[test]
    fn heirs_with_a_copy_come_first_and_those_that_drain_last() {
        let (cold, warm) = (node("a", None), node("b", Some((1, false))));
        let draining = NodeReport { state: NodeState::Draining, ..node("c", Some((1, false))) };
        let deliverer = NodeReport { may_own: false, ..node("d", Some((1, false))) };
        let successors = view(&[&deliverer, &draining, &cold, &warm], TIMEOUT).successors(7);
        assert_eq!(successors, [warm.node, cold.node, draining.node]);
    }

    #[test]
    fn a_newcomer_takes_only_its_own_last_run_for_dead() {
        let (me, [before, stranger]) = (node("a", None), ["a", "b"].map(NodeId::new));
        let verdicts = |listened_for| [me.node, before, stranger].map(|node| view(&[&me], listened_for).is_dead(node));
        assert_eq!(
            [Duration::ZERO, TIMEOUT / 2, TIMEOUT].map(verdicts),
            [[false; 3], [false, true, false], [false, true, true]]
        );
    }
}
