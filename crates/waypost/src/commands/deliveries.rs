//! `waypost deliveries`

use serde_json::{Value, json};

use super::records::print_list;
use crate::{
    connection::Connection,
    show::{Column, elements, plain, print_table},
    terminal::{say, say_json, say_verbatim},
};

const COLUMNS: &[Column] = &[
    ("USER", "/user"),
    ("REVISION", "/revision"),
    ("NOTIFIED", "/notified_at"),
    ("READ", "/read_at"),
    ("CHANNELS", "/channels"),
];
const REVISION_COLUMNS: &[Column] = &[
    ("REVISION", "/revision"),
    ("MADE", "/revised_at"),
    ("NOTIFIED", "/notified"),
    ("SENT", "/sent"),
    ("READ", "/read"),
    ("CANCELLED", "/cancelled"),
];

#[derive(clap::Args)]
pub struct Deliveries {
    /// The publication's id
    id: String,
    /// Print only how many got each revision. Staff may ask for this; the list is for services
    #[arg(long)]
    counts: bool,
    /// Print the list as CSV, for a spreadsheet
    #[arg(long, conflicts_with_all = ["counts", "json"])]
    csv: bool,
    #[command(flatten)]
    connection: Connection,
}

impl Deliveries {
    pub async fn run(self) -> anyhow::Result<()> {
        let client = self.connection.client()?;
        if self.counts {
            let report = client.get(&["publications", &self.id, "report"]).await?;
            return if self.connection.json { say_json(&report) } else { print_counts(&report) };
        }
        if self.csv {
            let mut download = client.download(client.url(&["publications", &self.id, "deliveries.csv"])?).await?;
            while let Some(chunk) = download.chunk().await? {
                say_verbatim(&chunk)?;
            }
            return Ok(());
        }
        let mut rows = client.list(&["publications", &self.id, "deliveries"]).await?;
        for row in rows.iter_mut().filter(|_| !self.connection.json) {
            row["channels"] = elements(&row["channels"]).iter().map(in_words).collect();
        }
        print_list(&self.connection, COLUMNS, &rows)
    }
}

/// How one channel fared, as in "phone: sent".
pub(super) fn in_words(channel: &Value) -> String {
    format!("{}: {}", plain(channel.get("id").unwrap_or(&channel["type"])), plain(&channel["outcome"]))
}

fn print_counts(report: &Value) -> anyhow::Result<()> {
    let mut revisions = elements(&report["revisions"]).to_vec();
    if revisions.is_empty() {
        return say(format!("{} notified, {} read", report["notified"], report["read"]));
    }
    for revision in revisions.iter_mut().filter(|revision| revision["approximate"] == true) {
        for figure in ["notified", "sent", "read"] {
            revision[figure] =
                revision[figure].as_u64().map_or(json!("few or none"), |count| format!("about {count}").into());
        }
    }
    print_table(REVISION_COLUMNS, &revisions)
}
