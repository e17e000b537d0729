//! Saves records, many calls at a time.

use anyhow::Context;
use futures_util::{StreamExt, stream};
use waypost_client::{Client, Saved};
use waypost_import::files::Fault;
use waypost_import::plan::{Put, Tally};

use super::progress::Progress;

/// The server syncs once for all the calls that are waiting, so one call at a time would pay for a sync each.
pub const CALLS_IN_FLIGHT: usize = 32;

/// Returns the records that were refused for what they hold. Any other failure would meet every call, so it is fatal.
pub async fn put_all(
    client: &Client,
    noun: &str,
    path: &[&str],
    puts: &[Put],
    tally: &mut Tally,
    progress: &Progress,
) -> anyhow::Result<Vec<Fault>> {
    let calls = puts.iter().map(|put| async move {
        let path = [path, &[put.id.as_str()]].concat();
        let answer = match put.old {
            Some(_) => client.patch(&path, &put.body).await.map(|record| Saved { record, created: false }),
            None => client.put(&path, &put.body).await,
        };
        (put, answer)
    });
    let mut answers = stream::iter(calls).buffer_unordered(CALLS_IN_FLIGHT);
    let mut refused = Vec::new();
    while let Some((put, answer)) = answers.next().await {
        match answer {
            // The file only spelt a value another way, such as a time in another zone.
            Ok(saved) if put.old.as_ref() == Some(&saved.record) => tally.unchanged += 1,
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

pub fn stopped_at(noun: &str, id: &str) -> String {
    format!("the import stopped at the {noun} {id:?}, and can be run again to finish")
}
