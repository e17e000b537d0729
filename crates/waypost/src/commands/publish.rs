//! `waypost publish`, `waypost cancel` and `waypost unpublish`

use std::path::PathBuf;

use jiff::Timestamp;
use serde_json::{Value, json};
use waypost_client::Client;

use super::{
    fields::{Attributes, Audience, Expiry, Languages, given, merged, moment, upload},
    records::{Records, print_deleted, print_saved},
    saving::Saving,
    shape::Shape,
    timing::{Conditions, Repeat},
};
use crate::{
    connection::Connection,
    terminal::{say, say_json, warn},
};

const NOUN: &str = "publication";

const EXAMPLES: &str = "Examples:
  waypost publish notes --place 'Sea Room' --to-group class --text 'See the ferry' --expires 2h
  waypost publish alerts/flood --title 'Flood warning' --geometry river.geojson --radius 300
  waypost publish offers --place cafe --title Lunch --schedule 'mon-fri 11:30-14:00' --repeat 1d";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Publish {
    /// What it is about, such as art/painting
    #[arg(required_unless_present = "id", value_name = "TOPIC")]
    topics: Vec<String>,
    /// Make the publication with this id, or change what is given and keep the rest. An audience is replaced whole. Without it, the server picks one, as it must for a member's new one
    #[arg(long)]
    id: Option<String>,
    /// Its title
    #[arg(long)]
    title: Option<String>,
    /// Its text
    #[arg(long)]
    text: Option<String>,
    #[command(flatten)]
    languages: Languages,
    #[command(flatten)]
    attributes: Attributes,
    /// A photo or another file to upload with it. Repeatable
    #[arg(long = "attach", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Where it waits for readers. Repeatable. With neither this nor an area, it is broadcast once
    #[arg(long = "place", value_name = "ID", conflicts_with_all = ["shape", "radius"])]
    places: Vec<String>,
    #[command(flatten)]
    audience: Audience,
    /// Only for readers of whom this holds, such as "me.age >= 18"
    #[arg(long = "where", value_name = "FILTER")]
    policy: Option<String>,
    /// When it begins: a time, or how long from now
    #[arg(long, value_name = "TIME", value_parser = moment)]
    starts: Option<String>,
    #[command(flatten)]
    expiry: Expiry,
    /// Keep its author from its readers
    #[arg(long)]
    anonymous: bool,
    /// Whether it takes comments. By default it does, unless a topic is under alerts/
    #[arg(long, value_name = "true|false", hide_possible_values = true)]
    comments: Option<bool>,
    /// How urgently it is sent. A critical one passes quiet hours, and goes before all that waits. For staff
    #[arg(long, value_parser = ["normal", "high", "critical"])]
    priority: Option<String>,
    /// Give it to each person once, whenever it first concerns them. One under alerts/ is always standing
    #[arg(long)]
    standing: bool,
    /// Send it only to staff, marked as a drill
    #[arg(long)]
    drill: bool,
    #[command(flatten)]
    saving: Saving,
    /// With --id: tell those who already got it that it has changed, wherever they are now
    #[arg(long, requires = "id")]
    notify: bool,
    #[command(flatten, next_help_heading = "Area")]
    area: Shape,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    repeat: Repeat,
    #[command(flatten)]
    connection: Connection,
}

impl Publish {
    pub async fn run(self) -> anyhow::Result<()> {
        if self
            .expiry
            .expires
            .as_ref()
            .and_then(|time| time.parse().ok())
            .is_some_and(|time: Timestamp| time <= Timestamp::now())
        {
            warn("warning: --expires has passed, so no one who has not had this publication will get it");
        }
        let mut attachments = Vec::new();
        for path in &self.files {
            attachments.push(upload(&self.connection, path).await?);
        }
        let fields = json!({
            "attachments": attachments,
            "topics": self.topics,
            "title": self.title,
            "text": self.text,
            "attrs": self.attributes.json(),
            "places": self.places,
            "audience": given(merged(self.audience.json(), json!({"where": self.policy}))),
            "area": self.area.json()?,
            "repeat": self.repeat.repeat,
            "starts_at": self.starts,
            "expires_at": self.expiry.expires,
            "anonymous": self.anonymous,
            "priority": self.priority,
            "standing": self.standing,
            "drill": self.drill,
        });
        let mut body = given(merged(merged(fields, self.languages.json()), self.conditions.json()));
        if let Some(comments) = self.comments {
            body["comments"] = comments.into();
        }
        match &self.id {
            Some(id) => {
                let path = &["publications", id];
                let old = self.saving.old(&self.connection.client()?, path).await?;
                let saved =
                    self.saving.save_over(old.as_ref(), &client(&self.connection, self.notify)?, path, body).await?;
                if !self.notify && old.is_some_and(|old| is_quiet_change(&old, &saved.record)) {
                    warn("warning: those who already have it were not told; to tell them, repeat this with --notify");
                }
                print_saved(&self.connection, NOUN, &saved)
            }
            None => Records { connection: &self.connection, noun: NOUN, path: &["publications"] }.create(&body).await,
        }
    }
}

fn is_quiet_change(old: &Value, new: &Value) -> bool {
    new["standing"] == true
        && old["priority"] == new["priority"]
        && ["title", "text"].iter().any(|field| old[field] != new[field])
}

#[derive(clap::Args)]
pub struct Cancel {
    /// The publication's id
    id: String,
    /// The all-clear's title
    #[arg(long)]
    title: Option<String>,
    /// The all-clear's text
    #[arg(long)]
    text: Option<String>,
    #[command(flatten)]
    languages: Languages,
    #[command(flatten)]
    connection: Connection,
}

impl Cancel {
    pub async fn run(self) -> anyhow::Result<()> {
        let words = given(merged(json!({"title": self.title, "text": self.text}), self.languages.json()));
        let record = self.connection.client()?.post(&["publications", &self.id, "cancel"], &words).await?;
        if self.connection.json { say_json(&record) } else { say(format!("cancelled {NOUN} {}", self.id)) }
    }
}

#[derive(clap::Args)]
pub struct Unpublish {
    /// The publication's id
    id: String,
    /// Tell those who got it that it is cancelled, wherever they are now
    #[arg(long)]
    notify: bool,
    #[command(flatten)]
    connection: Connection,
}

impl Unpublish {
    pub async fn run(self) -> anyhow::Result<()> {
        client(&self.connection, self.notify)?.delete(&["publications", &self.id]).await?;
        print_deleted(&self.connection, NOUN, &self.id)
    }
}

fn client(connection: &Connection, notify: bool) -> anyhow::Result<Client> {
    Ok(connection.client()?.with_query(notify.then_some(("notify", true))))
}
