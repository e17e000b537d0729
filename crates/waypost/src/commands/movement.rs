//! `waypost move`

use serde_json::json;

use super::fields::{Subject, given};
use super::inbox::print_notification;
use crate::connection::Connection;
use crate::show::{elements, plain};
use crate::terminal::{say, say_json};

#[derive(clap::Args)]
pub struct Move {
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Destination {
    /// The id of the place that the user is in
    place: Option<String>,
    /// Name the place by one of its aliases instead
    #[arg(long)]
    alias: Option<String>,
    /// The user has left, and is nowhere
    #[arg(long)]
    gone: bool,
}

impl Move {
    pub async fn run(self) -> anyhow::Result<()> {
        let Destination { place, alias, gone } = self.destination;
        let report = given(json!({"place": place, "alias": alias, "gone": gone}));
        let answer = self.connection.client()?.post(&["users", &self.subject.user, "location"], &report).await?;
        if self.connection.json {
            return say_json(&answer);
        }
        if answer["status"] != "applied" {
            say(format!("not applied: the report is {}", plain(&answer["status"])))?;
        }
        match elements(&answer["places"]) {
            [] => say("now nowhere")?,
            _ => say(format!("now in {}", plain(&answer["places"])))?,
        }
        elements(&answer["notifications"]).iter().try_for_each(|notification| print_notification("", notification))
    }
}
