//! Compares this node's clock with those of the other nodes and of NATS. [`Clocks`](crate::nats::Clocks) holds the
//! vote.

use std::time::Duration;

use crate::{
    nats::{CLOCK_TOLERANCE, ClusterView},
    node::Cluster,
};

const BETWEEN_READINGS: Duration = Duration::from_secs(1);

/// Votes on the time, and logs and reports any change in whether this node's clock is right.
pub fn hold_vote(cluster: &Cluster, view: &ClusterView) {
    let (clocks, before) = (&cluster.clocks, cluster.clocks.is_right());
    clocks.hold_vote(view);
    match (before, clocks.is_right()) {
        (before, after) if before == after => return,
        (_, Some(false)) => tracing::error!(
            ahead_by_s = clocks.error_us() / 1_000_000,
            "this node's clock is far from the cluster's; it owns no space until its clock, or NATS', is set right"
        ),
        (Some(false), _) => tracing::info!("this node's clock agrees with the cluster's again"),
        _ => {}
    }
    cluster.host.metrics.cluster.clock_wrong.set((clocks.is_right() == Some(false)).into());
    cluster.membership.report_wanted.notify_one();
}

/// Reads NATS' clock, and keeps the directory's record of its offset up to date. Never returns.
pub async fn follow_nats_clock(cluster: Cluster) {
    loop {
        tokio::time::sleep(BETWEEN_READINGS).await;
        let Ok(nats_us) = cluster.directory.nats_time_us().await else { continue };
        cluster.clocks.note_nats_time(nats_us);
        let (view, lead_us) = (cluster.view(), cluster.clocks.lead_us());
        let recorder = view.nodes().find(|report| report.is_clock_right == Some(true)).map(|report| report.node);
        let change_us = lead_us.abs_diff(cluster.directory.listing().clock_lead_us.unwrap_or(0));
        if recorder == Some(cluster.membership.me) && Duration::from_micros(change_us) > CLOCK_TOLERANCE / 2 {
            tracing::warn!(behind_by_s = lead_us / 1_000_000, "NATS' clock has moved against the nodes'");
            // If NATS does not answer, the next reading tries again.
            _ = cluster.directory.edit(|listing| listing.clock_lead_us = Some(lead_us)).await;
        }
    }
}
