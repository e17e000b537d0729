//! Puts the calls that followers forward into the owner's queue.

use std::{sync::Arc, time::Duration};

use tokio::sync::mpsc;
use waypost_model::{Code, Refusal};
use waypost_runtime::host::{Answerer, Chunk, Job, SpaceHandle};

use super::{Forwarded, ForwardedCall};
use crate::{
    nats::{Calls, Intake},
    node::Cluster,
};

/// An older call was held up on the way. Its caller may have given up, and done the opposite through another node.
const OLDEST_CALL: Duration = Duration::from_secs(4);

/// `chunks` is weak, so that the appends end with the engine.
pub async fn run(
    cluster: Cluster,
    space: Arc<SpaceHandle>,
    mut calls: Calls,
    epoch: u64,
    chunks: mpsc::WeakSender<Chunk>,
) {
    let (host, roster, mut intake) = (&cluster.host, &cluster.roster, Intake::new(epoch));
    while let Some(parcel) = calls.next().await {
        let age = Duration::from_millis(roster.uptime_ms().saturating_sub(parcel.owners_uptime_ms));
        if age > OLDEST_CALL + roster.between_reports() {
            continue;
        }
        let mut refused = Vec::new();
        for (ticket, call) in intake.take(parcel) {
            let unknown =
                |_| Refusal::new(Code::Unavailable, "the space's owner runs a release that does not know this call");
            let queued =
                minicbor::decode::<ForwardedCall>(&call).map_err(unknown).and_then(|Forwarded(request, metered)| {
                    space.enqueue(host, Job { request, metered, answerer: Answerer::forwarded(ticket) })
                });
            refused.extend(queued.err().map(|refusal| (Answerer::forwarded(ticket), Err(refusal))));
        }
        if !refused.is_empty()
            && let Some(chunks) = chunks.upgrade()
        {
            _ = chunks.send(Chunk::of(space.clone(), Vec::new(), None, refused)).await;
        }
    }
}
