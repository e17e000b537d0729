//! `waypost space`

use serde_json::Value;

use super::fields::assignment;
use super::records::{print_deleted, print_list, print_saved};
use super::saving::Saving;
use super::timing::seconds;
use crate::connection::Connection;
use crate::show::Column;

const COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("TIMEZONE", "/timezone"),
    ("PRESENCE_TTL_S", "/presence_ttl_s"),
    ("INBOX_RETENTION_S", "/inbox_retention_s"),
    ("TRACK_RETENTION_S", "/track_retention_s"),
];

#[derive(clap::Args)]
pub struct Space {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a space, or change the settings that are given and keep the rest
    Put {
        /// The space's id
        id: String,
        /// A setting, such as timezone=Europe/Berlin or presence_ttl_s=3600. Repeatable
        #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
        settings: Vec<(String, Value)>,
        /// Keep users' fixes and visits as history for this long: 30d, or 0 to keep none. A new space keeps none
        #[arg(long, value_name = "DURATION", value_parser = seconds)]
        track_retention: Option<f64>,
        #[command(flatten)]
        saving: Saving,
    },
    /// List the spaces
    List,
    /// Delete a space and everything in it
    Delete {
        /// The space's id
        id: String,
    },
}

impl Space {
    pub async fn run(self) -> anyhow::Result<()> {
        let client = self.connection.client()?;
        match self.action {
            Action::Put { id, mut settings, track_retention, saving } => {
                settings.extend(track_retention.map(|seconds| ("track_retention_s".to_owned(), seconds.into())));
                let saved = saving.save(&client.in_space(&id), &[], settings.into_iter().collect()).await?;
                print_saved(&self.connection, "space", &saved)
            }
            Action::List => print_list(&self.connection, COLUMNS, &client.spaces().await?),
            Action::Delete { id } => {
                client.in_space(&id).delete(&[]).await?;
                print_deleted(&self.connection, "space", &id)
            }
        }
    }
}
