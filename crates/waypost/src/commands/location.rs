//! `waypost where`

use serde_json::{Value, json};

use super::fields::{moment, with_parameters};
use super::records::print_list;
use super::shape::{Position, position};
use super::timing::seconds;
use crate::connection::Connection;
use crate::numbers;
use crate::show::{Column, elements, named_values};

const NEAREST: u64 = 10;

const COLUMNS: &[Column] = &[
    ("USER", "/user"),
    ("DISTANCE_M", "/distance_m"),
    ("PLACES", "/places"),
    ("LAT", "/lat"),
    ("LON", "/lon"),
    ("ACCURACY_M", "/accuracy_m"),
    ("LEVEL", "/level"),
    ("AT", "/at"),
    ("STILL_S", "/still_s"),
    ("CONTEXT", "/context"),
    ("ATTRS", "/attrs"),
];

const PROBLEM_COLUMNS: &[Column] = &[
    ("RECEIVED", "/received_at"),
    ("POINTS", "/count"),
    ("OUTCOME", "/outcome"),
    ("CAUSE", "/cause"),
    ("TOKEN", "/token"),
    ("DETAIL", "/detail"),
];

const EXAMPLES: &str = "Examples:
  waypost where van-1 --at -2h
  waypost where --group vans --context
  waypost where --near 53.40,-2.98 --filter 'user.context.free = true' --max-age 5m --limit 1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Where {
    /// Whom to look for; `me` is the token's own user. Default: everyone whom the token may see
    user: Option<String>,
    /// Show the user's last fix at or before this time (2031-05-01T18:00:00Z, -2h), from their history
    #[arg(long, value_name = "TIME", value_parser = moment, allow_hyphen_values = true)]
    #[arg(requires = "user", conflicts_with_all = ["problems", "Search"])]
    at: Option<String>,
    /// List the user's recent points that were dropped or corrected, with their causes
    #[arg(long, requires = "user")]
    problems: bool,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Finding users")]
#[group(conflicts_with = "user")]
struct Search {
    /// Only the members of this group
    #[arg(long)]
    group: Option<String>,
    /// List the users who are nearest to this point, nearest first
    #[arg(long, value_name = "LAT,LON", value_parser = position, allow_hyphen_values = true)]
    near: Option<Position>,
    /// With --near: only those within this distance
    #[arg(long, value_name = "METRES", value_parser = numbers::not_negative, requires = "near")]
    within: Option<f64>,
    /// Only those whose fix is in this box, in degrees. The longitudes come first, as in GeoJSON
    #[arg(long, value_name = "WEST,SOUTH,EAST,NORTH", allow_hyphen_values = true)]
    bbox: Option<String>,
    /// Only those of whom this is true: 'user.attrs.capacity >= 900'
    #[arg(long)]
    filter: Option<String>,
    /// Only those whose location is no older than this: 90s, 5m
    #[arg(long, value_name = "DURATION", value_parser = seconds)]
    max_age: Option<f64>,
    /// List the first N, up to 1000. Default: all, or 10 with --near and no --within
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// Also show each user's context and attributes, and how long they have been still
    #[arg(long)]
    context: bool,
}

impl Search {
    async fn find(self, connection: &Connection) -> anyhow::Result<Vec<Value>> {
        let (lat, lon) = self.near.map(|near| (near.lat, near.lon)).unzip();
        let limit = self.limit.or((self.near.is_some() && self.within.is_none()).then_some(NEAREST));
        let parameters = json!({
            "group": self.group,
            "lat": lat,
            "lon": lon,
            "within_m": self.within,
            "bbox": self.bbox,
            "filter": self.filter,
            "max_age_s": self.max_age,
            "include": self.context.then_some("context"),
            "limit": limit,
        });
        let client = with_parameters(connection.client()?, parameters);
        let mut found = match limit {
            Some(_) => elements(&client.get(&["locations"]).await?["items"]).to_vec(),
            None => client.list(&["locations"]).await?,
        };
        for location in found.iter_mut().filter(|_| !connection.json) {
            for name in ["context", "attrs"] {
                location[name] = location[name].as_object().map(named_values).into();
            }
        }
        Ok(found)
    }
}

impl Where {
    pub async fn run(self) -> anyhow::Result<()> {
        let client = self.connection.client()?;
        let locations = match self.user {
            Some(user) if self.problems => {
                let answer = client.get(&["users", &user, "location", "problems"]).await?;
                return print_list(&self.connection, PROBLEM_COLUMNS, elements(&answer["items"]));
            }
            Some(user) => {
                let client = with_parameters(client, json!({"at": self.at}));
                let mut location = client.get(&["users", &user, "location"]).await?;
                if let Some(fields) = location.as_object_mut() {
                    fields.entry("user").or_insert(user.into());
                }
                vec![location]
            }
            None => self.search.find(&self.connection).await?,
        };
        print_list(&self.connection, COLUMNS, &locations)
    }
}
