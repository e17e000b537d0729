//! `waypost token`

use serde_json::json;

use super::records::Records;
use crate::connection::Connection;
use crate::show::{Column, plain};
use crate::terminal::{say, say_json};

const COLUMNS: &[Column] = &[("ID", "/id"), ("CREATED", "/created_at")];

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
    },
    /// List the ids of a user's tokens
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

impl Token {
    pub async fn run(self) -> anyhow::Result<()> {
        let (Action::Create { user } | Action::List { user } | Action::Delete { user, .. }) = &self.action;
        let tokens = Records { connection: &self.connection, noun: "token", path: &["users", user, "tokens"] };
        match &self.action {
            Action::Create { .. } => {
                let made = self.connection.client()?.post(tokens.path, &json!({})).await?;
                // The token alone, so that a shell can capture it.
                if self.connection.json { say_json(&made) } else { say(plain(&made["token"])) }
            }
            Action::List { .. } => tokens.list(COLUMNS).await,
            Action::Delete { id, .. } => tokens.delete(id).await,
        }
    }
}
