//! Saves and deletes records, in batches.

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use waypost_client::{Client, Error, Problem};
use waypost_import::files::Fault;
use waypost_import::plan::{Put, Tally};

use super::progress::Progress;

const CALLS_IN_BATCH: usize = 500;
/// What a reverse proxy usually lets through.
const BYTES_IN_BATCH: usize = 1_000_000;

/// The result of one call.
#[derive(Deserialize)]
struct Outcome {
    status: u16,
    #[serde(default)]
    unchanged: bool,
    error: Option<Problem>,
}

/// Returns the records that were refused for what they hold. Any other failure would meet every call, so it is fatal.
pub async fn put_all(
    client: &Client,
    noun: &str,
    path: &[&str],
    puts: &[Put],
    tally: &mut Tally,
    progress: &Progress,
) -> anyhow::Result<Vec<Fault>> {
    let call = |put: &Put| {
        let method = if put.old.is_some() { "PATCH" } else { "PUT" };
        json!({"method": method, "path": put.path(path), "body": put.body})
    };
    let (mut refused, mut rest) = (Vec::new(), puts);
    while let Some(first) = rest.first() {
        let outcomes = send_some(client, rest.iter().map(call)).await.with_context(|| stopped_at(noun, &first.id))?;
        let (sent, later) = rest.split_at(outcomes.len());
        for (put, outcome) in sent.iter().zip(outcomes) {
            match outcome.error {
                // The file only spelt a value another way, such as a time in another zone.
                None if outcome.unchanged => tally.unchanged += 1,
                None => tally.count(outcome.status == 201),
                Some(problem) if matches!(problem.status, 400 | 404 | 409 | 413) => {
                    let cause = format!("the server refused the {noun} \"{}\": {problem}", put.id);
                    refused.push(Fault::new(put.origin.clone(), cause));
                }
                Some(problem) => return Err(Error::from(problem)).with_context(|| stopped_at(noun, &put.id)),
            }
            progress.step();
        }
        rest = later;
    }
    Ok(refused)
}

/// A record that is already gone is no failure.
pub async fn delete_all(client: &Client, noun: &str, path: &[&str], ids: &[String]) -> anyhow::Result<()> {
    let progress = Progress::counting("removing", ids.len(), noun);
    let call = |id: &String| json!({"method": "DELETE", "path": ([path, &[id.as_str()]].concat())});
    let mut rest = ids;
    while let Some(first) = rest.first() {
        let outcomes = send_some(client, rest.iter().map(call)).await.with_context(|| stopped_at(noun, first))?;
        let (sent, later) = rest.split_at(outcomes.len());
        for (id, outcome) in sent.iter().zip(outcomes) {
            match outcome.error.filter(|problem| problem.status != 404) {
                Some(problem) => return Err(Error::from(problem)).with_context(|| stopped_at(noun, id)),
                None => progress.step(),
            }
        }
        rest = later;
    }
    Ok(())
}

/// Sends as many of the first calls as fit in one batch, and at least one.
async fn send_some(client: &Client, calls: impl Iterator<Item = Value>) -> anyhow::Result<Vec<Outcome>> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    for call in calls.take(CALLS_IN_BATCH) {
        bytes += call.to_string().len();
        if bytes > BYTES_IN_BATCH && !batch.is_empty() {
            break;
        }
        batch.push(call);
    }
    loop {
        match client.post(&["batch"], &json!({"calls": batch})).await {
            Err(error) if error.status() == Some(413) && batch.len() > 1 => batch.truncate(batch.len() / 2),
            Err(Error::Refused(problem)) if problem.status == 413 => {
                return Ok(vec![Outcome { status: problem.status, unchanged: false, error: Some(problem) }]);
            }
            answer => {
                let outcomes = Vec::<Outcome>::deserialize(&answer?["results"])?;
                ensure!(outcomes.len() == batch.len(), "the server did not answer each call of a batch");
                return Ok(outcomes);
            }
        }
    }
}

pub fn stopped_at(noun: &str, id: &str) -> String {
    format!("the import stopped at the {noun} {id:?}, and can be run again to finish")
}
