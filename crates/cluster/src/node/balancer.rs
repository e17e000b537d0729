//! Moves spaces off hot nodes. One node does it unasked, and any does it for an operator.

use std::time::Duration;

use waypost_model::Refusal;

use super::{Cluster, asks::Ask};
use crate::nats::{
    NodeState,
    balance::{Layout, Move},
};

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
/// So that a burst moves nothing.
const LOOKS_TO_BE_SURE: usize = 5;

pub async fn run(cluster: Cluster) {
    let mut uneven_looks = 0;
    loop {
        tokio::time::sleep(BETWEEN_LOOKS).await;
        let census = cluster.census();
        // Until each space has a lasting owner, the loads are not yet what they will be.
        let is_settled = |number: &u64| {
            let owner = census.owner(*number);
            census.broken(*number).is_some() || owner.is_some_and(|(report, ..)| report.state == NodeState::Serving)
        };
        let may_plan = census.is_led_by_me() && cluster.directory.listing().spaces.values().all(is_settled);
        let plan = if may_plan { Layout::of(&census, false).plan() } else { Vec::new() };
        uneven_looks = if plan.is_empty() { 0 } else { uneven_looks + 1 };
        if uneven_looks >= LOOKS_TO_BE_SURE {
            uneven_looks = 0;
            if let Err(refusal) = cluster.make_moves(&plan).await {
                tracing::warn!(cause = refusal.detail, "a space could not be moved");
            }
        }
    }
}

impl Cluster {
    /// It stops at the first that fails, since later ones may count on the room that it made.
    pub async fn make_moves(&self, plan: &[Move]) -> Result<(), Refusal> {
        for &Move { space, from, to } in plan {
            self.ask(from, &Ask::HandOver(space, to)).await?;
            tracing::info!(space, %from, %to, "moved a space to even out the load");
        }
        Ok(())
    }
}
