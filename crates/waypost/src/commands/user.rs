//! `waypost user`

use serde_json::json;

use super::fields::{Attributes, given};
use super::records::Records;
use super::saving::Saving;
use super::timing::seconds;
use crate::connection::Connection;
use crate::show::Column;

const COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("NAME", "/name"),
    ("ROLE", "/role"),
    ("GROUPS", "/groups"),
    ("TIMEZONE", "/timezone"),
    ("LANGUAGE", "/language"),
    ("TRACK_RETENTION_S", "/track_retention_s"),
];

#[derive(clap::Args)]
pub struct User {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a user, or change what these flags give and keep the rest
    Put(Box<Put>),
    /// List the users
    List,
    /// Delete a user and everything of theirs
    Delete {
        /// The user's id
        id: String,
    },
}

#[derive(clap::Args)]
struct Put {
    /// The user's id
    id: String,
    /// The name that people see
    #[arg(long)]
    name: Option<String>,
    /// A member acts for themself, staff also manage places and publications, and a service may do anything. A new user is a member
    #[arg(long, value_parser = ["member", "staff", "service"])]
    role: Option<String>,
    /// A group that they are in, in place of their old ones. Repeatable
    #[arg(long = "group", value_name = "GROUP")]
    groups: Vec<String>,
    #[command(flatten)]
    attributes: Attributes,
    /// The time zone of their schedules, such as Europe/Berlin. Default: the space's
    #[arg(long, value_name = "ZONE")]
    timezone: Option<String>,
    /// The language in which they get items and messages, such as fr or pt-BR
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
    /// How long after their last report they are nowhere: 10m, 12h. Default: the space's setting
    #[arg(long, value_name = "DURATION", value_parser = seconds)]
    presence_ttl: Option<f64>,
    /// How long their fixes and visits are kept as history: 30d, or 0 to keep none. Default: the space's setting
    #[arg(long, value_name = "DURATION", value_parser = seconds)]
    track_retention: Option<f64>,
    #[command(flatten)]
    saving: Saving,
}

impl User {
    pub async fn run(self) -> anyhow::Result<()> {
        let users = Records { connection: &self.connection, noun: "user", path: &["users"] };
        match self.action {
            Action::Put(put) => {
                let Put {
                    id,
                    name,
                    role,
                    groups,
                    attributes,
                    timezone,
                    language,
                    presence_ttl,
                    track_retention,
                    saving,
                } = *put;
                let fields = json!({
                    "name": name,
                    "role": role,
                    "groups": groups,
                    "attrs": attributes.json(),
                    "timezone": timezone,
                    "language": language,
                    "presence_ttl_s": presence_ttl,
                    "track_retention_s": track_retention,
                });
                users.save(&id, given(fields), &saving).await
            }
            Action::List => users.list(COLUMNS).await,
            Action::Delete { id } => users.delete(&id).await,
        }
    }
}
