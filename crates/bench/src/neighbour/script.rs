//! What the members of each row save beforehand, and which calls they then repeat.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use serde_json::{Value, json};

use super::bodies::{FEWEST_VERTICES, Region, Terms, text};
use super::calls::{Request, Turns};
use super::kinds::{Kind, Sizes};
use super::members::{Call, Held, Members, RecordKind};
use crate::fences::waypost::Waypost;
use crate::fences::work::{Point, SOUTH_WEST};

const ROOM: &str = "f0";
const FEWEST_TEXT_BYTES: u32 = 10;
const HALF_THE_EQUATOR_M: u32 = 20_000_000;
/// The notes that a quota must still have room for, in rows that publish them while the movers are timed.
const NOTES_TO_LEAVE_ROOM_FOR: u32 = 100;
const FAR_FUTURE: &str = "2999-01-01T00:00:00Z";

/// A call, a pointer into its answer, and what must be there.
type Checked = (Call, &'static str, Value);

pub struct Script<'a> {
    space: &'a Waypost<'a>,
    sizes: &'a Sizes,
    kind: Kind,
    north_east: Point,
    pub members: Members<'a>,
    /// The size of the notes that wait for their `starts_at`, and how long they took to save.
    waiting: Option<(u32, Duration)>,
}

impl<'a> Script<'a> {
    pub async fn new(space: &'a Waypost<'a>, sizes: &'a Sizes, kind: Kind, north_east: Point) -> anyhow::Result<Self> {
        let members = Members::admit(space, if kind.is_crowd() { sizes.guests } else { 1 }).await?;
        Ok(Self { space, sizes, kind, north_east, members, waiting: None })
    }

    /// Saves the records, and returns the calls of each connection.
    pub async fn prepare(&mut self) -> anyhow::Result<Vec<Turns>> {
        let (kind, north_east) = (self.kind, self.north_east);
        let centre =
            json!({"lon": SOUTH_WEST.lon.midpoint(north_east.lon), "lat": SOUTH_WEST.lat.midpoint(north_east.lat)});
        let room = json!({"place": ROOM});
        let turns = match kind {
            Kind::Queries => {
                let query = |bytes| {
                    Call::new("POST", "query", json!({"filter": Terms::Words.filter("pub.text", 0, bytes), "limit": 1}))
                };
                let bytes = self.members.largest(0..=self.sizes.filter_bytes, query).await?;
                self.members.holdings.insert("query".into(), json!({"size": bytes}));
                let [notes] = self.members.fill([self.notes(Some(ROOM), None)]).await?;
                // The costly one may pass its budget of steps, so it takes turns with one that must be answered.
                self.turns(|_, turn| (query(turn * bytes), "/total", notes.count.into()))
            }
            Kind::Pages => {
                let page = |limit| Call::new("POST", "query", json!({"limit": limit}));
                let limit = self.members.largest(1..=self.sizes.publications, page).await?;
                let [notes] = self.members.fill([self.notes(Some(ROOM), None)]).await?;
                self.turns(|_, _| (page(limit), "/total", notes.count.into()))
            }
            Kind::Watches | Kind::WatchesPublic | Kind::WatchesSaved => {
                self.context().await?;
                let range = |within_m| subscribe(0, json!({"type": "proximity", "within_m": within_m}));
                let within_m = self.members.largest(1..=HALF_THE_EQUATOR_M, range).await?;
                let watches = self.subscriptions(move |number, bytes| watch(number, bytes, within_m, 0));
                let [Held { size: bytes, count }] = self.members.fill([watches]).await?;
                self.members.require(&report(centre)).await?;
                self.turns_if(kind == Kind::WatchesSaved, |connection, turn| {
                    echoing(watch(connection % count, bytes, within_m, version(connection, turn)), "/type")
                })
            }
            Kind::Reports => {
                let call = |number, within_m: u32| {
                    subscribe(number, json!({"type": "content", "within_m": within_m.saturating_sub(number).max(1)}))
                };
                let ranges = RecordKind::new("subscriptions", 1..=HALF_THE_EQUATOR_M, self.sizes.subscriptions, call);
                self.members.fill([ranges]).await?;
                self.in_and_out(&centre)
            }
            Kind::Arrivals | Kind::LongTexts | Kind::Crowd => {
                self.context().await?;
                self.members.fill([self.readers(), self.notes(Some(ROOM), None)]).await?;
                self.in_and_out(&room)
            }
            Kind::Broadcasts | Kind::LongTextsPublished => {
                let place = (kind == Kind::LongTextsPublished).then_some(ROOM);
                let mut notes = self.notes(place, None);
                notes.most = notes.most.min(NOTES_TO_LEAVE_ROOM_FOR);
                self.context().await?;
                let [_, Held { size: bytes, .. }] = self.members.fill([self.readers(), notes]).await?;
                self.members.clear().await?;
                self.members.holdings["notes"]["count"] = 0.into();
                self.members.require(&report(room)).await?;
                self.turns(|connection, turn| echoing(note(version(connection, turn), bytes, place, None), "/text"))
            }
            Kind::LongTextsTimed => {
                self.context().await?;
                let started = Instant::now();
                let [_, notes] = self.members.fill([self.readers(), self.notes(Some(ROOM), Some(FAR_FUTURE))]).await?;
                self.waiting = Some((notes.size, started.elapsed()));
                self.members.require(&report(room)).await?;
                Vec::new()
            }
            Kind::Places | Kind::Areas => {
                self.spread_shapes([ShapedRecord::of(kind)]).await?;
                Vec::new()
            }
            Kind::CrowdShapes => {
                self.spread_shapes([ShapedRecord::Place, ShapedRecord::Area]).await?;
                Vec::new()
            }
            Kind::PlacesSaved | Kind::AreasSaved => {
                let shaped = ShapedRecord::of(kind);
                let [Held { size: vertices, .. }] = self.members.fill([self.shapes(shaped)]).await?;
                let paths = &self.members.all[0].paths;
                self.turns(|connection, turn| {
                    let (version, path) = (version(connection, turn), &paths[connection as usize % paths.len()]);
                    let body = shaped.call(Region::around(north_east, version), vertices, version).body;
                    echoing(
                        Call::new("PUT", path, body),
                        if shaped == ShapedRecord::Place { "/geometry" } else { "/title" },
                    )
                })
            }
        };
        self.members.restore_rates().await?;
        Ok(turns)
    }

    /// Sets any waiting notes to start at one moment soon, and returns at that moment.
    pub async fn start_notes(&mut self) -> anyhow::Result<()> {
        let Some((bytes, saving)) = self.waiting else { return Ok(()) };
        let lead = 2 * saving + Duration::from_millis(100);
        let (start, starts_at) = (Instant::now() + lead, format!("{:.3}", Timestamp::now() + lead));
        self.members.lift_rates().await?;
        for (number, path) in (0..).zip(self.members.all[0].paths.clone()) {
            let body = note(number, bytes, Some(ROOM), Some(&starts_at)).body;
            self.members.require(&Call::new("PUT", path, body)).await?;
        }
        self.members.restore_rates().await?;
        tokio::time::sleep_until(start.into()).await;
        Ok(())
    }

    /// Whether all the notes that waited are live.
    pub async fn have_notes_started(&self) -> anyhow::Result<bool> {
        let count = json!({"topic": "notes", "select": {"as": "count"}});
        Ok(self.waiting.is_none()
            || self.space.client.post(&["query"], &count).await?["count"] == self.members.all[0].paths.len())
    }

    fn most(&self, for_one: u32) -> u32 {
        if self.kind.is_crowd() { for_one.min(self.sizes.guest_records) } else { for_one }
    }

    async fn context(&mut self) -> anyhow::Result<()> {
        let call = |_, bytes| Call::new("PUT", "users/me/context", json!({"text": text(0, bytes)}));
        let sizes = FEWEST_TEXT_BYTES..=self.sizes.text_bytes;
        self.members.fill([RecordKind::new("context", sizes, 1, call)]).await.map(drop)
    }

    fn subscriptions(&self, call: impl Fn(u32, u32) -> Call + 'static) -> RecordKind<'static> {
        RecordKind::new("subscriptions", 0..=self.sizes.filter_bytes, self.most(self.sizes.subscriptions), call)
    }

    /// Content subscriptions that read each note, and the context.
    fn readers(&self) -> RecordKind<'static> {
        let is_like = matches!(self.kind, Kind::LongTexts | Kind::LongTextsPublished | Kind::LongTextsTimed);
        let terms = if is_like { Terms::Like } else { Terms::Words };
        self.subscriptions(move |number, bytes| {
            let [filter, when] = ["pub.text", "context.text"].map(|name| terms.filter(name, number, bytes));
            subscribe(number, json!({"type": "content", "filter": filter, "when": when}))
        })
    }

    fn notes(&self, place: Option<&'static str>, starts_at: Option<&'static str>) -> RecordKind<'static> {
        let (sizes, most) = (FEWEST_TEXT_BYTES..=self.sizes.text_bytes, self.most(self.sizes.publications));
        RecordKind::new("notes", sizes, most, move |number, bytes| note(number, bytes, place, starts_at))
    }

    /// Shapes over all the movers.
    fn shapes(&self, shaped: ShapedRecord) -> RecordKind<'static> {
        let (name, most) = match shaped {
            ShapedRecord::Place => ("places", self.sizes.places),
            ShapedRecord::Area => ("areas", self.sizes.publications),
        };
        let (region, sizes) = (Region::around(self.north_east, 0), FEWEST_VERTICES..=self.sizes.vertices);
        RecordKind::new(name, sizes, self.most(most), move |_, vertices| shaped.call(region, vertices, 0))
    }

    /// As many shapes over all the movers as may overlap, and then tiles of the first kind.
    async fn spread_shapes<const KINDS: usize>(&mut self, kinds: [ShapedRecord; KINDS]) -> anyhow::Result<()> {
        let (record_kinds, region) = (kinds.map(|shaped| self.shapes(shaped)), Region::around(self.north_east, 0));
        let most = record_kinds.iter().map(|record_kind| record_kind.most).sum();
        let vertices = self.members.fill(record_kinds).await?[0].size;
        self.members.spread(most, |number| kinds[0].call(region.tile(number), vertices, 0)).await
    }

    fn in_and_out(&self, there: &Value) -> Vec<Turns> {
        self.turns(|_, turn| {
            (report(if turn == 0 { there.clone() } else { json!({"gone": true}) }), "/status", "applied".into())
        })
    }

    fn turns_if(&self, are_wanted: bool, call: impl Fn(u32, u32) -> Checked) -> Vec<Turns> {
        if are_wanted { self.turns(call) } else { Vec::new() }
    }

    /// Encodes each connection's two calls.
    fn turns(&self, call: impl Fn(u32, u32) -> Checked) -> Vec<Turns> {
        let connections = if self.kind.is_crowd() { self.sizes.guests } else { self.sizes.connections };
        let encode = |token: &str, (call, pointer, value): Checked| Request {
            bytes: self.space.request(token, call.method, &call.path, &call.body),
            holds: (pointer, value),
        };
        let callers = (0..connections).zip(self.members.all.iter().cycle());
        callers.map(|(connection, member)| [0, 1].map(|turn| encode(&member.token, call(connection, turn)))).collect()
    }
}

/// A record that has a shape.
#[derive(Clone, Copy, PartialEq)]
enum ShapedRecord {
    Place,
    Area,
}

impl ShapedRecord {
    fn of(kind: Kind) -> Self {
        if matches!(kind, Kind::Places | Kind::PlacesSaved) { Self::Place } else { Self::Area }
    }

    fn call(self, region: Region, vertices: u32, version: u32) -> Call {
        let shape = json!({"geometry": region.hatching(vertices)});
        match self {
            Self::Place => Call::new("POST", "places", shape),
            Self::Area => Call::new(
                "POST",
                "publications",
                json!({"topics": ["notes"], "title": version.to_string(), "area": shape}),
            ),
        }
    }
}

/// Distinct for each call that is repeated, and never that of a prepared record, which is 0.
fn version(connection: u32, turn: u32) -> u32 {
    1 + 2 * connection + turn
}

/// Its answer must give back a part of its body.
fn echoing(call: Call, pointer: &'static str) -> Checked {
    let value = call.body.pointer(pointer).cloned().into();
    (call, pointer, value)
}

fn report(body: Value) -> Call {
    Call::new("POST", "users/me/location", body)
}

fn subscribe(number: u32, body: Value) -> Call {
    Call::new("PUT", format!("users/me/subscriptions/s{number}"), body)
}

fn watch(number: u32, filter_bytes: u32, within_m: u32, version: u32) -> Call {
    let mut body = match number % 3 {
        0 => json!({"type": "presence", "on": ["enter", "exit", "dwell", "cross"], "dwell_s": 1 + version}),
        1 => json!({"type": "occupancy", "at_least": 1 + version}),
        _ => json!({"type": "proximity", "within_m": within_m.saturating_sub(version).max(1)}),
    };
    body["when"] = Terms::Words.filter("context.text", number, filter_bytes).into();
    subscribe(number, body)
}

/// With no place, it is a broadcast.
fn note(number: u32, bytes: u32, place: Option<&str>, starts_at: Option<&str>) -> Call {
    let places = place.map(|place| [place]);
    let body = json!({"topics": ["notes"], "text": text(number, bytes), "places": places, "starts_at": starts_at});
    Call::new("POST", "publications", body)
}
