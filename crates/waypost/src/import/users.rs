//! `waypost import users`

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use serde_json::{Value, json};
use waypost_client::Client;
use waypost_import::files::{Encoding, Fault, Source};
use waypost_import::plan::Tally;
use waypost_import::plan::users::{DEVICES, Plan, USERS};
use waypost_import::users::{self, Field, Options, Users, field_and_column};

use super::progress::Progress;
use super::report::{exit_status, print_examples, print_faults, print_line};
use super::send::put_all;
use crate::connection::Connection;
use crate::show::{Column, counted, print_table};
use crate::terminal::{say, say_json};

const USERS_SHOWN: usize = 10;
const READS_IN_FLIGHT: usize = 16;

const USER_COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("NAME", "/name"),
    ("ROLE", "/role"),
    ("GROUPS", "/groups"),
    ("TIMEZONE", "/timezone"),
    ("LANGUAGE", "/language"),
    ("TRACKER", "/external_id"),
];

#[derive(clap::Args)]
pub struct UsersFlags {
    /// CSV, .xlsx, JSON or JSON Lines, with a column of ids. Columns that give no field become attributes
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// Show how the file is read, and change nothing. It needs no server
    #[arg(long)]
    dry_run: bool,
    /// Read each id from this column
    #[arg(long, value_name = "COLUMN")]
    id_from: Option<String>,
    /// Read a field from this column: name=Driver, groups=Depot. Repeatable
    #[arg(long = "column", value_name = "FIELD=COLUMN", value_parser = field_and_column)]
    columns: Vec<(Field, String)>,
    /// Keep this column as an attribute, although it is named like a field: role. Repeatable
    #[arg(long = "attr", value_name = "COLUMN")]
    attrs: Vec<String>,
    /// Store this column's attribute as a number, and not as text. Repeatable
    #[arg(long = "number", value_name = "COLUMN")]
    numbers: Vec<String>,
    /// Put every user in this group, besides their others. Repeatable
    #[arg(long = "group", value_name = "GROUP")]
    groups: Vec<String>,
    /// Let the file make services, which may do anything, and change the role of a service
    #[arg(long)]
    allow_services: bool,
    /// The sheet to read, if a workbook holds several tables
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The file's encoding, if it is not detected rightly: windows-1250, utf-16le
    #[arg(long)]
    encoding: Option<Encoding>,
}

impl UsersFlags {
    fn options(&self) -> Options {
        let id = self.id_from.clone().map(|column| (Field::Id, column));
        Options {
            columns: self.columns.iter().cloned().chain(id).collect(),
            attrs: self.attrs.clone(),
            numbers: self.numbers.clone(),
            groups: self.groups.clone(),
            allows_services: self.allow_services,
            encoding: self.encoding,
            sheet: self.sheet.clone(),
        }
    }
}

#[derive(Serialize)]
struct Summary {
    encoding: Option<String>,
    read: usize,
    /// `None` in a dry run.
    changes: Option<Tally>,
    /// `None` in a dry run, and if the file gives no trackers.
    trackers: Option<Tally>,
    failed: Vec<Fault>,
    warnings: Vec<String>,
}

impl Summary {
    fn print(&self) -> anyhow::Result<()> {
        print_line("read", &counted(self.read as u64, "user"))?;
        self.encoding.iter().try_for_each(|encoding| print_line("encoding", encoding))?;
        self.changes.iter().try_for_each(|changes| print_line("users", changes))?;
        self.trackers.iter().try_for_each(|changes| print_line("trackers", changes))?;
        print_line("failed", &counted(self.failed.len() as u64, "row"))
    }
}

pub async fn run(flags: UsersFlags, connection: Connection) -> anyhow::Result<ExitCode> {
    let (client, options) = ((!flags.dry_run).then(|| connection.client()).transpose()?, flags.options());
    let progress = Progress::reading();
    let read = users::read(Source::Path(&flags.path), &options, || progress.step());
    drop(progress);
    let read = read.with_context(|| format!("cannot import {}", flags.path.display()))?;

    let existing = match &client {
        Some(client) => existing(client, &read).await?,
        None => Vec::new(),
    };
    let mut plan = Plan::draw_up(&read.users, existing, &options);
    if let Some(client) = &client {
        carry_out(client, &mut plan).await?;
    }
    let mut summary = Summary {
        encoding: read.layout.encoding(),
        read: read.users.len(),
        changes: client.is_some().then_some(plan.tally),
        trackers: (client.is_some() && read.columns.contains_key(&Field::ExternalId)).then_some(plan.tracker_tally),
        failed: [read.bad_rows.clone(), plan.refused].concat(),
        warnings: [read.warnings.clone(), plan.warnings].concat(),
    };
    summary.failed.sort_by(|one, other| one.origin.cmp(&other.origin));
    print_faults(&summary.warnings, &summary.failed);
    let printed = match (flags.dry_run, connection.json) {
        (true, true) => say_json(&json!({"columns": read.columns, "users": read.users, "summary": summary})),
        (true, false) => print_preview(&read, &summary),
        (false, true) => say_json(&json!(summary)),
        (false, false) => summary.print(),
    };
    exit_status(!summary.failed.is_empty(), printed)
}

/// The space's users. Those to whom the file gives a tracker come with their devices.
async fn existing(client: &Client, read: &Users) -> anyhow::Result<Vec<Value>> {
    let tracked =
        &BTreeSet::from_iter(read.users.iter().filter(|user| user.external_id.is_some()).map(|user| &*user.id));
    let with_devices = |mut user: Value| async move {
        if let Some(id) = user["id"].as_str().and_then(|id| tracked.get(id)) {
            user[DEVICES] = client.list(&[USERS, &[id, DEVICES]].concat()).await?.into();
        }
        anyhow::Ok(user)
    };
    stream::iter(client.list(USERS).await?).map(with_devices).buffered(READS_IN_FLIGHT).try_collect().await
}

async fn carry_out(client: &Client, plan: &mut Plan) -> anyhow::Result<()> {
    let progress = Progress::counting("saving", plan.users.len(), "user");
    plan.refused.extend(put_all(client, "user", USERS, &plan.users, &mut plan.tally, &progress).await?);
    drop(progress);
    for (verb, puts, tally) in
        [("freeing", &plan.releases, &mut Tally::default()), ("saving", &plan.trackers, &mut plan.tracker_tally)]
    {
        let progress = Progress::counting(verb, puts.len(), "tracker");
        plan.refused.extend(put_all(client, "tracker of", USERS, puts, tally, &progress).await?);
    }
    Ok(())
}

fn print_preview(read: &Users, summary: &Summary) -> anyhow::Result<()> {
    say(format!("Read as {}.", read.layout))?;
    say("")?;
    let sources = read.columns.iter().map(|(field, names)| json!({"field": field, "names": names}));
    print_table(&[("FIELD", "/field"), ("COLUMN", "/names")], &Vec::from_iter(sources))?;
    say("")?;
    print_table(USER_COLUMNS, &Vec::from_iter(read.users.iter().take(USERS_SHOWN).map(|user| json!(user))))?;
    if let Some(more @ 1..) = read.users.len().checked_sub(USERS_SHOWN) {
        say(format!("and {}, which --json lists", counted(more as u64, "more user")))?;
    }
    say("")?;
    print_examples("Attributes", read.users.iter().flat_map(|user| user.attrs.keys().map(String::as_str)).collect())?;
    summary.print()?;
    say("This was a dry run: nothing was changed.")
}
