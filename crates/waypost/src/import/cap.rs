//! `waypost import cap`

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Context;
use serde_json::json;
use waypost_client::{Client, types::CapOutcome};

use super::report::exit_status;
use crate::{
    connection::Connection,
    terminal::{say, say_json, warn},
};

#[derive(clap::Args)]
pub struct CapFlags {
    /// CAP 1.1 or 1.2 messages, one to a file. They are applied in this order, and one that fails stops no other
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub async fn run(flags: CapFlags, connection: Connection) -> anyhow::Result<ExitCode> {
    let (client, mut has_failures, mut printed) = (connection.client()?, false, Ok(()));
    for path in &flags.files {
        match send(&client, path).await? {
            Ok(outcome) => printed = printed.and(print(&connection, path, outcome)),
            Err(cause) => {
                has_failures = true;
                warn(format!("error: {}: {cause}", path.display()));
            }
        }
    }
    exit_status(has_failures, printed)
}

/// The inner error is about this file. The outer one would meet every file.
async fn send(client: &Client, path: &Path) -> anyhow::Result<Result<CapOutcome, String>> {
    let bytes = match std::fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) => return Ok(Err(error.to_string())),
    };
    match client.import_cap(bytes).await {
        Err(error) if matches!(error.status(), Some(400 | 409 | 413)) => Ok(Err(error.to_string())),
        answer => answer.map(Ok).with_context(|| format!("the import stopped at {}", path.display())),
    }
}

fn print(connection: &Connection, path: &Path, outcome: CapOutcome) -> anyhow::Result<()> {
    let file = path.display();
    if connection.json {
        let mut line = json!(outcome);
        line["file"] = file.to_string().into();
        return say_json(&line);
    }
    outcome.warnings.iter().for_each(|warning| warn(format!("warning: {file}: {warning}")));
    say(format!("{file}: {} {}", outcome.action, outcome.publications.join(", ")).trim_end())
}
