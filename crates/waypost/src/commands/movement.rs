//! `waypost move`

use serde_json::{Map, Value, json};

use super::fields::{Subject, assignment, given, moment};
use super::inbox::print_notification;
use super::shape::{Position, position};
use crate::connection::Connection;
use crate::numbers;
use crate::show::{elements, plain};
use crate::terminal::{say, say_json};

const EXAMPLES: &str = "Examples:
  waypost move 'Sea Room'
  waypost move --fix -33.857,151.215 --accuracy 12 --context activity=walking
  waypost move --fix -33.857,151.215 --at -5m --user van-1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Move {
    #[command(flatten)]
    destination: Destination,
    /// With --fix: how far off it may be
    #[arg(long, value_name = "METRES", value_parser = numbers::not_negative, requires = "fix")]
    accuracy: Option<f64>,
    /// With --fix: the floor that it is on
    #[arg(long, allow_negative_numbers = true, value_parser = numbers::finite, requires = "fix")]
    level: Option<f64>,
    /// When the user was there: a time (2024-05-01T18:00:00Z), or how long ago (-5m). Default: now
    #[arg(long, value_name = "TIME", value_parser = moment, allow_hyphen_values = true)]
    at: Option<String>,
    /// Which of the user's devices the report comes from
    #[arg(long, value_name = "ID")]
    device: Option<String>,
    /// The device has stopped: keep the user here for up to 30 days of silence
    #[arg(long, conflicts_with = "gone")]
    stopped: bool,
    /// Change one value of the user's context: activity=walking. The value null removes it. Repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    context: Vec<(String, Value)>,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct Destination {
    /// The id of the place that the user is in
    place: Option<String>,
    /// Name the place by one of its aliases instead
    #[arg(long, conflicts_with = "place")]
    alias: Option<String>,
    /// The user's coordinates, with or without a place
    #[arg(long, value_name = "LAT,LON", value_parser = position, allow_hyphen_values = true)]
    fix: Option<Position>,
    /// The user has left, and is nowhere
    #[arg(long, conflicts_with_all = ["place", "alias", "fix", "accuracy", "level"])]
    gone: bool,
}

impl Move {
    pub async fn run(self) -> anyhow::Result<()> {
        let Destination { place, alias, fix, gone } = self.destination;
        let report = given(json!({
            "place": place,
            "alias": alias,
            "gone": gone, "stopped": self.stopped,
            "lat": fix.map(|fix| fix.lat),
            "lon": fix.map(|fix| fix.lon),
            "accuracy_m": self.accuracy,
            "level": self.level,
            "at": self.at,
            "device": self.device,
            "context": Map::from_iter(self.context),
        }));
        let answer = self.connection.client()?.post(&["users", &self.subject.user, "location"], &report).await?;
        if self.connection.json {
            return say_json(&answer);
        }
        if answer["status"] != "applied" {
            say(format!("not applied: the report is {}", plain(&answer["status"])))?;
        }
        match elements(&answer["places"]) {
            [] if fix.is_some() => say("now in no place")?,
            [] => say("now nowhere")?,
            _ => say(format!("now in {}", plain(&answer["places"])))?,
        }
        elements(&answer["notifications"]).iter().try_for_each(|notification| print_notification("", notification))
    }
}
