//! The nodes' reports at one moment, and what follows from them. Nodes that have the same reports decide the same.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc, time::Duration};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{FORMAT, Holding, NodeId, NodeState, Report, SpaceNumber, Tenure};

#[derive(Default)]
pub struct Census {
    pub(crate) me: NodeId,
    /// In order of id, each with the age of its report.
    live: Vec<(Arc<Report>, Duration)>,
    dead: Vec<(Arc<Report>, Duration)>,
    /// Each copy is a place among the live nodes, and one among that node's spaces.
    copies: BTreeMap<SpaceNumber, Vec<(usize, usize)>>,
    /// Whoever is alive has had the time to answer this node's first report.
    pub has_met_others: bool,
    /// A node that has not been heard is dead.
    pub is_sure: bool,
}

impl Census {
    pub(crate) fn new(
        me: NodeId,
        live: Vec<(Arc<Report>, Duration)>,
        dead: Vec<(Arc<Report>, Duration)>,
        listened_for: Duration,
        timeout: Duration,
    ) -> Self {
        let mut copies = BTreeMap::<_, Vec<_>>::new();
        for (node, (report, _)) in live.iter().enumerate() {
            for (place, holding) in report.spaces.iter().enumerate() {
                copies.entry(holding.number).or_default().push((node, place));
            }
        }
        Self { me, live, dead, copies, has_met_others: listened_for >= timeout / 12, is_sure: listened_for >= timeout }
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Report> {
        self.live.iter().map(|(report, _)| &**report)
    }

    /// Each with the age of its report.
    pub fn nodes_with_ages(&self) -> impl Iterator<Item = (&Report, Duration)> {
        self.live.iter().map(|(report, age)| (&**report, *age))
    }

    /// Those that fell silent of late with no farewell, and have not come back.
    pub fn lost(&self) -> impl Iterator<Item = &Report> {
        let is_latest = |report: &Report, age: Duration| {
            !self.live.iter().chain(&self.dead).any(|(other, its)| other.name == report.name && *its < age)
        };
        let lost =
            self.dead.iter().filter(move |(report, age)| report.state != NodeState::Gone && is_latest(report, *age));
        lost.map(|(report, _)| &**report)
    }

    pub fn is_live(&self, node: NodeId) -> bool {
        self.nodes().any(|report| report.node == node)
    }

    /// A run of this node before this one is taken for dead at once, since it would have answered.
    pub fn is_dead(&self, node: NodeId) -> bool {
        let has_left = || self.dead.iter().any(|(report, _)| report.node == node && report.state == NodeState::Gone);
        let is_known = self.is_sure || (self.has_met_others && node.is_namesake_of(self.me));
        node == NodeId::default() || has_left() || (is_known && !self.is_live(node))
    }

    /// Whether it is sure that every live node reads the format which this release writes.
    pub fn all_read_new_format(&self) -> bool {
        self.is_sure && self.nodes().all(|report| report.format >= Some(FORMAT))
    }

    /// The node that balances and tidies. If two think so, work is only done twice.
    pub fn is_led_by_me(&self) -> bool {
        let mut staying = self.nodes().filter(|report| report.state != NodeState::Stopping);
        self.is_sure && staying.next().is_some_and(|first| first.node == self.me)
    }

    pub fn copies(&self, space: SpaceNumber) -> impl Iterator<Item = (&Report, &Holding)> {
        let places = self.copies.get(&space).into_iter().flatten();
        places.map(|(node, place)| (&*self.live[*node].0, &self.live[*node].0.spaces[*place]))
    }

    pub fn latest_epoch(&self, space: SpaceNumber) -> u64 {
        self.copies(space).map(|(_, holding)| holding.epoch).max().unwrap_or(0)
    }

    /// One that was deposed may still say that it owns the space, but of an earlier epoch.
    pub fn owner(&self, space: SpaceNumber) -> Option<(&Report, &Holding, Tenure)> {
        let epoch = self.latest_epoch(space);
        let mut latest = self.copies(space).filter(|(_, holding)| holding.epoch == epoch);
        latest.find_map(|(report, holding)| Some((report, holding, holding.tenure?)))
    }

    pub fn broken(&self, space: SpaceNumber) -> Option<&str> {
        self.copies(space).find_map(|(_, holding)| holding.broken.as_deref())
    }

    /// Those that take spaces.
    pub fn takers(&self) -> impl Iterator<Item = &Report> {
        self.nodes().filter(|report| report.may_own && report.state == NodeState::Serving && !report.is_ailing)
    }

    /// Who should try for a space that has no owner, in turn. Those with a copy come first.
    pub fn heirs(&self, space: SpaceNumber) -> Vec<NodeId> {
        let able = self
            .nodes()
            .filter(|report| report.may_own && report.state != NodeState::Stopping && !report.has_wrong_clock());
        let mut heirs = Vec::from_iter(able.map(|report| {
            let has_copy = self.copies(space).any(|(holder, _)| holder.node == report.node);
            (
                report.state != NodeState::Serving || report.is_ailing,
                !has_copy,
                Reverse(affinity(report, space)),
                report.node,
            )
        }));
        heirs.sort_unstable();
        heirs.into_iter().map(|(.., node)| node).collect()
    }

    /// The node that keeps a copy though no client needs it.
    pub fn standby(&self, space: SpaceNumber) -> Option<NodeId> {
        let owner = self.owner(space)?.0.node;
        let others = self.takers().filter(|report| report.node != owner);
        others.max_by_key(|report| affinity(report, space)).map(|report| report.node)
    }
}

/// Rendezvous hashing: a node that comes or goes changes the choice only where it is the one chosen.
fn affinity(report: &Report, space: SpaceNumber) -> u64 {
    xxh3_64_with_seed(report.name.as_bytes(), space)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIMEOUT: Duration = Duration::from_secs(3);

    fn node(name: &str, copy: Option<(u64, bool)>) -> Report {
        let holding = |(epoch, owns): (u64, bool)| Holding {
            number: 7,
            epoch,
            tenure: owns.then(Tenure::default),
            ..Holding::default()
        };
        let spaces = copy.map(holding).into_iter().collect();
        Report { node: NodeId::new(name), name: name.to_owned(), may_own: true, spaces, ..Report::default() }
    }

    fn census(reports: &[&Report], listened_for: Duration) -> Census {
        let live = reports.iter().map(|&report| (Arc::new(report.clone()), Duration::ZERO)).collect();
        Census::new(reports[0].node, live, Vec::new(), listened_for, TIMEOUT)
    }

    #[test]
    fn the_owner_is_of_the_latest_epoch_that_anyone_has_seen() {
        let [deposed, follower, owner] =
            [("a", (3, true)), ("b", (9, false)), ("c", (9, true))].map(|(name, copy)| node(name, Some(copy)));
        assert!(census(&[&deposed, &follower], TIMEOUT).owner(7).is_none());
        assert_eq!(census(&[&deposed, &follower, &owner], TIMEOUT).owner(7).unwrap().0.name, "c");
    }

    #[test]
    fn heirs_with_a_copy_come_first_and_those_that_drain_last() {
        let (cold, warm) = (node("a", None), node("b", Some((1, false))));
        let draining = Report { state: NodeState::Draining, ..node("c", Some((1, false))) };
        let deliverer = Report { may_own: false, ..node("d", Some((1, false))) };
        let heirs = census(&[&deliverer, &draining, &cold, &warm], TIMEOUT).heirs(7);
        assert_eq!(heirs, [warm.node, cold.node, draining.node]);
    }

    #[test]
    fn a_newcomer_takes_only_its_own_last_run_for_dead() {
        let (me, [before, stranger]) = (node("a", None), ["a", "b"].map(NodeId::new));
        let verdicts =
            |listened_for| [me.node, before, stranger].map(|node| census(&[&me], listened_for).is_dead(node));
        assert_eq!(
            [Duration::ZERO, TIMEOUT / 2, TIMEOUT].map(verdicts),
            [[false; 3], [false, true, false], [false, true, true]]
        );
    }
}
