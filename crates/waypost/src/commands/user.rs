//! `waypost user`

use serde_json::json;

use super::fields::{Attributes, given};
use super::records::Records;
use crate::connection::Connection;
use crate::show::Column;

const COLUMNS: &[Column] = &[("ID", "/id"), ("NAME", "/name"), ("ROLE", "/role"), ("GROUPS", "/groups")];

#[derive(clap::Args)]
pub struct User {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a user, or replace their name, role, groups and attributes
    Put {
        /// The user's id
        id: String,
        /// The name that people see
        #[arg(long)]
        name: Option<String>,
        /// A member acts for themself, staff also manage places and publications, and a service may do anything
        #[arg(long, default_value = "member", value_parser = ["member", "staff", "service"])]
        role: String,
        /// A group that they are in. Repeatable
        #[arg(long = "group", value_name = "GROUP")]
        groups: Vec<String>,
        #[command(flatten)]
        attributes: Attributes,
    },
    /// List the users
    List,
    /// Delete a user and everything of theirs
    Delete {
        /// The user's id
        id: String,
    },
}

impl User {
    pub async fn run(self) -> anyhow::Result<()> {
        let users = Records { connection: &self.connection, noun: "user", path: &["users"] };
        match self.action {
            Action::Put { id, name, role, groups, attributes } => {
                let fields = json!({"name": name, "role": role, "groups": groups, "attrs": attributes.json()});
                users.put(&id, &given(fields)).await
            }
            Action::List => users.list(COLUMNS).await,
            Action::Delete { id } => users.delete(&id).await,
        }
    }
}
