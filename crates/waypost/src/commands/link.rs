//! `waypost link`

use serde_json::json;

use super::fields::{Subject, given, moment};
use super::records::Records;
use super::shape::{Position, position};
use crate::connection::Connection;
use crate::show::{Column, plain};
use crate::terminal::{say, say_json};

const COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("NAME", "/name"),
    ("TO LAT", "/destination/lat"),
    ("TO LON", "/destination/lon"),
    ("ONLY IN", "/only_in"),
    ("EXPIRES", "/expires_at"),
];

#[derive(clap::Args)]
pub struct Link {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a link to a page that shows where the user is, and print it. It cannot be shown again
    Create {
        /// The page's heading, such as "Order 1042"
        #[arg(long)]
        name: Option<String>,
        /// Show the distance to this point
        #[arg(long, value_name = "LAT,LON", value_parser = position, allow_hyphen_values = true)]
        to: Option<Position>,
        /// Show the distance to the centre of this place
        #[arg(long, value_name = "PLACE", conflicts_with = "to")]
        to_place: Option<String>,
        /// Show the user only while they are in this place. Repeatable
        #[arg(long, value_name = "PLACE")]
        only_in: Vec<String>,
        /// When the link expires: a time (2031-05-01T18:00:00Z), or how long from now (90m, 2h). Default: 1d
        #[arg(long, value_name = "TIME", value_parser = moment)]
        expires: Option<String>,
    },
    /// List the user's links that have not expired, without their addresses
    List,
    /// Revoke a link
    Delete {
        /// The link's id, from `link list`
        #[arg(allow_hyphen_values = true)]
        id: String,
    },
}

impl Link {
    pub async fn run(self) -> anyhow::Result<()> {
        let path = &["users", &self.subject.user, "links"];
        let links = Records { connection: &self.connection, noun: "link", path };
        match self.action {
            Action::Create { name, to, to_place, only_in, expires } => {
                let (lat, lon) = to.map(|to| (to.lat, to.lon)).unzip();
                let destination = given(json!({"lat": lat, "lon": lon, "place": to_place}));
                let fields =
                    json!({"name": name, "destination": destination, "only_in": only_in, "expires_at": expires});
                let made = self.connection.client()?.post(path, &given(fields)).await?;
                // The URL alone, so that a shell can capture it.
                if self.connection.json { say_json(&made) } else { say(plain(&made["url"])) }
            }
            Action::List => links.list(COLUMNS).await,
            Action::Delete { id } => links.delete(&id).await,
        }
    }
}
