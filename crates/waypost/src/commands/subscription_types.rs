//! The types of subscription, and the flags of each.

use serde_json::{Value, json};

use super::fields::{Places, given, merged};
use super::select::{Content, Selection};
use super::shape::Shape;
use super::timing::{DeliveryFlags, Repeat, seconds};
use crate::numbers;
use crate::show::{elements, plain};

#[derive(clap::Subcommand)]
pub enum SubscriptionType {
    /// The publications that wait where the user is, and broadcasts
    Content(Box<ContentFlags>),
    /// People entering, leaving, staying in or passing through places
    Presence(Presence),
    /// A condition on people becoming true, and ceasing to be: speeding, idling, silence, lateness
    State(State),
    /// The number of people in a place reaching a threshold, and dropping below it
    Occupancy(Occupancy),
    /// People coming near the user, and going away again
    Proximity(Proximity),
    /// New publications that are close to what the user liked or was sent
    Related(Related),
}

impl SubscriptionType {
    pub fn is_shared(&self) -> bool {
        matches!(self, Self::Content(flags) if flags.sharing.shared)
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Content(flags) => &flags.name.id,
            Self::Presence(Presence { name, .. })
            | Self::State(State { name, .. })
            | Self::Occupancy(Occupancy { name, .. })
            | Self::Proximity(Proximity { name, .. })
            | Self::Related(Related { name, .. }) => &name.id,
        }
    }

    /// The subscription's fields, as the API takes them. `old` is the subscription that they are to change.
    pub fn into_fields(self, old: Option<&Value>) -> anyhow::Result<Value> {
        Ok(match self {
            Self::Content(flags) => {
                let ContentFlags { content, delivery, repeat, range, sharing, .. } = *flags;
                let fields = json!({
                    "type": "content",
                    "repeat": repeat.repeat,
                    "within_m": range.within,
                    "from": given(merged(json!({"places": range.from, "kind": range.from_kind}), range.area.json()?)),
                    "for": given(json!({"users": sharing.for_user, "group": sharing.for_group})),
                });
                delivery.on(merged(fields, content.json()))
            }
            Self::Presence(Presence { people, places, on, dwell, filter, details, delivery, .. }) => {
                let (who, at, on) =
                    (people.json(), places.json(), if dwell.is_some() { with_dwell(on, old) } else { on });
                let fields = json!({
                    "type": "presence",
                    "who": who,
                    "at": at,
                    "on": on,
                    "dwell_s": dwell,
                    "filter": filter,
                    "include": details.include,
                });
                delivery.on(fields)
            }
            Self::State(State { holds, lasting, people, on, details, delivery, .. }) => {
                let has_filter = holds.is_some() || old.is_some_and(|old| old["type"] == "state");
                anyhow::ensure!(has_filter, "a new state subscription needs --holds FILTER");
                delivery.on(json!({
                    "type": "state",
                    "holds": holds,
                    "for_s": lasting,
                    "who": people.json(),
                    "on": on,
                    "include": details.include,
                }))
            }
            Self::Occupancy(Occupancy { at_least, people, places, on, delivery, .. }) => {
                let (who, at) = (people.json(), places.json());
                let fields = json!({"type": "occupancy", "at_least": at_least, "who": who, "at": at, "on": on});
                delivery.on(fields)
            }
            Self::Proximity(Proximity { within, people, delivery, .. }) => {
                delivery.on(json!({"type": "proximity", "within_m": within, "who": people.json()}))
            }
            Self::Related(Related { selection, threshold, delivery, .. }) => {
                delivery.on(merged(json!({"type": "related", "threshold": threshold}), selection.json()))
            }
        })
    }
}

/// The server sends no dwell unless `on` has it, and whoever gives `--dwell` wants one.
fn with_dwell(mut on: Vec<String>, old: Option<&Value>) -> Vec<String> {
    if on.is_empty() {
        on = match old.filter(|old| old["type"] == "presence") {
            Some(old) => elements(&old["on"]).iter().map(plain).collect(),
            None => vec!["enter".into(), "exit".into()],
        };
    }
    if !on.iter().any(|event| event == "dwell") {
        on.push("dwell".into());
    }
    on
}

#[derive(clap::Args)]
struct Name {
    /// A name for the subscription. Using it again changes what is given, and keeps the rest
    id: String,
}

#[derive(clap::Args)]
pub struct ContentFlags {
    #[command(flatten)]
    name: Name,
    #[command(flatten)]
    content: Content,
    #[command(flatten)]
    delivery: DeliveryFlags,
    #[command(flatten)]
    repeat: Repeat,
    #[command(flatten)]
    range: RangeFlags,
    #[command(flatten)]
    sharing: Sharing,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Listening further, or elsewhere")]
struct RangeFlags {
    /// Also what waits within this distance of the user's fix
    #[arg(long, value_name = "METRES", value_parser = numbers::not_negative)]
    #[arg(conflicts_with_all = ["from", "from_kind", "shape", "radius"])]
    within: Option<f64>,
    /// Instead, what is published in this place, wherever the user is. Repeatable
    #[arg(long, value_name = "PLACE", conflicts_with_all = ["from_kind", "shape", "radius"])]
    from: Vec<String>,
    /// Instead, what is published in places of this kind. For an area, give --circle or --geometry
    #[arg(long, value_name = "KIND", conflicts_with_all = ["shape", "radius"])]
    from_kind: Option<String>,
    #[command(flatten)]
    area: Shape,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Subscribing others")]
struct Sharing {
    /// Make it the space's own, as if every user had made it. For staff
    #[arg(long)]
    shared: bool,
    /// With --shared: only for this user. Repeatable
    #[arg(long, value_name = "USER", requires = "shared", conflicts_with = "for_group")]
    for_user: Vec<String>,
    /// With --shared: only for the members of this group
    #[arg(long, value_name = "GROUP", requires = "shared")]
    for_group: Option<String>,
}

#[derive(clap::Args)]
pub struct Presence {
    #[command(flatten)]
    name: Name,
    #[command(flatten)]
    people: People,
    #[command(flatten)]
    places: Places,
    /// Only these events, with commas. Default: enter,exit
    #[arg(long, value_name = "EVENTS", value_delimiter = ',', value_parser = ["enter", "exit", "dwell", "cross"])]
    on: Vec<String>,
    /// Also tell, once a visit, of someone who has stayed this long: 90s, 20m
    #[arg(long, value_name = "DURATION", value_parser = seconds, required_if_eq("on", "dwell"))]
    dwell: Option<f64>,
    /// Only if this is true of the user and the place: 'place.van = user.id'
    #[arg(long)]
    filter: Option<String>,
    #[command(flatten)]
    details: Details,
    #[command(flatten)]
    delivery: DeliveryFlags,
}

const STATE_EXAMPLES: &str = r#"Examples:
  waypost subscribe state speeding --group vans --holds 'user.context.speed_mps > 25' --for 30s
  waypost subscribe state idling --group vans --holds "user.still_s > 900 AND NOT A_CONTAINS(user.place_kinds, ('depot'))"
  waypost subscribe state silent --group vans --holds 'user.silent_s > 600'
  waypost subscribe state late --group vans --holds "NOT A_CONTAINS(user.places, ('depot'))" --schedule 18:00-22:00"#;

#[derive(clap::Args)]
#[command(after_help = STATE_EXAMPLES)]
pub struct State {
    #[command(flatten)]
    name: Name,
    /// The condition: a filter on user.id, .groups, .attrs.KEY, .context.KEY, .places, .place_kinds, .still_s and .silent_s
    #[arg(long, value_name = "FILTER")]
    holds: Option<String>,
    /// The state begins only once the condition has been true for this long: 30s, 5m. Default: at once
    #[arg(long = "for", value_name = "DURATION", value_parser = seconds)]
    lasting: Option<f64>,
    #[command(flatten)]
    people: People,
    /// Only these events, with commas. Default: both
    #[arg(long, value_name = "EVENTS", value_delimiter = ',', value_parser = ["began", "ended"])]
    on: Vec<String>,
    #[command(flatten)]
    details: Details,
    #[command(flatten)]
    delivery: DeliveryFlags,
}

#[derive(clap::Args)]
struct Details {
    /// Put these in each notification, with commas
    #[arg(long, value_name = "DETAILS", value_delimiter = ',', value_parser = ["fix", "context", "place"])]
    include: Vec<String>,
}

#[derive(clap::Args)]
pub struct Occupancy {
    #[command(flatten)]
    name: Name,
    /// The threshold. The subscriber counts too, if among those watched
    #[arg(long, value_name = "N")]
    at_least: u64,
    #[command(flatten)]
    people: People,
    #[command(flatten)]
    places: Places,
    /// Only these events, with commas. Default: both
    #[arg(long, value_name = "EVENTS", value_delimiter = ',', value_parser = ["reached", "dropped"])]
    on: Vec<String>,
    #[command(flatten)]
    delivery: DeliveryFlags,
}

#[derive(clap::Args)]
pub struct Proximity {
    #[command(flatten)]
    name: Name,
    /// How close their fix must come to the user's
    #[arg(long, value_name = "METRES", value_parser = numbers::not_negative)]
    within: f64,
    #[command(flatten)]
    people: People,
    #[command(flatten)]
    delivery: DeliveryFlags,
}

#[derive(clap::Args)]
pub struct Related {
    #[command(flatten)]
    name: Name,
    #[command(flatten)]
    selection: Selection,
    /// The least score, from 0 to 1. Default: 0.15, or 0.25 with embeddings
    #[arg(long, value_name = "SCORE", value_parser = numbers::not_negative)]
    threshold: Option<f64>,
    #[command(flatten)]
    delivery: DeliveryFlags,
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
