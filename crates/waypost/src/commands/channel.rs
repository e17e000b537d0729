//! `waypost channel`

use anyhow::{Context, bail, ensure};
use serde_json::{Value, json};
use waypost_client::{Client, Saved};

use super::fields::{Subject, given, merged};
use super::records::{Records, print_saved};
use super::saving::Saving;
use super::timing::{Hours, seconds};
use crate::connection::Connection;
use crate::show::{Column, plain};
use crate::terminal::{say, say_json, warn};

const COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("TYPE", "/type"),
    ("URL", "/url"),
    ("ADDRESS", "/address"),
    ("NUMBER", "/number"),
    ("DEFAULT", "/default"),
    ("HEALTH", "/health"),
    ("SENT", "/sent"),
    ("FAILED", "/failed"),
    ("LAST ERROR", "/last_error"),
];
const FAILURE_COLUMNS: &[Column] = &[("SEQ", "/seq"), ("AT", "/at"), ("REASON", "/reason")];

const EXAMPLES: &str = "Examples:
  waypost channel put phone --user ann --ntfy a-topic-that-no-one-would-guess
  waypost channel put mail --email ann@example.org --unless-read 10m --schedule 08:00-22:00
  WAYPOST_WEBHOOK_SECRET=whsec_… waypost channel put backend --webhook https://example.org/hooks";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Channel {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a channel, or change what is given and keep the rest. Push channels are made by their apps, through the API
    Put(Box<Put>),
    /// List the user's channels, with their health
    List,
    /// Send a test now
    Test {
        /// The channel's id
        id: String,
    },
    /// Try a failing channel now, without waiting for its next try
    Retry {
        /// The channel's id
        id: String,
    },
    /// Give the code that a mail address or a number was sent
    Verify {
        /// The channel's id
        id: String,
        /// Without it, a new one is sent
        code: Option<String>,
    },
    /// List the sends that a channel gave up
    Failures {
        /// The channel's id
        id: String,
    },
    /// Send those again
    Resend {
        /// The channel's id
        id: String,
        /// Only this one
        #[arg(long)]
        seq: Option<u64>,
    },
    /// Delete a channel
    Delete {
        /// The channel's id
        id: String,
    },
}

#[derive(clap::Args)]
struct Put {
    /// A name for the channel, of your choosing
    id: String,
    #[command(flatten)]
    to: To,
    /// What a webhook is signed with: `whsec_` and 24 to 64 bytes in base64
    #[arg(long, env = "WAYPOST_WEBHOOK_SECRET", hide_env_values = true)]
    secret: Option<String>,
    /// An access token for the ntfy server
    #[arg(long, env = "WAYPOST_NTFY_TOKEN", hide_env_values = true)]
    ntfy_token: Option<String>,
    /// The address or number needs no code. For services
    #[arg(long, conflicts_with_all = ["webhook", "ntfy", "mqtt", "nats"])]
    verified: bool,
    /// With --nats: a send counts only once a JetStream stream has stored it
    #[arg(long, requires = "nats", conflicts_with_all = ["webhook", "ntfy", "mqtt", "email", "sms"])]
    jetstream: bool,
    /// It gets only the subscriptions that name it
    #[arg(long)]
    no_default: bool,
    /// It also gets what names no channel, as a new one does
    #[arg(long, conflicts_with = "no_default")]
    default: bool,
    /// Send only what is still unread after this long
    #[arg(long, value_name = "DURATION", value_parser = seconds)]
    unless_read: Option<f64>,
    #[command(flatten)]
    hours: Hours,
    #[command(flatten)]
    saving: Saving,
}

#[derive(clap::Args)]
#[group(multiple = false)]
struct To {
    /// A topic on the server's own choice of ntfy, or a topic's whole URL. ntfy.sh takes 250 messages a day from a server
    #[arg(long, value_name = "TOPIC")]
    ntfy: Option<String>,
    /// Where to POST each notification
    #[arg(long, value_name = "URL")]
    webhook: Option<String>,
    /// A mail address
    #[arg(long, value_name = "ADDRESS")]
    email: Option<String>,
    /// A number, such as +14125550100
    #[arg(long, value_name = "NUMBER")]
    sms: Option<String>,
    /// A topic on the server's MQTT broker, below PREFIX/SPACE/. For services
    #[arg(long, value_name = "TOPIC")]
    mqtt: Option<String>,
    /// A subject on the server's NATS, below PREFIX.SPACE. For services
    #[arg(long, value_name = "SUBJECT")]
    nats: Option<String>,
}

impl Put {
    async fn save(self, client: &Client, user: &str) -> anyhow::Result<Saved> {
        let path = &["users", user, "channels", &self.id];
        let old = self.saving.old(client, path).await?;
        let old_type = old.as_ref().and_then(|old| old["type"].as_str());
        let address = match self.to {
            To { ntfy: Some(target), .. } => {
                let (url, topic) = target.rsplit_once('/').map_or((None, &*target), |(url, topic)| (Some(url), topic));
                json!({"type": "ntfy", "url": url, "topic": topic, "token": self.ntfy_token})
            }
            To { webhook: Some(url), .. } => {
                let hint =
                    "a webhook needs WAYPOST_WEBHOOK_SECRET or --secret, such as whsec_$(openssl rand -base64 32)";
                ensure!(self.secret.is_some() || old_type == Some("webhook"), hint);
                json!({"type": "webhook", "url": url, "secret": self.secret})
            }
            To { email: Some(address), .. } => json!({"type": "email", "address": address}),
            To { sms: Some(number), .. } => json!({"type": "sms", "number": number}),
            To { mqtt: Some(topic), .. } => json!({"type": "mqtt", "topic": topic}),
            To { nats: Some(subject), .. } => json!({"type": "nats", "subject": subject}),
            _ => match old_type.context("a new channel needs --ntfy, --webhook, --email, --sms, --mqtt or --nats")? {
                "webhook" => json!({"secret": self.secret}),
                "ntfy" => json!({"token": self.ntfy_token}),
                _ => json!({}),
            },
        };
        let common = json!({
            "verified": self.verified,
            "unless_read_s": self.unless_read,
            "schedule": self.hours.json(),
        });
        let mut fields = given(merged(address, common));
        if fields["type"] == "nats" {
            fields["jetstream"] = self.jetstream.into();
        }
        if old.is_none() || self.default || self.no_default {
            fields["default"] = (!self.no_default).into();
        }
        self.saving.save_over(old.as_ref(), client, path, fields).await
    }
}

impl Channel {
    pub async fn run(self) -> anyhow::Result<()> {
        let (connection, user) = (&self.connection, self.subject.user.as_str());
        let channels = Records { connection, noun: "channel", path: &["users", user, "channels"] };
        let post = async |id: &str, call: &str, body: Value| {
            anyhow::Ok(connection.client()?.post(&["users", user, "channels", id, call], &given(body)).await?)
        };
        match self.action {
            Action::Put(put) => {
                let saved = put.save(&connection.client()?, user).await?;
                print_saved(connection, "channel", &saved)?;
                say_if_unverified(&saved.record)
            }
            Action::List => channels.list(COLUMNS).await,
            Action::Delete { id } => channels.delete(&id).await,
            Action::Test { id } => match post(&id, "test", json!({})).await? {
                result if result["sent"] != true => bail!("the test was not sent: {}", plain(&result["error"])),
                result if connection.json => say_json(&result),
                _ => say("sent"),
            },
            Action::Retry { id } => post(&id, "retry", json!({})).await.map(drop),
            Action::Verify { id, code } => match post(&id, "verify", json!({"code": code})).await? {
                channel if connection.json => say_json(&channel),
                channel if channel["health"] == "unverified" => say_if_unverified(&channel),
                _ => say(format!("verified channel {id}")),
            },
            Action::Failures { id } => {
                Records { path: &["users", user, "channels", &id, "failures"], ..channels }.list(FAILURE_COLUMNS).await
            }
            Action::Resend { id, seq } => post(&id, "resend", json!({"seq": seq})).await.map(drop),
        }
    }
}

fn say_if_unverified(channel: &Value) -> anyhow::Result<()> {
    match (channel["health"].as_str(), channel["last_error"].as_str()) {
        (Some("unverified"), Some(error)) => bail!("the code was not sent: {error}"),
        (Some("unverified"), None) => warn("it waits for its code: give that to `waypost channel verify`"),
        _ => {}
    }
    Ok(())
}
