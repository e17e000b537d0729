//! Carries out a plan, many calls at a time.

use anyhow::Context;
use futures_util::{StreamExt, stream};
use waypost_client::Client;
use waypost_collection::Fault;

use super::plan::{ARTISTS, Plan, Put, ROOMS, WORKS};
use super::progress::Progress;
use super::summary::{Changes, Tally};

/// The server syncs once for all the calls that are waiting, so one call at a time would pay for a sync each.
const CALLS_IN_FLIGHT: usize = 32;

pub async fn carry_out(client: &Client, plan: Plan) -> anyhow::Result<Changes> {
    let mut changes = plan.changes;
    // Rooms must exist before their works, and a visitor who is told of a work should find its artist known.
    for (noun, path, puts, tally) in [
        ("room", ROOMS, &plan.rooms, &mut changes.rooms),
        ("artist", ARTISTS, &plan.artists, &mut changes.artists),
        ("work", WORKS, &plan.works, &mut changes.works),
    ] {
        changes.refused.extend(put_all(client, noun, path, puts, tally).await?);
    }
    remove_all(client, &plan.removals).await?;
    changes.removed = plan.removals;
    Ok(changes)
}

/// Returns the records that were refused for what they hold. Any other failure would meet every call, so it is fatal.
async fn put_all(
    client: &Client,
    noun: &str,
    path: &[&str],
    puts: &[Put],
    tally: &mut Tally,
) -> anyhow::Result<Vec<Fault>> {
    let progress = Progress::counting("saving", puts.len(), noun);
    let calls =
        puts.iter().map(|put| async move { (put, client.put(&[path, &[put.id.as_str()]].concat(), &put.body).await) });
    let mut answers = stream::iter(calls).buffer_unordered(CALLS_IN_FLIGHT);
    let mut refused = Vec::new();
    while let Some((put, answer)) = answers.next().await {
        match answer {
            Ok(saved) => tally.count(saved.created),
            Err(error) if matches!(error.status(), Some(400 | 409 | 413)) => {
                let cause = format!("the server refused the {noun} \"{}\": {error}", put.id);
                refused.push(Fault::new(put.origin.clone(), cause));
            }
            Err(error) => return Err(error).with_context(|| stopped_at(noun, &put.id)),
        }
        progress.step();
    }
    Ok(refused)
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

fn stopped_at(noun: &str, id: &str) -> String {
    format!("the import stopped at the {noun} {id:?}, and can be run again to finish")
}
