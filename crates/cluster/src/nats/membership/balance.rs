//! Which spaces to move, so that no node carries much more than the mean.

use super::{ClusterView, NodeId, NodeReport};
use crate::nats::SpaceNumber;

/// A node is hot when its load is over this multiple of the mean. No move makes a node hot.
const HOT: f64 = 1.2;
/// A hot node is brought down to this multiple of the mean. The gap to `HOT` keeps noise from causing moves.
const EVEN: f64 = 1.1;
/// The least load that a space counts for. So idle spaces are spread by their number, and a trickle of calls moves
/// nothing.
const LEAST_LOAD: f64 = 5.0;
/// A space that has moved stays this long, unless an operator asks.
const REST_S: u64 = 15;
/// A space with more records would pause for too long, so others move instead, unless an operator asks.
const MOST_RECORDS_MOVED: u64 = 50_000;
/// For this long, a space does not go back to the node that it came from.
const NO_RETURN_S: u64 = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlannedMove {
    pub space: SpaceNumber,
    pub from: NodeId,
    pub to: NodeId,
}

#[derive(Clone, Copy, Debug)]
struct SpaceLoad {
    number: SpaceNumber,
    load: f64,
    is_pinned: bool,
    avoids: Option<NodeId>,
}

#[derive(Clone, Debug)]
struct NodeLoad {
    id: NodeId,
    /// The node's spaces, highest load first.
    spaces: Vec<SpaceLoad>,
}

impl NodeLoad {
    fn load(&self) -> f64 {
        self.spaces.iter().map(|space| space.load).sum()
    }
}

/// The spaces' loads on the nodes that may own them, and the moves planned so far.
#[derive(Clone, Debug)]
pub struct Placement {
    nodes: Vec<NodeLoad>,
    moves: Vec<PlannedMove>,
}

impl Placement {
    pub fn of(view: &ClusterView, is_asked_for: bool) -> Self {
        let node = |report: &NodeReport| {
            let owned = report.spaces.iter().filter_map(|copy| {
                let (_, _, owner_stats) = view.owner(copy.number).filter(|(owner, ..)| owner.node == report.node)?;
                Some(SpaceLoad {
                    number: copy.number,
                    load: owner_stats.commands_per_s.max(LEAST_LOAD),
                    is_pinned: !is_asked_for
                        && (owner_stats.held_s < REST_S || owner_stats.records > MOST_RECORDS_MOVED),
                    avoids: (!is_asked_for && owner_stats.held_s < NO_RETURN_S).then_some(owner_stats.came_from),
                })
            });
            NodeLoad { id: report.node, spaces: owned.collect() }
        };
        Self::new(view.eligible_owners().map(node).collect())
    }

    fn new(mut nodes: Vec<NodeLoad>) -> Self {
        nodes.iter_mut().for_each(|node| node.spaces.sort_by(|a, b| b.load.total_cmp(&a.load)));
        Self { nodes, moves: Vec::new() }
    }

    /// Chooses the least loaded node for a space, and counts the space there.
    pub fn place(&mut self, number: SpaceNumber, load: f64) -> Option<NodeId> {
        let node = self.nodes.iter_mut().min_by(|a, b| a.load().total_cmp(&b.load()))?;
        node.spaces.push(SpaceLoad { number, load: load.max(LEAST_LOAD), is_pinned: true, avoids: None });
        Some(node.id)
    }

    /// The moves that even out the load, to be made in order. No space moves twice.
    pub fn plan(mut self) -> Vec<PlannedMove> {
        let mean = self.nodes.iter().map(NodeLoad::load).sum::<f64>() / self.nodes.len() as f64;
        // Allow almost one idle space above the mean, or three idle spaces on two nodes would never be even.
        let (even, hot) = ((EVEN * mean).max(mean + LEAST_LOAD * 0.99), (HOT * mean).max(mean + LEAST_LOAD * 0.99));
        let hot_nodes = self.nodes.iter().enumerate().filter(|(_, node)| node.load() > hot);
        let mut spaces =
            Vec::from_iter(hot_nodes.flat_map(|(place, node)| node.spaces.iter().map(move |space| (*space, place))));
        // Sort across all hot nodes, since small spaces would otherwise take the room that a large one needs.
        spaces.sort_by(|a, b| b.0.load.total_cmp(&a.0.load));
        let mut kept = vec![0.0; self.nodes.len()];
        for (space, from) in spaces {
            let node = &self.nodes[from];
            let is_still_there = node.spaces.iter().any(|each| each.number == space.number);
            if is_still_there && node.load() > even && node.spaces.len() > 1 {
                let must_go = kept[from] > 0.0 && kept[from] + space.load > hot;
                if !(self.move_if_it_fits(space, from, even) || must_go && self.make_room_for(space, from, hot)) {
                    kept[from] += space.load;
                }
            }
        }
        self.moves
    }

    fn by_load(&self) -> Vec<usize> {
        let mut places = Vec::from_iter(0..self.nodes.len());
        places.sort_by(|a, b| self.nodes[*a].load().total_cmp(&self.nodes[*b].load()));
        places
    }

    /// The nodes that the space may move to, least loaded first.
    fn receivers(&self, from: usize, space: SpaceLoad) -> Vec<usize> {
        let may_go = |to: &usize| !space.is_pinned && *to != from && space.avoids != Some(self.nodes[*to].id);
        self.by_load().into_iter().filter(may_go).collect()
    }

    fn move_if_it_fits(&mut self, space: SpaceLoad, from: usize, limit: f64) -> bool {
        let to = self.receivers(from, space).first().copied().filter(|to| self.nodes[*to].load() + space.load <= limit);
        to.map(|to| self.shift(space, from, to)).is_some()
    }

    /// Moves a space to a node whose own spaces first move elsewhere, as far as needed. A space that is over the limit
    /// by itself gets a node of its own.
    fn make_room_for(&mut self, space: SpaceLoad, from: usize, limit: f64) -> bool {
        let room = (limit - space.load).max(0.0);
        for to in self.receivers(from, space) {
            let mut trial = self.clone();
            for own in &self.nodes[to].spaces {
                if trial.nodes[to].load() > room {
                    trial.move_if_it_fits(*own, to, limit);
                }
            }
            if trial.nodes[to].load() <= room {
                trial.shift(space, from, to);
                *self = trial;
                return true;
            }
        }
        false
    }

    fn shift(&mut self, space: SpaceLoad, from: usize, to: usize) {
        self.nodes[from].spaces.retain(|each| each.number != space.number);
        let place = self.nodes[to].spaces.partition_point(|each| each.load > space.load);
        self.nodes[to].spaces.insert(place, SpaceLoad { is_pinned: true, ..space });
        self.moves.push(PlannedMove { space: space.number, from: self.nodes[from].id, to: self.nodes[to].id });
    }
}

/// How many nodes the load needs. A space runs on one node, so it counts for one node at most.
pub fn nodes_needed(view: &ClusterView, commands_per_s: u32, streams: u32) -> u64 {
    let copies = view.nodes().flat_map(|report| &report.spaces);
    let loads = copies.filter_map(|copy| copy.owner_stats).map(|owner_stats| owner_stats.commands_per_s);
    let for_commands: f64 = loads.map(|load| (load / f64::from(commands_per_s)).min(1.0)).sum();
    let for_streams = view.nodes().map(|report| report.streams).sum::<u64>().div_ceil(streams.into());
    (for_commands.ceil() as u64).max(for_streams).max(1)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    /// A placement in which each space's number is its index among all the loads.
    fn placement(nodes: &[Vec<f64>]) -> Placement {
        let mut numbers = 0..;
        let mut space =
            |&load: &f64| SpaceLoad { number: numbers.next().unwrap(), load, is_pinned: false, avoids: None };
        Placement::new(
            (0..)
                .zip(nodes)
                .map(|(id, loads)| NodeLoad { id: NodeId(id), spaces: loads.iter().map(&mut space).collect() })
                .collect(),
        )
    }

    fn after(nodes: &[Vec<f64>]) -> (Vec<Vec<f64>>, usize) {
        let (loads, moves) = (nodes.concat(), placement(nodes).plan());
        let mut nodes = nodes.to_vec();
        for PlannedMove { space, from, to } in &moves {
            let (load, from) = (loads[*space as usize], &mut nodes[from.0 as usize]);
            from.remove(from.iter().position(|each| *each == load).unwrap());
            nodes[to.0 as usize].push(load);
        }
        (nodes, moves.len())
    }

    #[test]
    fn the_largest_that_fits_goes_to_the_least_loaded() {
        let moved = after(&[vec![500.0, 300.0, 100.0, 100.0], vec![400.0], vec![100.0]]);
        assert_eq!(moved, (vec![vec![500.0], vec![400.0, 100.0], vec![100.0, 300.0, 100.0]], 3));
    }

    #[test]
    fn nothing_moves_that_would_not_help() {
        for nodes in
            [vec![], vec![vec![900.0], vec![]], vec![vec![110.0], vec![50.0, 40.0]], vec![vec![5.0, 5.0], vec![5.0]]]
        {
            assert_eq!(after(&nodes).1, 0, "{nodes:?}");
        }
    }

    #[test]
    fn idle_spaces_are_spread_by_number() {
        assert_eq!(Vec::from_iter(after(&[vec![5.0; 6], vec![], vec![]]).0.iter().map(Vec::len)), [2, 2, 2]);
    }

    #[test]
    fn room_is_made_for_a_space_that_needs_a_node() {
        let moved = after(&[vec![1000.0, 900.0], vec![50.0], vec![60.0]]);
        assert_eq!(moved, (vec![vec![1000.0], vec![900.0], vec![60.0, 50.0]], 2));
    }

    #[test]
    fn a_space_neither_returns_nor_moves_while_it_rests() {
        let mut placement = placement(&[vec![100.0, 100.0], vec![]]);
        (placement.nodes[0].spaces[0].is_pinned, placement.nodes[0].spaces[1].avoids) = (true, Some(NodeId(1)));
        assert_eq!(placement.plan(), []);
    }

    #[test]
    fn skewed_spaces_end_even_and_then_stay() {
        for seed in 0..200 {
            let (mut rng, mut nodes) = (StdRng::seed_from_u64(seed), vec![Vec::new(); 10]);
            let used = rng.random_range(1..=10);
            (1..=50).for_each(|rank| nodes[rng.random_range(0..used)].push(10_000.0 / f64::from(rank)));
            let (nodes, mean) = (after(&nodes).0, nodes.concat().iter().sum::<f64>() / 10.0);
            let is_even = |loads: &Vec<f64>| loads.len() == 1 || loads.iter().sum::<f64>() <= HOT * mean;
            assert!(nodes.iter().all(is_even) && after(&nodes).1 == 0, "seed {seed}: {nodes:?}");
        }
    }
}
