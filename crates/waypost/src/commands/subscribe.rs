//! `waypost subscribe`, `waypost subscriptions` and `waypost unsubscribe`

use serde_json::{Value, json};

use super::fields::{Expiry, Places, Subject, given};
use super::records::Records;
use super::select::Content;
use crate::connection::Connection;
use crate::show::Column;

const NOUN: &str = "subscription";

const COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("TYPE", "/type"),
    ("TOPIC", "/topic"),
    ("FILTER", "/filter"),
    ("SELECT", "/select"),
    ("WHO", "/who"),
    ("AT", "/at"),
    ("AT LEAST", "/at_least"),
    ("EXPIRES", "/expires_at"),
];

const EXAMPLES: &str = "Examples:
  waypost subscribe content old-works --topic 'art/#' --filter 'year_to < 1800'
  waypost subscribe presence friend --who ben --kind gallery
  waypost subscribe occupancy gathered --group class --at-least 3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, subcommand_value_name = "TYPE", subcommand_help_heading = "Types")]
pub struct Subscribe {
    #[command(subcommand)]
    interest: Interest,
    #[command(flatten)]
    expiry: Expiry,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Interest {
    /// The publications that wait where the user is, and broadcasts
    Content {
        /// A name for the subscription. Using it again replaces the subscription
        id: String,
        #[command(flatten)]
        content: Content,
    },
    /// People entering and leaving places
    Presence {
        /// A name for the subscription. Using it again replaces the subscription
        id: String,
        #[command(flatten)]
        people: People,
        #[command(flatten)]
        places: Places,
        /// Only this event
        #[arg(long, value_name = "EVENT", value_parser = ["enter", "exit"])]
        on: Vec<String>,
    },
    /// The number of people in a place reaching a threshold, and dropping below it
    Occupancy {
        /// A name for the subscription. Using it again replaces the subscription
        id: String,
        /// The threshold. The subscriber counts too, if among those watched
        #[arg(long, value_name = "N")]
        at_least: u64,
        #[command(flatten)]
        people: People,
        #[command(flatten)]
        places: Places,
        /// Only this event
        #[arg(long, value_name = "EVENT", value_parser = ["reached", "dropped"])]
        on: Vec<String>,
    },
}

#[derive(clap::Args)]
#[group(multiple = false)]
struct People {
    /// Watch only this user. Repeatable
    #[arg(long, value_name = "USER")]
    who: Vec<String>,
    /// Watch only the members of this group
    #[arg(long)]
    group: Option<String>,
}

impl People {
    fn json(self) -> Value {
        given(json!({"users": self.who, "group": self.group}))
    }
}

impl Interest {
    fn into_id_and_fields(self) -> (String, Value) {
        match self {
            Self::Content { id, content } => {
                let mut fields = content.json();
                fields["type"] = "content".into();
                (id, fields)
            }
            Self::Presence { id, people, places, on } => {
                (id, json!({"type": "presence", "who": people.json(), "at": places.json(), "on": on}))
            }
            Self::Occupancy { id, at_least, people, places, on } => {
                let (who, at) = (people.json(), places.json());
                (id, json!({"type": "occupancy", "at_least": at_least, "who": who, "at": at, "on": on}))
            }
        }
    }
}

impl Subscribe {
    pub async fn run(self) -> anyhow::Result<()> {
        let (id, mut fields) = self.interest.into_id_and_fields();
        fields["expires_at"] = self.expiry.expires.into();
        Records { connection: &self.connection, noun: NOUN, path: &path(&self.subject) }.put(&id, &given(fields)).await
    }
}

#[derive(clap::Args)]
pub struct Subscriptions {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

impl Subscriptions {
    pub async fn run(self) -> anyhow::Result<()> {
        Records { connection: &self.connection, noun: NOUN, path: &path(&self.subject) }.list(COLUMNS).await
    }
}

#[derive(clap::Args)]
pub struct Unsubscribe {
    /// The subscription's id
    id: String,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

impl Unsubscribe {
    pub async fn run(self) -> anyhow::Result<()> {
        Records { connection: &self.connection, noun: NOUN, path: &path(&self.subject) }.delete(&self.id).await
    }
}

fn path(subject: &Subject) -> [&str; 3] {
    ["users", &subject.user, "subscriptions"]
}
