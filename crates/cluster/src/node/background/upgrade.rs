//! Raises the cluster's format, once no node is left that would misread it.
//!
//! Until then this node follows and forwards, and the older nodes own every space.

use std::time::Duration;

use waypost_model::{Code, Refusal};

use crate::{nats::FORMAT, node::Cluster};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

impl Cluster {
    pub(in crate::node) fn require_own_format(&self) -> Result<(), Refusal> {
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
        if cluster.membership.view().all_read_new_format() {
            // If NATS does not answer, the next poll tries again.
            _ = cluster.directory.edit(|listing| listing.format = FORMAT).await;
        }
        tokio::time::sleep(POLL_INTERVAL).await;
    }
    tracing::info!(format = FORMAT, "the cluster has this release's format, and older releases can no longer join");
    cluster.membership.report_wanted.notify_one();
}
