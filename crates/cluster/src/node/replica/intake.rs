//! Puts the calls that followers forward into the owner's queue.

use std::{sync::Arc, time::Duration};

use tokio::sync::mpsc;
use waypost_model::{Code, Refusal};
use waypost_runtime::host::{Chunk, Job, Responder, SpaceHandle};

use super::{Forwarded, ForwardedCall};
use crate::{
    nats::{CallAssembler, CallSubscription},
    node::Cluster,
};

/// Older packets are dropped. They were delayed on the way, and their caller may have given up and done the opposite
/// through another node.
const OLDEST_CALL: Duration = Duration::from_secs(4);

/// Queues forwarded calls until the subscription ends. `chunks` is weak, so that the appends end when the actor does.
pub async fn run(
    cluster: Cluster,
    space: Arc<SpaceHandle>,
    mut calls: CallSubscription,
    epoch: u64,
    chunks: mpsc::WeakSender<Chunk>,
) {
    let (host, membership, mut intake) = (&cluster.host, &cluster.membership, CallAssembler::new(epoch));
    while let Some(packet) = calls.next().await {
        let age = Duration::from_millis(membership.uptime_ms().saturating_sub(packet.owners_uptime_ms));
        if age > OLDEST_CALL + membership.between_reports() {
            continue;
        }
        let mut refused = Vec::new();
        for (ticket, call) in intake.take(packet) {
            let unknown =
                |_| Refusal::new(Code::Unavailable, "the space's owner runs a release that does not know this call");
            let queued =
                minicbor::decode::<ForwardedCall>(&call).map_err(unknown).and_then(|Forwarded(request, metered)| {
                    space.enqueue(host, Job { request, metered, responder: Responder::forwarded(ticket) })
                });
            refused.extend(queued.err().map(|refusal| (Responder::forwarded(ticket), Err(refusal))));
        }
        if !refused.is_empty()
            && let Some(chunks) = chunks.upgrade()
        {
            _ = chunks.send(Chunk::of(space.clone(), Vec::new(), None, refused)).await;
        }
    }
}
