//! The flags of a cluster's node.

use std::{path::PathBuf, time::Duration};

use clap::value_parser;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Cluster")]
pub struct ClusterSettings {
    /// Be a node of a cluster on these NATS servers. A URL may hold `USER:PASSWORD@` or `TOKEN@`
    #[arg(long, env = "WAYPOST_NATS", value_name = "URL,…", hide_env_values = true)]
    pub nats: Option<String>,
    /// A NATS user's `.creds` file, or a file with an NKey's seed
    #[arg(long, env = "WAYPOST_NATS_CREDENTIALS", value_name = "FILE")]
    pub nats_credentials: Option<PathBuf>,
    /// Require TLS of NATS, and trust this authority
    #[arg(long, env = "WAYPOST_NATS_CA", value_name = "FILE")]
    pub nats_ca: Option<PathBuf>,
    /// A certificate to show NATS
    #[arg(long, env = "WAYPOST_NATS_CERT", value_name = "FILE")]
    pub nats_cert: Option<PathBuf>,
    /// That certificate's key
    #[arg(long, env = "WAYPOST_NATS_KEY", value_name = "FILE")]
    pub nats_key: Option<PathBuf>,
    /// How many NATS servers hold each new stream [default: 3, or 1 if NATS is a single server]
    #[arg(long, env = "WAYPOST_NATS_REPLICAS", value_name = "N", value_parser = value_parser!(u8).range(1..=5))]
    pub nats_replicas: Option<u8>,
    /// What its streams and subjects begin with, so that clusters can share a NATS account
    #[arg(long, env = "WAYPOST_CLUSTER_NAME", value_name = "NAME", default_value = "waypost")]
    #[arg(value_parser = cluster_name)]
    pub cluster_name: String,
    /// Unset, one is made and kept in DIR/node-name
    #[arg(long, env = "WAYPOST_NODE_NAME", value_name = "NAME", value_parser = node_name)]
    pub node_name: Option<String>,
    /// What this node does
    #[arg(long, env = "WAYPOST_NODE_ROLE", value_name = "ROLE", default_value = "all")]
    pub node_role: NodeRole,
    /// How long a node is silent before others take its spaces
    #[arg(long = "node-timeout-s", env = "WAYPOST_NODE_TIMEOUT_S", value_name = "S", default_value = "3")]
    #[arg(value_parser = timeout)]
    pub node_timeout: Duration,
    /// The commands a second that one node should own, for the count of nodes needed
    #[arg(long, env = "WAYPOST_NODE_COMMANDS_PER_S", value_name = "N", default_value_t = 20_000)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub node_commands_per_s: u32,
    /// The sockets and streams that one node should hold, for the same count
    #[arg(long, env = "WAYPOST_NODE_STREAMS", value_name = "N", default_value_t = 20_000)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub node_streams: u32,
    /// The least that a journal grows by between two snapshots
    #[arg(long, env = "WAYPOST_SNAPSHOT_BYTES", value_name = "N", default_value_t = 16 << 20)]
    pub snapshot_bytes: u64,
    /// How much a node keeps on its disk of the attachments that NATS holds
    #[arg(long, env = "WAYPOST_ATTACHMENT_CACHE_BYTES", value_name = "N", default_value_t = 1 << 30)]
    pub attachment_cache_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum NodeRole {
    /// The node serves clients and owns spaces
    All,
    /// The node serves clients, and never owns a space
    Deliver,
}

impl ClusterSettings {
    /// Whether any NATS server is named. An empty variable counts as unset.
    pub fn is_set(&self) -> bool {
        self.nats.as_ref().is_some_and(|urls| !urls.is_empty())
    }
}

/// Allows no dash, so that one cluster's stream can never have the name of another's.
fn cluster_name(text: &str) -> Result<String, &'static str> {
    let is_valid = (1..=32).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_valid.then(|| text.to_owned()).ok_or("must be 1 to 32 letters, digits or `_`")
}

fn node_name(text: &str) -> Result<String, &'static str> {
    let is_valid = text.len() <= 64
        && text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    is_valid.then(|| text.to_owned()).ok_or("must be a letter or digit, and up to 63 more of those or `-_.`")
}

fn timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.5..=600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("must be 0.5 to 600 seconds")
}
