//! `waypost import places`

mod flags;
mod preview;
mod summary;

use std::path::PathBuf;
use std::process::ExitCode;

use waypost_client::Client;
use waypost_import::files::Source;
use waypost_import::geofiles::places::{self, Input, Options, Places};
use waypost_import::plan::places::{Choices, PLACES, Plan, ROW_FAILED};

pub use self::flags::PlacesFlags;
use self::summary::Summary;
use super::progress::Progress;
use super::report::exit_status;
use super::send::{delete_all, put_all};
use crate::connection::Connection;

pub async fn run(flags: PlacesFlags, connection: Connection) -> anyhow::Result<ExitCode> {
    let choices = flags.choices();
    // A dry run needs a server only to say what `--prune` would remove.
    let client = (!flags.dry_run || choices.prune).then(|| connection.client()).transpose()?;
    let read = read(&flags.paths, &flags.options())?;
    let mut summary = Summary::of_reading(&read, &choices);
    match &client {
        Some(client) => {
            let mut plan = Plan::draw_up(&read, client.list(PLACES).await?, &choices)?;
            if flags.dry_run {
                plan.tally = plan.tally.after(plan.generations.values().flatten());
            } else {
                carry_out(client, &mut plan, &choices).await?;
            }
            summary.add(plan);
        }
        None => {
            // A parent that the files lack may well be in the space.
            let choices = Choices { create_parents: true, ..choices };
            summary.visible_to = Plan::draw_up(&read, Vec::new(), &choices)?.visible_to;
        }
    }
    summary.print_faults();
    let printed = match (flags.dry_run, connection.json) {
        (true, true) => preview::print_json(&read, &summary),
        (true, false) => preview::print(&read, &summary),
        (false, true) => summary.print_json(),
        (false, false) => summary.print(),
    };
    exit_status(summary.has_failures(), printed)
}

fn read(paths: &[PathBuf], options: &Options) -> Result<Places, places::Error> {
    let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    let inputs: Vec<_> =
        names.iter().zip(paths).map(|(name, path)| Input { name, source: Source::Path(path) }).collect();
    let progress = Progress::reading();
    places::read(&inputs, options, || progress.step())
}

async fn carry_out(client: &Client, plan: &mut Plan, choices: &Choices) -> anyhow::Result<()> {
    let progress = Progress::counting("saving", plan.generations.values().map(Vec::len).sum(), "place");
    for puts in plan.generations.values() {
        plan.refused.extend(put_all(client, "place", PLACES, puts, &mut plan.tally, &progress).await?);
    }
    drop(progress);
    if choices.prune && !plan.refused.is_empty() {
        plan.withhold_prune(ROW_FAILED);
    }
    delete_all(client, "place", PLACES, &plan.removals).await
}
