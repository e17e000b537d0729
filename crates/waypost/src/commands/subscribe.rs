//! `waypost subscribe`, `waypost subscriptions`, `waypost states` and `waypost unsubscribe`

use serde_json::Value;

use super::fields::{Expiry, Subject, given};
use super::records::{Records, print_saved};
use super::saving::Saving;
use super::subscription_types::SubscriptionType;
use crate::connection::Connection;
use crate::show::Column;

const COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("TYPE", "/type"),
    ("FOR", "/for"),
    ("TOPIC", "/topic"),
    ("FILTER", "/filter"),
    ("HOLDS", "/holds"),
    ("FOR_S", "/for_s"),
    ("SELECT", "/select"),
    ("FROM", "/from/places"),
    ("FROM KIND", "/from/kind"),
    ("FROM SHAPE", "/from/geometry/type"),
    ("WHO", "/who"),
    ("AT", "/at"),
    ("ON", "/on"),
    ("AT LEAST", "/at_least"),
    ("DWELL_S", "/dwell_s"),
    ("WITHIN_M", "/within_m"),
    ("THRESHOLD", "/threshold"),
    ("INCLUDE", "/include"),
    ("WHEN", "/when"),
    ("SCHEDULE", "/schedule"),
    ("REPEAT", "/repeat"),
    ("MAX PER", "/max_per"),
    ("CHANNELS", "/channels"),
    ("EXPIRES", "/expires_at"),
];

const STATE_COLUMNS: &[Column] = &[("SUBSCRIPTION", "/subscription"), ("USER", "/user"), ("SINCE", "/since")];

/// A subscription that changes its type keeps these fields, and loses the others.
const OF_ANY_TYPE: [&str; 8] = ["id", "dropped", "paused", "when", "schedule", "max_per", "expires_at", "channels"];

const EXAMPLES: &str = "Examples:
  waypost subscribe content old-works --topic 'art/#' --filter 'year_to < 1800'
  waypost subscribe content offers --within 300 --schedule sat,sun --max-per 3/1h
  waypost subscribe content alerts --topic 'alerts/#' --shared
  waypost subscribe presence friend --who ben --kind gallery
  waypost subscribe presence stops --group vans --dwell 20m
  waypost subscribe presence own-stops --group vans --filter 'place.van = user.id' --include place
  waypost subscribe state speeding --group vans --holds 'user.context.speed_mps > 25' --for 30s
  waypost subscribe occupancy gathered --group class --at-least 3
  waypost subscribe proximity friends --group class --within 100
  waypost subscribe related for-me --topic 'art/#' --max-per 3/1d";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, subcommand_value_name = "TYPE", subcommand_help_heading = "Types")]
pub struct Subscribe {
    #[command(subcommand)]
    kind: SubscriptionType,
    /// Send it to this channel of the user's, and not to their default ones. Repeatable
    #[arg(long = "channel", value_name = "ID", global = true)]
    channels: Vec<String>,
    #[command(flatten)]
    expiry: Expiry,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

impl Subscribe {
    pub async fn run(self) -> anyhow::Result<()> {
        let (noun, path) = collection(&self.subject, self.kind.is_shared())?;
        let (client, id) = (self.connection.client()?, self.kind.id().to_owned());
        let path = [&path[..], &[&id]].concat();
        let old = self.saving.old(&client, &path).await?;
        let mut fields = self.kind.into_fields(old.as_ref())?;
        fields["expires_at"] = self.expiry.expires.into();
        fields["channels"] = self.channels.into();
        let mut fields = given(fields);
        if let Some(Value::Object(old)) = old.as_ref().filter(|old| old["type"] != fields["type"]) {
            let of_old_type = old.keys().filter(|name| !OF_ANY_TYPE.contains(&name.as_str()));
            if let Some(fields) = fields.as_object_mut() {
                of_old_type.for_each(|name| _ = fields.entry(name).or_insert(Value::Null));
            }
        }
        print_saved(&self.connection, noun, &self.saving.save_over(old.as_ref(), &client, &path, fields).await?)
    }
}

#[derive(clap::Args)]
pub struct Subscriptions {
    /// List the space's shared subscriptions instead. For staff
    #[arg(long)]
    shared: bool,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

impl Subscriptions {
    pub async fn run(self) -> anyhow::Result<()> {
        let (noun, path) = collection(&self.subject, self.shared)?;
        Records { connection: &self.connection, noun, path: &path }.list(COLUMNS).await
    }
}

#[derive(clap::Args)]
pub struct States {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

impl States {
    pub async fn run(self) -> anyhow::Result<()> {
        let path = &["users", &self.subject.user, "states"];
        Records { connection: &self.connection, noun: "state", path }.list(STATE_COLUMNS).await
    }
}

#[derive(clap::Args)]
pub struct Unsubscribe {
    /// The subscription's id
    id: String,
    /// It is one of the space's shared subscriptions. For staff
    #[arg(long)]
    shared: bool,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

impl Unsubscribe {
    pub async fn run(self) -> anyhow::Result<()> {
        let (noun, path) = collection(&self.subject, self.shared)?;
        Records { connection: &self.connection, noun, path: &path }.delete(&self.id).await
    }
}

/// What the subscriptions are called, and their path.
fn collection(subject: &Subject, is_shared: bool) -> anyhow::Result<(&'static str, Vec<&str>)> {
    if !is_shared {
        return Ok(("subscription", vec!["users", &subject.user, "subscriptions"]));
    }
    // If it were ignored, `--user ann` would subscribe or unsubscribe everyone.
    anyhow::ensure!(subject.user == "me", "--shared takes no --user: a shared subscription belongs to the space");
    Ok(("shared subscription", vec!["subscriptions"]))
}
