//! Moves spaces off overloaded nodes. The coordinator does so automatically, and any node does so for an operator.

use std::time::Duration;

use waypost_model::Refusal;

use crate::{
    nats::{
        NodeState,
        balance::{Placement, PlannedMove},
    },
    node::{Cluster, requests::NodeRequest},
};

const POLL_INTERVAL: Duration = Duration::from_secs(1);
/// The load must be uneven this many times in a row, so that a burst moves nothing.
const POLLS_BEFORE_MOVING: usize = 5;

pub async fn run(cluster: Cluster) {
    let mut uneven_polls = 0;
    loop {
        tokio::time::sleep(POLL_INTERVAL).await;
        let view = cluster.view();
        // Plan only when every space has an owner that is staying, since the loads will change until then.
        let is_settled = |number: &u64| {
            let owner = view.owner(*number);
            view.broken(*number).is_some() || owner.is_some_and(|(report, ..)| report.state == NodeState::Serving)
        };
        let may_plan = view.is_coordinator() && cluster.directory.listing().spaces.values().all(is_settled);
        let plan = if may_plan { Placement::of(&view, false).plan() } else { Vec::new() };
        uneven_polls = if plan.is_empty() { 0 } else { uneven_polls + 1 };
        if uneven_polls >= POLLS_BEFORE_MOVING {
            uneven_polls = 0;
            if let Err(refusal) = cluster.make_moves(&plan).await {
                tracing::warn!(cause = refusal.detail, "a space could not be moved");
            }
        }
    }
}

impl Cluster {
    /// Makes the moves in order. Stops at the first failure, since later moves may need the room that it would have
    /// made.
    pub async fn make_moves(&self, plan: &[PlannedMove]) -> Result<(), Refusal> {
        for &PlannedMove { space, from, to } in plan {
            self.ask(from, &NodeRequest::HandOver(space, to)).await?;
            tracing::info!(space, %from, %to, "moved a space to even out the load");
        }
        Ok(())
    }
}
