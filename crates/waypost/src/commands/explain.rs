//! `waypost explain`

use serde_json::json;
use waypost_client::types::Explanation;

use super::{deliveries::in_words, fields::Subject};
use crate::connection::Connection;
use crate::show::{Column, print_table};
use crate::terminal::say;

const COLUMNS: &[Column] = &[("SUBSCRIPTION", "/id"), ("MATCHES", "/matches"), ("PLACE", "/place"), ("WHY", "/detail")];

#[derive(clap::Args)]
pub struct Explain {
    /// The publication's id
    publication: String,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

impl Explain {
    pub async fn run(self) -> anyhow::Result<()> {
        let question = json!({"user": self.subject.user, "publication": self.publication});
        let answer = self.connection.client()?.post(&["explain"], &question).await?;
        self.connection.print(&answer, |explanation| self.print(explanation))
    }

    fn print(&self, explanation: Explanation) -> anyhow::Result<()> {
        let (user, publication) = (&self.subject.user, &self.publication);
        let who_has = if user == "me" { "you have".to_owned() } else { format!("{user} has") };
        if let Some(received) = explanation.received {
            say(format!("{who_has} {} {publication}", if received { "received" } else { "not received" }))?;
        }
        if let Some(channels) = explanation.channels.filter(|channels| !channels.is_empty()) {
            let outcomes = Vec::from_iter(channels.iter().map(|channel| in_words(&json!(channel)))).join(", ");
            let state =
                if explanation.reached == Some(true) { "a channel has sent it" } else { "it is only in the inbox" };
            say(format!("{state} ({outcomes})"))?;
        } else if explanation.received == Some(true) {
            say("it is only in the inbox: it went to no channel")?;
        }
        if let Some(problem) = explanation.ignored_fix {
            say(format!("the last fix was ignored: {}", problem.detail))?;
        }
        match explanation.subscriptions.as_slice() {
            [] => say(format!("{who_has} no content subscription, own or shared")),
            verdicts => print_table(COLUMNS, verdicts),
        }
    }
}
