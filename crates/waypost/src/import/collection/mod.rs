//! `waypost import collection`

mod flags;
mod preview;
mod send;
mod summary;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use waypost_client::Client;
use waypost_import::collection::{Collection, Error, Options};
use waypost_import::files::Source;
use waypost_import::plan::collection::{ARTISTS, Existing, Plan, ROOMS, USUAL_NAME, WORKS};

pub use self::flags::CollectionFlags;
use self::summary::Summary;
use super::progress::Progress;
use super::report::exit_status;
use crate::connection::Connection;

pub async fn run(flags: CollectionFlags, connection: Connection) -> anyhow::Result<ExitCode> {
    // A dry run needs a server only to say what `--prune` would remove.
    let client = (!flags.dry_run || flags.prune).then(|| connection.client()).transpose()?;
    let collection = read(flags.path.clone(), flags.options()).await?;
    let mut changes = None;
    if let Some(client) = &client {
        let plan = Plan::draw_up(&collection, &existing(client).await?, &flags.name, flags.prune)?;
        changes = Some(if flags.dry_run { plan.foresee() } else { send::carry_out(client, plan).await? });
    }
    let summary = Summary::new(&collection, changes);
    let printed = match (flags.dry_run, connection.json) {
        (true, true) => preview::print_json(&collection, &summary),
        (true, false) => preview::print(&collection, &summary),
        (false, true) => summary.print_json(),
        (false, false) => summary.print(),
    };
    exit_status(summary.has_failures(), printed)
}

/// Imports an export as the command does with no flags. Bad rows are reported, and are not an error.
pub async fn upload(client: &Client, path: &Path) -> anyhow::Result<()> {
    let collection = read(path.to_owned(), Options::default()).await?;
    let plan = Plan::draw_up(&collection, &existing(client).await?, USUAL_NAME, false)?;
    Summary::new(&collection, Some(send::carry_out(client, plan).await?)).print()
}

async fn existing(client: &Client) -> anyhow::Result<Existing> {
    Ok(Existing::new(client.list(ROOMS).await?, client.list(ARTISTS).await?, client.list(WORKS).await?))
}

/// Reads on a thread of its own, since the demo's server shares this runtime.
async fn read(path: PathBuf, options: Options) -> anyhow::Result<Collection> {
    tokio::task::spawn_blocking(move || {
        let progress = Progress::reading();
        waypost_import::collection::read(Source::Path(&path), &options, || progress.step())
            .map_err(with_advice)
            .with_context(|| format!("cannot import {}", path.display()))
    })
    .await?
}

fn with_advice(error: Error) -> anyhow::Error {
    match &error {
        Error::MissingField { field, .. } | Error::BlankField { field, .. } => {
            anyhow!("{error}\nhint: name it with `import collection --column {field}=COLUMN`")
        }
        _ => error.into(),
    }
}
