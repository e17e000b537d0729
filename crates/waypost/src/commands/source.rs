//! `waypost source`

use serde_json::json;

use super::{
    fields::given,
    records::{Records, print_list},
    saving::Saving,
};
use crate::{
    connection::Connection,
    numbers,
    show::{Column, elements},
};

const COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("URL", "/url"),
    ("TOPIC", "/topic"),
    ("STATUS", "/health/status"),
    ("LAST READ", "/health/succeeded_at"),
    ("ENTRIES", "/health/entries"),
    ("DROPPED", "/health/dropped"),
    ("ERROR", "/health/error"),
];
const REFUSED_COLUMNS: &[Column] = &[("URL", "/url"), ("TOPIC", "/topic"), ("CAUSE", "/cause")];

#[derive(clap::Args)]
pub struct Source {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Start polling a feed or reading positions from MQTT, or change what these flags give and keep the rest
    Put {
        /// The source's id
        id: String,
        /// The URL of an Atom or RSS index of CAP messages
        #[arg(long, value_name = "URL")]
        cap: Option<String>,
        /// A topic on the server's MQTT broker, such as 'owntracks/{user}/{device}'. For services
        #[arg(long, value_name = "TOPIC", conflicts_with = "cap")]
        mqtt: Option<String>,
        /// What the topic's messages hold
        #[arg(long, value_parser = ["owntracks", "json"], conflicts_with = "cap")]
        format: Option<String>,
        /// The time between polls. By default, 60
        #[arg(long, value_name = "SECONDS", value_parser = numbers::positive)]
        every: Option<f64>,
        /// Tell staff once polls have failed for this long. By default, three times --every
        #[arg(long, value_name = "SECONDS", value_parser = numbers::not_negative)]
        stale_after: Option<f64>,
        #[command(flatten)]
        saving: Saving,
    },
    /// List the sources, with their health
    List,
    /// List a source's entries that could not be used, and why
    Refused {
        /// The source's id
        id: String,
    },
    /// Stop reading a source. Its alerts stay until they end
    Delete {
        /// The source's id
        id: String,
    },
}

impl Source {
    pub async fn run(self) -> anyhow::Result<()> {
        let sources = Records { connection: &self.connection, noun: "source", path: &["sources"] };
        match self.action {
            Action::Put { id, cap, mqtt, format, every, stale_after, saving } => {
                let kind = cap.as_ref().map(|_| "cap").or(mqtt.as_ref().map(|_| "mqtt"));
                let fields = json!({
                    "type": kind,
                    "url": cap,
                    "topic": mqtt,
                    "format": format,
                    "every_s": every,
                    "stale_after_s": stale_after,
                });
                sources.save(&id, given(fields), &saving).await
            }
            Action::List => sources.list(COLUMNS).await,
            Action::Refused { id } => {
                let source = self.connection.client()?.get(&["sources", &id]).await?;
                print_list(&self.connection, REFUSED_COLUMNS, elements(&source["health"]["refused"]))
            }
            Action::Delete { id } => sources.delete(&id).await,
        }
    }
}
