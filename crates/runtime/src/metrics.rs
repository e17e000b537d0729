//! Prometheus metrics. No label holds a user's text, so the number of series is bounded.

use prometheus_client::{
    encoding::{EncodeLabelSet, text::encode},
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Metric, Registry},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct RequestLabels {
    pub method: &'static str,
    pub route: String,
    pub status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct DropLabels {
    pub app: &'static str,
    pub cause: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct SendLabels {
    pub channel: &'static str,
    pub outcome: &'static str,
}

pub struct Metrics {
    registry: Registry,
    pub requests: Family<RequestLabels, Counter>,
    pub commands: Counter,
    pub command_seconds: Histogram,
    pub shed_commands: Counter,
    pub phone_drops: Family<DropLabels, Counter>,
    pub notifications: Counter,
    pub sends: Family<SendLabels, Counter>,
    pub senders: Gauge,
    pub stale_sources: Gauge,
    pub commit_seconds: Histogram,
    pub committed_bytes: Counter,
    pub checkpoint_seconds: Histogram,
    pub sweeps: Counter,
    pub embeddings: Counter,
    pub panics: Counter,
    pub clock_jumps: Counter,
    pub connections: Gauge,
    pub refused_connections: Counter,
    pub last_backup: Gauge,
    pub streams: Gauge,
    pub spaces: Gauge,
    pub disk_bytes: Gauge,
    pub cluster: ClusterMetrics,
}

/// Metrics that only a cluster's node exposes.
pub struct ClusterMetrics {
    pub in_touch: Gauge,
    pub clock_wrong: Gauge,
    pub nodes: Gauge,
    pub nodes_needed: Gauge,
    pub owned_spaces: Gauge,
    pub unowned_spaces: Gauge,
    pub lag_records: Gauge,
    pub append_seconds: Histogram,
    pub epochs: Counter,
    pub snapshots: Counter,
}

impl ClusterMetrics {
    fn new(to: &mut Registry) -> Self {
        Self {
            in_touch: add(to, "in_touch", "1 while NATS takes this node's writes", Gauge::default()),
            clock_wrong: add(
                to,
                "clock_wrong",
                "1 while this node's clock is far from the cluster's",
                Gauge::default(),
            ),
            nodes: add(to, "nodes", "Live nodes", Gauge::default()),
            nodes_needed: add(
                to,
                "nodes_needed",
                "How many nodes the load needs, with none to spare",
                Gauge::default(),
            ),
            owned_spaces: add(to, "owned_spaces", "Spaces that this node owns", Gauge::default()),
            unowned_spaces: add(to, "unowned_spaces", "Spaces that no node owns", Gauge::default()),
            lag_records: add(to, "lag_records", "How far this node's furthest copy is behind", Gauge::default()),
            append_seconds: add(to, "append_seconds", "Appending one entry to a journal", seconds()),
            epochs: add(to, "epochs", "Times that this node took over a space", Counter::default()),
            snapshots: add(to, "snapshots", "Snapshots that this node stored and checked", Counter::default()),
        }
    }
}

fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.000_25, 2.0, 17))
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    pub fn new(is_node: bool) -> Self {
        let mut registry = Registry::with_prefix("waypost");
        let to = &mut registry;
        let mut hidden = Registry::default();
        Self {
            requests: add(to, "http_requests", "HTTP requests answered", Family::default()),
            commands: add(to, "commands", "Commands applied or refused by an engine", Counter::default()),
            command_seconds: add(to, "command_seconds", "From queueing a command to its durable answer", seconds()),
            shed_commands: add(to, "shed_commands", "Commands refused because a queue was full", Counter::default()),
            phone_drops: add(to, "phone_drops", "Messages and points from phones that were dropped", Family::default()),
            notifications: add(to, "notifications", "Notifications stored", Counter::default()),
            sends: add(
                to,
                "sends",
                "Notifications sent, skipped, retried or failed, by type of channel",
                Family::default(),
            ),
            senders: add(to, "senders", "Channels that have something to send", Gauge::default()),
            stale_sources: add(to, "stale_sources", "Sources whose polls have failed for too long", Gauge::default()),
            commit_seconds: add(to, "commit_seconds", "Writing and syncing one batch", seconds()),
            committed_bytes: add(to, "committed_bytes", "Bytes in committed batches", Counter::default()),
            checkpoint_seconds: add(to, "checkpoint_seconds", "Writing one checkpoint", seconds()),
            sweeps: add(to, "sweeps", "Sweeps of the store that have ended", Counter::default()),
            embeddings: add(to, "embeddings", "Texts that the model has embedded", Counter::default()),
            panics: add(to, "panics", "Faults in the server that it recovered from", Counter::default()),
            clock_jumps: add(
                to,
                "clock_jumps",
                "Jumps of the system clock, and spaces that resumed before their last time or over an hour after it",
                Counter::default(),
            ),
            connections: add(to, "connections", "Open connections", Gauge::default()),
            refused_connections: add(to, "refused_connections", "Connections that were over a cap", Counter::default()),
            last_backup: add(
                to,
                "last_backup_timestamp_seconds",
                "When it last gave a whole backup, or 0",
                Gauge::default(),
            ),
            streams: add(to, "streams", "Open sockets, event streams and long polls", Gauge::default()),
            spaces: add(to, "spaces", "Spaces", Gauge::default()),
            disk_bytes: add(to, "disk_bytes", "The size of the database's files", Gauge::default()),
            cluster: ClusterMetrics::new(if is_node { to.sub_registry_with_prefix("cluster") } else { &mut hidden }),
            registry,
        }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("writing to a string does not fail");
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each metric that the text names, with the labels that it selects by.
    fn selectors(text: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
        let is_outside_a_name = |letter: char| !letter.is_ascii_lowercase() && letter != '_';
        text.match_indices("waypost_").map(move |(start, _)| {
            let (name, rest) = text[start..].split_at(text[start..].find(is_outside_a_name).unwrap());
            let matchers = rest.strip_prefix('{').map(|inner| inner.split('}').next().unwrap().split(','));
            let labels =
                matchers.into_iter().flatten().map(|each| each.trim().split(is_outside_a_name).next().unwrap());
            // Prometheus adds the `instance` label itself.
            (name, labels.filter(|label| *label != "instance").collect())
        })
    }

    #[test]
    fn the_dashboard_and_the_alerts_name_only_what_a_node_exposes() {
        let metrics = Metrics::new(true);
        // A family shows nothing until it has counted something.
        metrics.requests.get_or_create(&RequestLabels { method: "GET", route: "/".to_owned(), status: 200 }).inc();
        metrics.sends.get_or_create(&SendLabels { channel: "email", outcome: "sent" }).inc();
        let exposed = metrics.text();
        for text in [
            include_str!("../../../deploy/monitoring/dashboard.json"),
            include_str!("../../../deploy/monitoring/alerts.yaml"),
        ] {
            assert!(selectors(text).count() > 10);
            for (name, labels) in selectors(text) {
                let sample = exposed.lines().find(|line| line.split(['{', ' ']).next() == Some(name));
                let sample = sample.unwrap_or_else(|| panic!("there is no metric {name}"));
                assert!(labels.iter().all(|label| sample.contains(&format!("{label}="))), "{labels:?} in {sample}");
            }
        }
    }
}
