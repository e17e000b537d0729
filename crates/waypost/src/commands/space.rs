//! `waypost space`

use serde_json::Value;

use super::fields::assignment;
use super::records::{print_deleted, print_list, print_saved};
use super::saving::Saving;
use crate::connection::Connection;
use crate::show::Column;

const COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("TIMEZONE", "/timezone"),
    ("PRESENCE_TTL_S", "/presence_ttl_s"),
    ("INBOX_RETENTION_S", "/inbox_retention_s"),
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
            Action::Put { id, settings, saving } => {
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
