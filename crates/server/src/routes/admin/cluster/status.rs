//! The wire types for a cluster's status, as one node sees it.

use std::time::Duration;

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_cluster::{
    Cluster,
    nats::{
        ClusterView, DirectoryListing, NodeId, NodeReport, NodeState, SpaceNumber,
        balance::{PlannedMove, nodes_needed},
    },
};
use waypost_runtime::clock::system_us;

#[derive(Serialize, ToSchema)]
pub struct ClusterStatus {
    /// The name of the node that answered.
    node: String,
    /// Whether NATS accepts this node's writes.
    in_touch: bool,
    /// How many NATS servers hold each new stream.
    replicas: usize,
    /// The format version of the data in NATS. A node of a newer release owns no space until the last older node has
    /// stopped.
    format: u32,
    /// How far the nodes' clocks are ahead of the clock of NATS.
    nats_clock_lag_s: f64,
    /// How many nodes the current load needs, with no spare.
    nodes_needed: u64,
    /// The nodes, sorted by name.
    nodes: Vec<NodeStatus>,
    /// The spaces, sorted by id.
    spaces: Vec<SpaceStatus>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum NodeCondition {
    Serving,
    Draining,
    Stopping,
    /// The node stopped reporting within the last ten minutes.
    Lost,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum NodeDuty {
    All,
    /// The node never owns a space.
    Deliver,
}

#[derive(Serialize, ToSchema)]
struct NodeStatus {
    name: String,
    state: NodeCondition,
    role: NodeDuty,
    version: String,
    /// How many spaces the node owns.
    spaces: usize,
    /// The commands per second in the spaces that the node owns.
    commands_per_s: f64,
    /// Open sockets, event streams and long polls.
    streams: u64,
    /// How far the node's clock is ahead of the clock of the node that answered.
    clock_skew_s: f64,
    /// The node's clock is more than 30 s from the cluster's, so the node owns no space.
    clock_wrong: bool,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct SpaceStatus {
    id: String,
    /// The number that identifies the space in NATS and in the log.
    #[schema(value_type = u64)]
    number: SpaceNumber,
    owner: Option<String>,
    commands_per_s: f64,
    /// The number of the last record in the space's journal.
    seq: u64,
    followers: Vec<FollowerStatus>,
    /// Why the space is stopped, if it is.
    error: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct FollowerStatus {
    node: String,
    /// How many records the follower was behind at its last report. That report may be half a second older than the
    /// owner's.
    lag: u64,
}

#[derive(Serialize, ToSchema)]
pub struct SpaceMove {
    space: String,
    from: String,
    to: String,
    commands_per_s: f64,
}

fn rounded(value: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    (value * 10.0).round() / 10.0 + 0.0
}

impl ClusterStatus {
    pub fn of(node: &Cluster) -> Self {
        let settings = &node.settings;
        let (view, listing) = (node.membership.view(), node.directory.listing());
        let live = view.nodes_with_ages().map(|(report, age)| NodeStatus::of(report, Some(age), &view));
        let mut nodes = Vec::from_iter(live.chain(view.lost().map(|report| NodeStatus::of(report, None, &view))));
        nodes.sort_by(|a, b| a.name.cmp(&b.name));
        Self {
            node: node.node_folder.name.clone(),
            in_touch: node.nats.is_reachable(),
            replicas: node.nats.replicas,
            format: listing.format,
            nats_clock_lag_s: rounded(node.clocks.lead_us() as f64 / 1e6),
            nodes_needed: nodes_needed(&view, settings.node_commands_per_s, settings.node_streams),
            nodes,
            spaces: listing.spaces.iter().map(|(id, number)| SpaceStatus::of(id, *number, &view)).collect(),
        }
    }
}

impl NodeStatus {
    /// `age` is that of the node's last report, or `None` if the node is lost.
    fn of(report: &NodeReport, age: Option<Duration>, view: &ClusterView) -> Self {
        let owners = report.spaces.iter().filter_map(|copy| view.owner(copy.number));
        let loads = Vec::from_iter(
            owners.filter(|(owner, ..)| owner.node == report.node).map(|(.., owner_stats)| owner_stats.commands_per_s),
        );
        let skew_s = |age: Duration| report.clock_us.saturating_sub(system_us()) as f64 / 1e6 + age.as_secs_f64();
        Self {
            name: report.name.clone(),
            state: match (age, report.state) {
                (None, _) | (_, NodeState::Gone) => NodeCondition::Lost,
                (_, NodeState::Serving) => NodeCondition::Serving,
                (_, NodeState::Draining) => NodeCondition::Draining,
                (_, NodeState::Stopping) => NodeCondition::Stopping,
            },
            role: if report.may_own { NodeDuty::All } else { NodeDuty::Deliver },
            version: report.version.clone(),
            spaces: loads.len(),
            commands_per_s: rounded(loads.iter().sum()),
            streams: age.map_or(0, |_| report.streams),
            clock_skew_s: rounded(age.map_or(0.0, skew_s)),
            clock_wrong: age.is_some() && report.has_wrong_clock(),
        }
    }
}

impl SpaceStatus {
    fn of(id: &str, number: SpaceNumber, view: &ClusterView) -> Self {
        let (owner, seq) = (view.owner(number), view.copies(number).map(|(_, copy)| copy.seq).max().unwrap_or(0));
        let others =
            view.copies(number).filter(|(report, _)| owner.is_none_or(|(owner, ..)| owner.node != report.node));
        let mut followers = Vec::from_iter(
            others.map(|(report, copy)| FollowerStatus { node: report.name.clone(), lag: seq - copy.seq }),
        );
        followers.sort_by(|a, b| a.node.cmp(&b.node));
        Self {
            id: id.to_owned(),
            number,
            owner: owner.map(|(report, ..)| report.name.clone()),
            commands_per_s: rounded(owner.map_or(0.0, |(.., owner_stats)| owner_stats.commands_per_s)),
            seq,
            followers,
            error: view.broken(number).map(str::to_owned),
        }
    }
}

impl SpaceMove {
    pub fn of(
        &PlannedMove { space, from, to }: &PlannedMove,
        view: &ClusterView,
        listing: &DirectoryListing,
    ) -> Option<Self> {
        let name = |node: NodeId| view.nodes().find(|report| report.node == node).map(|report| report.name.clone());
        Some(Self {
            space: listing.spaces.iter().find(|(_, number)| **number == space)?.0.clone(),
            from: name(from)?,
            to: name(to)?,
            commands_per_s: rounded(view.owner(space)?.2.commands_per_s),
        })
    }
}
