//! Carries out a plan.

use anyhow::Context;
use futures_util::{StreamExt, stream};
use waypost_client::Client;
use waypost_import::plan::collection::{ARTISTS, Changes, Plan, ROOMS, WORKS};

use crate::import::progress::Progress;
use crate::import::send::{CALLS_IN_FLIGHT, put_all, stopped_at};

pub async fn carry_out(client: &Client, plan: Plan) -> anyhow::Result<Changes> {
    let mut changes = plan.changes;
    // Rooms must exist before their works, and a visitor who is told of a work should find its artist known.
    for (noun, path, puts, tally) in [
        ("room", ROOMS, &plan.rooms, &mut changes.rooms),
        ("artist", ARTISTS, &plan.artists, &mut changes.artists),
        ("work", WORKS, &plan.works, &mut changes.works),
    ] {
        let progress = Progress::counting("saving", puts.len(), noun);
        changes.refused.extend(put_all(client, noun, path, puts, tally, &progress).await?);
    }
    remove_all(client, &plan.removals).await?;
    changes.removed = plan.removals;
    Ok(changes)
}

async fn remove_all(client: &Client, ids: &[String]) -> anyhow::Result<()> {
    let progress = Progress::counting("removing", ids.len(), "work");
    let calls = ids.iter().map(|id| async move { (id, client.delete(&[WORKS, &[id.as_str()]].concat()).await) });
    let mut answers = stream::iter(calls).buffer_unordered(CALLS_IN_FLIGHT);
    while let Some((id, answer)) = answers.next().await {
        match answer {
            Err(error) if error.status() != Some(404) => return Err(error).with_context(|| stopped_at("work", id)),
            _ => progress.step(),
        }
    }
    Ok(())
}
