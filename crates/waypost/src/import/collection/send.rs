//! Carries out a plan.

use waypost_client::Client;
use waypost_import::plan::collection::{ARTISTS, Changes, Plan, ROOMS, WORKS};

use crate::import::progress::Progress;
use crate::import::send::{delete_all, put_all};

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
    delete_all(client, "work", WORKS, &plan.removals).await?;
    changes.removed = plan.removals;
    Ok(changes)
}
