//! `waypost token`

use serde_json::{Value, json};

use super::fields::{given, moment};
use super::records::Records;
use crate::connection::Connection;
use crate::show::{Column, plain};
use crate::terminal::{say, say_json};

const COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("NAME", "/name"),
    ("SCOPE", "/scope"),
    ("DEVICE", "/device"),
    ("CREATED", "/created_at"),
    ("EXPIRES", "/expires_at"),
];

#[derive(clap::Args)]
pub struct Token {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a token and print it. It cannot be shown again
    Create {
        /// Whose token it is
        user: String,
        #[command(flatten)]
        fields: TokenFields,
        /// What it may do
        #[arg(long, value_enum, default_value_t = Scope::Full)]
        scope: Scope,
    },
    /// List a user's tokens, without their secrets
    List {
        /// Whose tokens to list
        user: String,
    },
    /// Revoke a token, and close its streams
    Delete {
        /// Whose token it is
        user: String,
        /// The token's id, from `token list`
        #[arg(allow_hyphen_values = true)]
        id: String,
    },
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Scope {
    /// All that its user may
    Full,
    /// Only report where its user is
    Report,
    /// Report, and get the friends in the answer to OwnTracks
    ReportAndFriends,
}

#[derive(clap::Args)]
pub struct TokenFields {
    /// What the token is for, such as "Ann's phone"
    #[arg(long)]
    name: Option<String>,
    /// When the token expires: a time (2031-05-01T18:00:00Z), or how long from now (90m, 2h, 7d)
    #[arg(long, value_name = "TIME", value_parser = moment)]
    expires: Option<String>,
    /// The user's device that every report with this token comes from
    #[arg(long, value_name = "ID")]
    device: Option<String>,
}

impl TokenFields {
    pub fn json(&self, scope: Scope, default_name: Option<&str>) -> Value {
        let name = self.name.as_deref().or(default_name);
        given(json!({"name": name, "scope": scope, "expires_at": self.expires, "device": self.device}))
    }
}

impl Token {
    pub async fn run(self) -> anyhow::Result<()> {
        let (Action::Create { user, .. } | Action::List { user } | Action::Delete { user, .. }) = &self.action;
        let tokens = Records { connection: &self.connection, noun: "token", path: &["users", user, "tokens"] };
        match &self.action {
            Action::Create { fields, scope, .. } => {
                let made = self.connection.client()?.post(tokens.path, &fields.json(*scope, None)).await?;
                // The token alone, so that a shell can capture it.
                if self.connection.json { say_json(&made) } else { say(plain(&made["token"])) }
            }
            Action::List { .. } => tokens.list(COLUMNS).await,
            Action::Delete { id, .. } => tokens.delete(id).await,
        }
    }
}
