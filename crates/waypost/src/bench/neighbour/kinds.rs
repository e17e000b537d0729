//! The costly things that a member may do. The default sizes are the default limits, but for the texts.

use clap::value_parser;
use serde_json::{Value, json};

use crate::bench::fences::work::{Point, SOUTH_WEST};

const WITHIN_M: u32 = 50_000;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    /// Queries with the longest filter, which reads each publication's text for every term
    Queries,
    /// Queries for the largest page of items
    Pages,
    /// Presence, occupancy and proximity subscriptions over everyone, each with the longest `when`
    Watches,
    /// The same, saved again and again
    WatchesSaved,
    /// Reports in and out of the square, with content subscriptions that have the widest `within_m`
    Reports,
    /// Reports in and out of a place where all the publications wait, with the longest filters and `when`
    Arrivals,
    /// New broadcasts that meet those subscriptions, up to the quota
    Broadcasts,
    /// Places over all the movers, whose edges are long diagonals
    Places,
    /// The same, saved again and again
    PlacesSaved,
    /// Publications with such areas
    Areas,
    /// The same, saved again and again
    AreasSaved,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The member")]
pub struct Sizes {
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u32).range(1..=200))]
    subscriptions: u32,
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=1000))]
    publications: u32,
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=100))]
    places: u32,
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(5..=1000))]
    vertices: u32,
    #[arg(long, default_value_t = 16_384, value_parser = value_parser!(u32).range(100..=16_384))]
    filter_bytes: u32,
    /// Of each publication's text, and of the context as far as it may go
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(10..=1_000_000))]
    text_bytes: u32,
    /// How many calls are under way at once
    #[arg(long, default_value_t = 16, value_parser = value_parser!(u32).range(1..=256))]
    connections: u32,
}

pub struct Call {
    pub method: &'static str,
    /// `{id}` stands for one of the records that were made by POST.
    pub path: String,
    pub body: Value,
    /// A pointer into the answer, and what must be there.
    pub holds: (&'static str, Value),
}

impl Call {
    fn new(method: &'static str, path: &str, body: Value) -> Self {
        Self { method, path: path.to_owned(), body, holds: ("", Value::Null) }
    }

    fn holding(self, pointer: &'static str, value: impl Into<Value>) -> Self {
        Self { holds: (pointer, value.into()), ..self }
    }

    /// Its answer must give back a part of its body.
    fn echoing(self, pointer: &'static str) -> Self {
        let value = self.body.pointer(pointer).cloned();
        self.holding(pointer, value)
    }
}

#[derive(Default)]
pub struct Plan {
    pub records: Vec<Call>,
    /// Each connection makes two calls in turn, since saving a record as it is costs nothing.
    pub loops: Vec<[Call; 2]>,
}

impl Kind {
    pub fn plan(self, sizes: &Sizes, north_east: Point) -> Plan {
        let centre =
            json!({"lon": (SOUTH_WEST.lon + north_east.lon) / 2.0, "lat": (SOUTH_WEST.lat + north_east.lat) / 2.0});
        let each = |count: u32, call: &dyn Fn(u32) -> Call| (0..count).map(call).collect::<Vec<_>>();
        let report = |body: Value| Call::new("POST", "users/me/location", body).holding("/status", "applied");
        let in_and_out =
            |there: &Value, turn: u32| report(if turn == 0 { there.clone() } else { json!({"gone": true}) });
        let subscribe = |number: u32, body| Call::new("PUT", &format!("users/me/subscriptions/s{number}"), body);
        let context = Call::new("PUT", "users/me/context", json!({"text": text(0, sizes.text_bytes.min(16_000))}));
        let publication =
            |number: u32| json!({"topics": ["notes"], "text": text(number, sizes.text_bytes), "places": ["f0"]});
        let publications =
            || each(sizes.publications, &|number| Call::new("POST", "publications", publication(number)));
        let watch = |number: u32, version: u32| {
            let body = match number % 3 {
                0 => json!({"type": "presence", "on": ["enter", "exit", "dwell", "cross"], "dwell_s": 1 + version}),
                1 => json!({"type": "occupancy", "at_least": 1 + version}),
                _ => json!({"type": "proximity", "within_m": WITHIN_M - version}),
            };
            subscribe(number, with(body, "when", sizes.filter("context.text", number))).echoing("/type")
        };
        let readers = || {
            each(sizes.subscriptions, &|number| {
                let (filter, when) = (sizes.filter("pub.text", number), sizes.filter("context.text", number));
                subscribe(number, json!({"type": "content", "filter": filter, "when": when}))
            })
        };
        let shape = |version: u32| json!({"geometry": hatching(sizes.vertices, north_east, version)});
        let area = |version: u32| json!({"topics": ["notes"], "title": version.to_string(), "area": shape(version)});

        let mut records = vec![context];
        records.extend(match self {
            Self::Queries | Self::Pages => publications(),
            Self::Watches | Self::WatchesSaved => each(sizes.subscriptions, &|number| watch(number, 0))
                .into_iter()
                .chain([report(centre.clone())])
                .collect(),
            Self::Reports => each(sizes.subscriptions, &|number| {
                subscribe(number, json!({"type": "content", "within_m": WITHIN_M - number}))
            }),
            Self::Arrivals => publications().into_iter().chain(readers()).collect(),
            Self::Broadcasts => readers(),
            Self::Places | Self::PlacesSaved => each(sizes.places, &|_| Call::new("POST", "places", shape(0))),
            Self::Areas | Self::AreasSaved => each(sizes.publications, &|_| Call::new("POST", "publications", area(0))),
        });

        let call = |connection: u32, turn: u32| {
            let version = 1 + 2 * connection + turn;
            let query = |body| Call::new("POST", "query", body).holding("/total", sizes.publications);
            Some(match self {
                Self::Watches | Self::Places | Self::Areas => return None,
                Self::Queries => query(json!({"filter": sizes.filter("pub.text", version), "limit": 1})),
                Self::Pages => query(json!({"limit": 1000})),
                Self::WatchesSaved => watch(connection % sizes.subscriptions, version),
                Self::Reports => in_and_out(&centre, turn),
                Self::Arrivals => in_and_out(&json!({"place": "f0"}), turn),
                Self::Broadcasts => {
                    Call::new("POST", "publications", with(publication(version), "places", Value::Null))
                        .echoing("/text")
                }
                Self::PlacesSaved => Call::new("PUT", "places/{id}", shape(version)).echoing("/geometry"),
                Self::AreasSaved => Call::new("PUT", "publications/{id}", area(version)).echoing("/title"),
            })
        };
        let loops = (0..sizes.connections).filter_map(|connection| Some([call(connection, 0)?, call(connection, 1)?]));
        Plan { records, loops: loops.collect() }
    }
}

impl Sizes {
    /// It holds, but only once every term is tried. It reads the reader, so its result can't be shared.
    fn filter(&self, name: &str, number: u32) -> String {
        let mut filter = format!("me.id <> '{number}'");
        for term in 0..self.filter_bytes {
            let term = format!(" AND NOT HAS_WORDS({name},'x{term}')");
            if filter.len() + term.len() > self.filter_bytes as usize {
                break;
            }
            filter += &term;
        }
        filter
    }
}

fn with(mut object: Value, name: &str, value: impl Into<Value>) -> Value {
    object[name] = value.into();
    object
}

/// Distinct words, with an accent each to fold.
fn text(first: u32, bytes: u32) -> String {
    (0..bytes / 10).map(|word| format!("Wé{:06} ", (first + word) % 1_000_000)).collect()
}

/// A box round the square, with thin teeth along its diagonal, so that every fix is in the box of every tooth.
fn hatching(vertices: u32, north_east: Point, version: u32) -> Value {
    let margin_deg = 0.01 + f64::from(version) * 1e-5;
    let (west, south) = (SOUTH_WEST.lon - margin_deg, SOUTH_WEST.lat - margin_deg);
    let (east, north) = (north_east.lon + margin_deg, north_east.lat + margin_deg);
    let tooth = |number: u32| {
        let shift_deg = f64::from(number + 1) * 1e-7;
        [[east - 1e-3 + shift_deg, north - 1e-3], [west + shift_deg, south]]
    };
    let teeth = (0..(vertices - 5) / 2).flat_map(tooth);
    let ring =
        [[west, south]].into_iter().chain(teeth).chain([[east, south], [east, north], [west, north], [west, south]]);
    json!({"type": "Polygon", "coordinates": [ring.collect::<Vec<_>>()]})
}
