//! Three NATS servers, and nodes that are this binary in processes of their own.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use tempfile::TempDir;
use waypost_client::types::ClusterStatus;

use crate::{NatsServers, Server};

const NATS_SERVERS: usize = 3;
const PATIENCE: Duration = Duration::from_secs(120);
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// A cluster on loopback. Dropping it kills every process, and removes their folders.
pub struct Cluster {
    /// Each node, or `None` while it is down.
    nodes: Vec<Option<Server>>,
    pub nats: NatsServers,
    admin_token: String,
    new_folder: fn() -> anyhow::Result<TempDir>,
}

impl Cluster {
    pub async fn start(nodes: usize, new_folder: fn() -> anyhow::Result<TempDir>) -> anyhow::Result<Self> {
        let (nats, admin_token) = (NatsServers::start(NATS_SERVERS, new_folder()?, "")?, Server::new_token());
        let mut cluster = Self { nodes: Vec::from_iter((0..nodes).map(|_| None)), nats, admin_token, new_folder };
        (0..nodes).try_for_each(|number| cluster.start_node(number))?;
        let has_all = |status: &ClusterStatus| status.nodes.len() == nodes && cluster.has_all_owners(status);
        cluster.wait_until("the nodes have met", has_all).await?;
        Ok(cluster)
    }

    pub fn name(number: usize) -> String {
        format!("node{}", number + 1)
    }

    /// Starts a node, with an empty folder.
    pub fn start_node(&mut self, number: usize) -> anyhow::Result<()> {
        let (urls, name) = (self.nats.urls(), Self::name(number));
        let flags = ["--nats", &urls, "--node-name", &name];
        self.nodes[number] = Some(Server::start_as((self.new_folder)()?, &flags, self.admin_token.clone())?);
        Ok(())
    }

    /// Kills a node with SIGKILL, and removes its folder.
    pub fn kill(&mut self, number: usize) {
        self.nodes[number] = None;
    }

    pub fn node(&self, number: usize) -> anyhow::Result<&Server> {
        self.nodes[number].as_ref().context("the node is down")
    }

    /// The nodes that are running, each with its number.
    pub fn running(&self) -> impl Iterator<Item = (usize, &Server)> {
        self.nodes.iter().enumerate().filter_map(|(number, node)| Some((number, node.as_ref()?)))
    }

    pub async fn status(&self) -> anyhow::Result<ClusterStatus> {
        let client = self.running().next().context("no node is running")?.1.client()?;
        Ok(client.get_cluster().await?)
    }

    /// The number of the space's owner. `None` if it has no owner that is running.
    pub fn owner(&self, status: &ClusterStatus, space: &str) -> Option<usize> {
        let owner = status.spaces.iter().find(|each| each.id == space)?.owner.as_ref()?;
        self.running().map(|(number, _)| number).find(|number| *owner == Self::name(*number))
    }

    pub fn has_all_owners(&self, status: &ClusterStatus) -> bool {
        status.spaces.iter().all(|space| self.owner(status, &space.id).is_some())
    }

    /// Waits until `is_so` holds of the cluster's status, and returns that status.
    pub async fn wait_until(
        &self,
        what: &str,
        is_so: impl Fn(&ClusterStatus) -> bool,
    ) -> anyhow::Result<ClusterStatus> {
        let began = Instant::now();
        loop {
            let status = self.status().await?;
            if is_so(&status) {
                return Ok(status);
            }
            ensure!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
            tokio::time::sleep(BETWEEN_LOOKS).await;
        }
    }
}
