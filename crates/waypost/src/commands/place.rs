//! `waypost place`

use serde_json::json;

use super::fields::{Attributes, given};
use super::records::Records;
use crate::connection::Connection;
use crate::show::{Column, elements, plain};
use crate::terminal::{say, say_json};

const COLUMNS: &[Column] =
    &[("ID", "/id"), ("NAME", "/name"), ("KIND", "/kind"), ("PARENT", "/parent"), ("ALIASES", "/aliases")];

#[derive(clap::Args)]
pub struct Place {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a place, or replace it whole
    Put {
        /// The place's id
        id: String,
        /// The name that people see
        #[arg(long)]
        name: Option<String>,
        /// What sort of place it is, such as gallery
        #[arg(long)]
        kind: Option<String>,
        /// The place that it is part of
        #[arg(long, value_name = "ID")]
        parent: Option<String>,
        /// Another way to report it, such as a beacon's id. Repeatable
        #[arg(long = "alias", value_name = "ALIAS")]
        aliases: Vec<String>,
        #[command(flatten)]
        attributes: Attributes,
    },
    /// List the places
    List,
    /// List the users in a place whom the token may see
    Occupants {
        /// The place's id
        id: String,
    },
    /// Delete a place. Its children and occupants move up to its parent
    Delete {
        /// The place's id
        id: String,
    },
}

impl Place {
    pub async fn run(self) -> anyhow::Result<()> {
        let places = Records { connection: &self.connection, noun: "place", path: &["places"] };
        match self.action {
            Action::Put { id, name, kind, parent, aliases, attributes } => {
                let fields = json!({"name": name, "kind": kind, "parent": parent, "aliases": aliases, "attrs": attributes.json()});
                places.put(&id, &given(fields)).await
            }
            Action::List => places.list(COLUMNS).await,
            Action::Occupants { id } => print_occupants(&self.connection, &id).await,
            Action::Delete { id } => places.delete(&id).await,
        }
    }
}

async fn print_occupants(connection: &Connection, place: &str) -> anyhow::Result<()> {
    let occupants = connection.client()?.get(&["places", place, "occupants"]).await?;
    match elements(&occupants["items"]) {
        _ if connection.json => say_json(&occupants),
        [] => say("none"),
        users => users.iter().try_for_each(|user| say(plain(user))),
    }
}
