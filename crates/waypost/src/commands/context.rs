//! `waypost context`

use serde_json::Value;

use super::fields::{Subject, assignment};
use super::records::print_deleted;
use crate::connection::Connection;
use crate::terminal::{say, say_json};

#[derive(clap::Args)]
pub struct Context {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print the user's context
    Get,
    /// Set these keys, and keep the rest. The value null removes one. What now matches is delivered at once
    Put {
        /// What filters will read as context.NAME. The value is JSON if it reads as JSON, else text: budget=20
        #[arg(required = true, value_name = "NAME=VALUE", value_parser = assignment)]
        values: Vec<(String, Value)>,
        /// Replace it whole
        #[arg(long)]
        replace: bool,
    },
    /// Empty it
    Delete,
}

impl Context {
    pub async fn run(self) -> anyhow::Result<()> {
        let (client, path) = (self.connection.client()?, &["users", &self.subject.user, "context"]);
        let context = match self.action {
            Action::Get => client.get(path).await?,
            Action::Put { values, replace: true } => client.put(path, &values.into_iter().collect()).await?.record,
            Action::Put { values, replace: false } => client.patch(path, &values.into_iter().collect()).await?,
            Action::Delete => {
                client.delete(path).await?;
                return print_deleted(&self.connection, "the context of", &self.subject.user);
            }
        };
        match context.as_object().filter(|values| !values.is_empty()) {
            _ if self.connection.json => say_json(&context),
            // As JSON, since to a filter the text "20" is not the number 20.
            Some(values) => values.iter().try_for_each(|(name, value)| say(format!("{name}={value}"))),
            None => say("none"),
        }
    }
}
