//! `waypost import places`

mod flags;
mod preview;
mod summary;

use std::path::PathBuf;
use std::process::ExitCode;

use waypost_client::Client;
use waypost_import::files::Source;
use waypost_import::geofiles::places::{self, Input, Options, Places};
use waypost_import::plan::places::{PLACES, Plan};

pub use self::flags::PlacesFlags;
use self::summary::Summary;
use super::progress::Progress;
use super::report::exit_status;
use super::send::put_all;
use crate::connection::Connection;

pub async fn run(flags: PlacesFlags, connection: Connection) -> anyhow::Result<ExitCode> {
    let client = (!flags.dry_run).then(|| connection.client()).transpose()?;
    let read = read(&flags.paths, &flags.options())?;
    let mut summary = Summary::of_reading(&read);
    if let Some(client) = &client {
        let plan = Plan::draw_up(&read.places, client.list(PLACES).await?, flags.create_parents);
        carry_out(client, plan, &mut summary).await?;
    }
    summary.print_faults();
    let printed = match (flags.dry_run, connection.json) {
        (true, true) => preview::print_json(&read, &summary),
        (true, false) => preview::print(&read, &summary),
        (false, true) => summary.print_json(),
        (false, false) => summary.print(),
    };
    exit_status(!summary.failed.is_empty(), printed)
}

fn read(paths: &[PathBuf], options: &Options) -> Result<Places, places::Error> {
    let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    let inputs: Vec<_> =
        names.iter().zip(paths).map(|(name, path)| Input { name, source: Source::Path(path) }).collect();
    let progress = Progress::reading();
    places::read(&inputs, options, || progress.step())
}

async fn carry_out(client: &Client, mut plan: Plan, summary: &mut Summary) -> anyhow::Result<()> {
    summary.failed.append(&mut plan.refused);
    let progress = Progress::counting("saving", plan.generations.values().map(Vec::len).sum(), "place");
    for puts in plan.generations.values() {
        summary.failed.extend(put_all(client, "place", PLACES, puts, &mut plan.tally, &progress).await?);
    }
    summary.failed.sort_by(|one, other| one.origin.cmp(&other.origin));
    summary.changes = Some(plan.tally);
    Ok(())
}
