//! `waypost track`, `waypost stops`, `waypost trips` and `waypost visits`

mod file;
mod period;

use jiff::{Timestamp, tz::TimeZone};
use serde_json::{Value, json};

use self::file::{Csv, File, TrackFile};
use self::period::{Period, space_zone};
use super::fields::with_parameters;
use super::records::print_list;
use super::timing::seconds;
use crate::connection::Connection;
use crate::numbers;
use crate::show::{Column, length_of_time, plain};

const TRACK_COLUMNS: &[Column] = &[
    ("AT", "/at"),
    ("LAT", "/lat"),
    ("LON", "/lon"),
    ("ACCURACY_M", "/accuracy_m"),
    ("LEVEL", "/level"),
    ("SPEED_MPS", "/speed_mps"),
    ("HEADING_DEG", "/heading_deg"),
    ("DEVICE", "/device"),
];
const STOP_COLUMNS: &[Column] = &[
    ("FROM", "/from"),
    ("TO", "/to"),
    ("DURATION", "/duration"),
    ("LAT", "/lat"),
    ("LON", "/lon"),
    ("PLACES", "/places"),
];
const TRIP_COLUMNS: &[Column] = &[
    ("FROM", "/from"),
    ("TO", "/to"),
    ("DURATION", "/duration"),
    ("DISTANCE_M", "/distance_m"),
    ("START", "/start/places"),
    ("END", "/end/places"),
];
const VISIT_COLUMNS: &[Column] = &[
    ("USER", "/user"),
    ("PLACE", "/place"),
    ("NAME", "/name"),
    ("KIND", "/kind"),
    ("FROM", "/from"),
    ("TO", "/to"),
    ("DURATION", "/duration"),
    ("NOTE", "/note"),
];

const TRACK_EXAMPLES: &str = "Examples:
  waypost track van-1 --from -2h
  waypost track van-1 --day yesterday --out van-1.gpx
  waypost track van-1 --from 2031-05-01 --to 2031-05-07 --format csv";

#[derive(clap::Args)]
#[command(after_help = TRACK_EXAMPLES)]
pub struct Track {
    /// Whose fixes to list; `me` is the token's own user
    user: String,
    /// Only this device's fixes. Default: those of whichever device was highest at each moment
    #[arg(long, value_name = "ID")]
    device: Option<String>,
    #[command(flatten)]
    file: TrackFile,
    #[command(flatten)]
    period: Period,
    #[command(flatten)]
    connection: Connection,
}

impl Track {
    pub async fn run(self) -> anyhow::Result<()> {
        let (path, parameters) = (&["users", &self.user, "track"], json!({"device": self.device}));
        Reading { path, parameters, period: self.period, file: self.file.chosen()? }
            .print(&self.connection, TRACK_COLUMNS)
            .await
    }
}

#[derive(clap::Args)]
pub struct Stops {
    /// Whose history to read; `me` is the token's own user
    user: String,
    /// A stop's fixes lie within this distance of its first. Default: 100
    #[arg(long, value_name = "METRES", value_parser = numbers::not_negative)]
    radius: Option<f64>,
    /// A stop lasts at least this long: 90s, 10m. Default: 5m
    #[arg(long, value_name = "DURATION", value_parser = seconds)]
    min_duration: Option<f64>,
    #[command(flatten)]
    file: Csv,
    #[command(flatten)]
    period: Period,
    #[command(flatten)]
    connection: Connection,
}

impl Stops {
    pub async fn run(self) -> anyhow::Result<()> {
        self.print("stops", STOP_COLUMNS).await
    }

    /// Prints what lies between the stops.
    pub async fn run_trips(self) -> anyhow::Result<()> {
        self.print("trips", TRIP_COLUMNS).await
    }

    async fn print(self, route: &str, columns: &[Column]) -> anyhow::Result<()> {
        let parameters = json!({"radius_m": self.radius, "min_duration_s": self.min_duration});
        Reading { path: &["users", &self.user, route], parameters, period: self.period, file: self.file.chosen() }
            .print(&self.connection, columns)
            .await
    }
}

#[derive(clap::Args)]
pub struct Visits {
    /// Whose visits to list; `me` is the token's own user. Default: everyone whose history the token may read
    user: Option<String>,
    /// Only those of the members of this group
    #[arg(long)]
    group: Option<String>,
    /// Only those to this place
    #[arg(long, value_name = "ID")]
    place: Option<String>,
    /// Only those to places of this kind, such as depot
    #[arg(long)]
    kind: Option<String>,
    /// Leave out visits that ended sooner than this: 90s, 10m
    #[arg(long, value_name = "DURATION", value_parser = seconds)]
    min_duration: Option<f64>,
    #[command(flatten)]
    file: Csv,
    #[command(flatten)]
    period: Period,
    #[command(flatten)]
    connection: Connection,
}

impl Visits {
    pub async fn run(self) -> anyhow::Result<()> {
        let parameters = json!({"user": self.user, "group": self.group, "place": self.place, "kind": self.kind, "min_duration_s": self.min_duration});
        Reading { path: &["visits"], parameters, period: self.period, file: self.file.chosen() }
            .print(&self.connection, VISIT_COLUMNS)
            .await
    }
}

/// A call to one of the routes that read history.
struct Reading<'a> {
    path: &'a [&'a str],
    parameters: Value,
    period: Period,
    /// `None` for a table, or for lines of JSON.
    file: Option<File>,
}

impl Reading<'_> {
    async fn print(self, connection: &Connection, columns: &[Column]) -> anyhow::Result<()> {
        let client = connection.client()?;
        let zone = space_zone(&client).await?;
        let client = with_parameters(with_parameters(client, self.parameters), self.period.json(&zone)?);
        if let Some(file) = self.file {
            return file.fetch(client, self.path).await;
        }
        let mut rows = client.list(self.path).await?;
        if !connection.json {
            rows.iter_mut().for_each(|row| put_in_words(row, &zone));
        }
        print_list(connection, columns, &rows)
    }
}

/// Gives a table's row local times in whole seconds, a `duration` and a `note`.
fn put_in_words(row: &mut Value, zone: &TimeZone) {
    for name in ["at", "from", "to"] {
        if let Ok(time) = plain(&row[name]).parse::<Timestamp>() {
            row[name] = format!("{:.0}", time.display_with_offset(zone.to_offset(time))).into();
        }
    }
    row["duration"] = row["duration_s"].as_f64().map(length_of_time).into();
    row["distance_m"] = row["distance_m"].as_f64().map(|metres| metres.round() as u64).into();
    row["note"] = ["ongoing", "lost"].into_iter().find(|mark| row[mark] == true).into();
}
