//! `waypost place`

use serde_json::{Value, json};

use super::{
    fields::{Attributes, Audience, Expiry, Languages, given, merged},
    records::{Records, print_list},
    saving::Saving,
    shape::{Position, Shape, position},
    timing::seconds,
};
use crate::{
    connection::Connection,
    numbers,
    show::{Column, elements, plain},
    terminal::{say, say_json},
};

const COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("NAME", "/name"),
    ("KIND", "/kind"),
    ("PARENT", "/parent"),
    ("ALIASES", "/aliases"),
    ("SHAPE", "/geometry/type"),
    ("RADIUS_M", "/radius_m"),
    ("LEVEL", "/level"),
    ("DISTANCE_M", "/distance_m"),
    ("EXPIRES", "/expires_at"),
];

const NEAREST_BY_DEFAULT: u64 = 10;

const EXAMPLES: &str = "Examples:
  waypost place put 'Sea Room' --kind gallery --alias beacon-7
  waypost place put depot --circle -33.857,151.215 --radius 100 --margin 30 --settle 1m
  waypost place put park --geometry park.geojson
  waypost place list --near -33.86,151.21";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Place {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a place, or change what these flags give and keep the rest. An audience is replaced whole
    Put {
        /// The place's id
        id: String,
        #[command(flatten)]
        fields: Fields,
        #[command(flatten)]
        saving: Saving,
    },
    /// Make a place whose id the server picks, as a member must
    Create(Fields),
    /// List the places
    List(Search),
    /// List the users in a place whom the token may see
    Occupants {
        /// The place's id
        id: String,
    },
    /// Delete a place. Its children and occupants move up to its parent
    Delete {
        /// The place's id
        id: String,
    },
}

#[derive(clap::Args)]
struct Fields {
    /// The name that people see
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    languages: Languages,
    /// What sort of place it is, such as gallery
    #[arg(long)]
    kind: Option<String>,
    /// The place that it is part of
    #[arg(long, value_name = "ID")]
    parent: Option<String>,
    /// Another way to report it, such as a beacon's id. Repeatable
    #[arg(long = "alias", value_name = "ALIAS")]
    aliases: Vec<String>,
    #[command(flatten)]
    attributes: Attributes,
    #[command(flatten)]
    audience: Audience,
    #[command(flatten)]
    expiry: Expiry,
    /// A user is in at most one of the exclusive places that have the same parent
    #[arg(long)]
    exclusive: bool,
    #[command(flatten, next_help_heading = "Shape")]
    shape: Shape,
    /// Only a fix on this floor enters it
    #[arg(long, allow_negative_numbers = true, value_parser = numbers::finite)]
    level: Option<f64>,
    /// A fix must be this far outside to leave it
    #[arg(long, value_name = "METRES", value_parser = numbers::not_negative)]
    margin: Option<f64>,
    /// Entering or leaving by a fix counts only once it has stood this long: 30s, 2m
    #[arg(long, value_name = "DURATION", value_parser = seconds)]
    settle: Option<f64>,
}

impl Fields {
    fn json(self) -> anyhow::Result<Value> {
        let fields = json!({
            "name": self.name,
            "kind": self.kind,
            "parent": self.parent,
            "aliases": self.aliases,
            "attrs": self.attributes.json(),
            "audience": self.audience.json(),
            "expires_at": self.expiry.expires,
            "exclusive": self.exclusive,
            "level": self.level,
            "exit_margin_m": self.margin,
            "settle_s": self.settle,
        });
        Ok(given(merged(merged(fields, self.languages.json()), self.shape.json()?)))
    }
}

#[derive(clap::Args)]
struct Search {
    /// Only places of this kind
    #[arg(long)]
    kind: Option<String>,
    /// Only those with a shape, the nearest to this position first
    #[arg(long, value_name = "LAT,LON", value_parser = position, allow_hyphen_values = true)]
    near: Option<Position>,
    /// With --near: list this many, up to 1000 [default: 10]
    #[arg(long, value_name = "N", requires = "near")]
    limit: Option<u64>,
}

impl Search {
    async fn run(self, connection: &Connection) -> anyhow::Result<()> {
        let client = connection.client()?.with_query(self.kind.map(|kind| ("kind", kind)));
        let Some(Position { lat, lon }) = self.near else {
            return print_list(connection, COLUMNS, &client.list(&["places"]).await?);
        };
        let client = client.with_query([("lat", lat), ("lon", lon)]);
        let nearest = client.with_query([("limit", self.limit.unwrap_or(NEAREST_BY_DEFAULT))]).get(&["places"]).await?;
        print_list(connection, COLUMNS, elements(&nearest["items"]))
    }
}

impl Place {
    pub async fn run(self) -> anyhow::Result<()> {
        let places = Records { connection: &self.connection, noun: "place", path: &["places"] };
        match self.action {
            Action::Put { id, fields, saving } => places.save(&id, fields.json()?, &saving).await,
            Action::Create(fields) => places.create(&fields.json()?).await,
            Action::List(search) => search.run(&self.connection).await,
            Action::Occupants { id } => print_occupants(&self.connection, &id).await,
            Action::Delete { id } => places.delete(&id).await,
        }
    }
}

async fn print_occupants(connection: &Connection, place: &str) -> anyhow::Result<()> {
    let occupants = connection.client()?.get(&["places", place, "occupants"]).await?;
    match elements(&occupants["items"]) {
        _ if connection.json => say_json(&occupants),
        [] => say("none"),
        users => users.iter().try_for_each(|user| say(plain(user))),
    }
}
