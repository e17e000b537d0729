//! `waypost publish` and `waypost unpublish`

use serde_json::json;

use super::fields::{Attributes, Expiry, given, moment};
use super::records::Records;
use crate::connection::Connection;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  waypost publish notes --place 'Sea Room' --to-group class --text 'See the ferry' --expires 2h"
)]
pub struct Publish {
    /// What it is about, such as art/painting
    #[arg(required = true, value_name = "TOPIC")]
    topics: Vec<String>,
    /// Make or replace the publication with this id. Without it, the server picks one, as it must for a member's new one
    #[arg(long)]
    id: Option<String>,
    /// Its title
    #[arg(long)]
    title: Option<String>,
    /// Its text
    #[arg(long)]
    text: Option<String>,
    #[command(flatten)]
    attributes: Attributes,
    /// Where it waits for readers. Repeatable. Without it, it is broadcast once
    #[arg(long = "place", value_name = "ID")]
    places: Vec<String>,
    /// Only for this user, and any others named. Repeatable
    #[arg(long, value_name = "USER")]
    to_user: Vec<String>,
    /// Only for this group, and any others named. Repeatable
    #[arg(long, value_name = "GROUP")]
    to_group: Vec<String>,
    /// Only for readers of whom this holds, such as "me.age >= 18"
    #[arg(long = "where", value_name = "FILTER")]
    policy: Option<String>,
    /// When it begins: a time, or how long from now
    #[arg(long, value_name = "WHEN", value_parser = moment)]
    starts: Option<String>,
    #[command(flatten)]
    expiry: Expiry,
    /// Keep its author from its readers
    #[arg(long)]
    anonymous: bool,
    #[command(flatten)]
    connection: Connection,
}

impl Publish {
    pub async fn run(self) -> anyhow::Result<()> {
        let body = given(json!({
            "topics": self.topics,
            "title": self.title,
            "text": self.text,
            "attrs": self.attributes.json(),
            "places": self.places,
            "audience": given(json!({"users": self.to_user, "groups": self.to_group, "where": self.policy})),
            "starts_at": self.starts,
            "expires_at": self.expiry.expires,
            "anonymous": self.anonymous,
        }));
        match &self.id {
            Some(id) => publications(&self.connection).put(id, &body).await,
            None => publications(&self.connection).create(&body).await,
        }
    }
}

#[derive(clap::Args)]
pub struct Unpublish {
    /// The publication's id
    id: String,
    #[command(flatten)]
    connection: Connection,
}

impl Unpublish {
    pub async fn run(self) -> anyhow::Result<()> {
        publications(&self.connection).delete(&self.id).await
    }
}

fn publications(connection: &Connection) -> Records<'_> {
    Records { connection, noun: "publication", path: &["publications"] }
}
