//! `waypost import collection`

mod fetch;
mod flags;
mod media;
mod preview;
mod send;
mod summary;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use waypost_client::Client;
use waypost_import::collection::{Collection, Error, Options};
use waypost_import::files::{Source, list_folder};
use waypost_import::plan::collection::{ARTISTS, Existing, Plan, ROOMS, USUAL_NAME, WORKS};
use waypost_import::plan::media::{Matches, Sources};

pub use self::flags::CollectionFlags;
use self::media::Uploader;
use self::summary::Summary;
use super::progress::Progress;
use super::report::exit_status;
use crate::connection::Connection;

pub async fn run(flags: CollectionFlags, connection: Connection) -> anyhow::Result<ExitCode> {
    // A dry run needs a server only to say what `--prune` would remove.
    let client = (!flags.dry_run || flags.prune).then(|| connection.client()).transpose()?;
    let collection = read(flags.path.clone(), flags.options()).await?;
    let existing = match &client {
        Some(client) => existing(client).await?,
        None => Existing::default(),
    };
    let plan = Plan::draw_up(&collection, &existing, &flags.name, flags.prune)?;
    let mut matches = flags.wants_media().then(|| match_media(&flags, &collection, &existing, &plan)).transpose()?;
    let (mut changes, mut uploaded) = (None, None);
    match &client {
        Some(client) if !flags.dry_run => {
            let uploader = Uploader::new(client, flags.media.as_deref(), flags.fetch_media, flags.encoding)?;
            changes = Some(send::carry_out(client, plan).await?);
            if let Some(matches) = &mut matches {
                uploaded = Some(uploader.send_all(matches).await?);
            }
        }
        Some(_) => changes = Some(plan.foresee()),
        None => {}
    }
    let summary = Summary::new(&collection, changes).with_media(matches.as_ref(), uploaded);
    let printed = match (flags.dry_run, connection.json) {
        (true, true) => preview::print_json(&collection, matches.as_ref(), &summary),
        (true, false) => preview::print(&collection, matches.as_ref(), &summary),
        (false, true) => summary.print_json(),
        (false, false) => summary.print(),
    };
    exit_status(summary.has_failures(), printed)
}

fn match_media(
    flags: &CollectionFlags,
    collection: &Collection,
    existing: &Existing,
    plan: &Plan,
) -> anyhow::Result<Matches> {
    let list =
        |folder: &PathBuf| list_folder(folder).with_context(|| format!("cannot read the folder {}", folder.display()));
    let (paths, unreadable) = flags.media.as_ref().map(list).transpose()?.unzip();
    let sources = Sources { folder: paths.as_deref(), fetches: flags.fetch_media };
    let mut matches = Matches::find(collection, sources, existing, &plan.changes.refused_ids);
    matches.warnings.extend(unreadable.into_iter().flatten());
    Ok(matches)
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
