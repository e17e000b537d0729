//! Raises the cluster's format, once no node is left that would misread it.
//!
//! Until then this node follows and forwards, and the older nodes own every space.

use std::time::Duration;

use waypost_model::{Code, Refusal};

use super::{Cluster, Node};
use crate::nats::FORMAT;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

impl Node {
    pub(super) fn require_own_format(&self) -> Result<(), Refusal> {
        let refusal = || Refusal::new(Code::Unavailable, "this must wait until every node runs the new release");
        (self.directory.listing().format == FORMAT).then_some(()).ok_or_else(refusal)
    }
}

pub async fn run(cluster: Cluster) {
    if cluster.require_own_format().is_ok() {
        return;
    }
    tracing::info!("the cluster has an older format; this node owns no space while a node of an older release runs");
    while cluster.require_own_format().is_err() {
        if cluster.roster.census().all_read_new_format() {
            // If NATS does not answer, the next look tries again.
            _ = cluster.directory.edit(|listing| listing.format = FORMAT).await;
        }
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
    tracing::info!(format = FORMAT, "the cluster has this release's format, and older releases can no longer join");
    cluster.roster.report_wanted.notify_one();
}
