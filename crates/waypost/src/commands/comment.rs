//! `waypost comment`

use serde_json::json;

use super::records::Records;
use crate::connection::Connection;
use crate::show::Column;

const COLUMNS: &[Column] = &[("ID", "/id"), ("USER", "/user"), ("AT", "/at"), ("TEXT", "/text")];

#[derive(clap::Args)]
pub struct Comment {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Comment on a publication
    Add {
        /// The publication's id
        publication: String,
        /// What the comment says
        text: String,
    },
    /// List a publication's comments, oldest first
    List {
        /// The publication's id
        publication: String,
    },
    /// Delete a comment. For its writer, the publication's author and staff
    Delete {
        /// The publication's id
        publication: String,
        /// The comment's id
        id: String,
    },
}

impl Comment {
    pub async fn run(self) -> anyhow::Result<()> {
        let (Action::Add { publication, .. } | Action::List { publication } | Action::Delete { publication, .. }) =
            &self.action;
        let path = &["publications", publication, "comments"];
        let comments = Records { connection: &self.connection, noun: "comment", path };
        match &self.action {
            Action::Add { text, .. } => comments.create(&json!({"text": text})).await,
            Action::List { .. } => comments.list(COLUMNS).await,
            Action::Delete { id, .. } => comments.delete(id).await,
        }
    }
}
