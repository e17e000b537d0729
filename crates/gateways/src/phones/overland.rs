//! Overland: a batch of GeoJSON points.

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};
use utoipa::ToSchema;
use waypost_api::common::json;
use waypost_model::ProblemCause;

use super::{
    Reading, Readings, aliases, parse_message,
    reading::{number_in, point, time},
};

/// The largest batch that the app can be set to send.
const MAX_POINTS: usize = 1000;

/// A batch from Overland. Other fields are ignored. That includes `current`, which would make the rest of a backlog
/// stale.
#[derive(Deserialize, ToSchema)]
pub struct OverlandBatch<'a> {
    /// Up to 1000 GeoJSON points, whose properties are `timestamp`, `horizontal_accuracy`, `speed`, `course`,
    /// `battery_level` and `wifi`.
    #[serde(borrow)]
    #[schema(value_type = Vec<Object>)]
    locations: Vec<&'a RawValue>,
}

#[derive(Serialize, ToSchema)]
pub struct OverlandReceipt {
    /// Always `ok`.
    result: &'static str,
}

pub const RECEIPT: OverlandReceipt = OverlandReceipt { result: "ok" };

pub fn read(body: &[u8], max_nesting: usize) -> Readings {
    let Ok(OverlandBatch { locations }) = json::parse(body, max_nesting) else {
        return vec![Err(ProblemCause::Malformed)];
    };
    let (excess, kept) = locations.split_at(locations.len().saturating_sub(MAX_POINTS));
    let features = kept.iter().map(|feature| parse_message(feature.get().as_bytes(), max_nesting));
    let readings = features.filter_map(|feature| match feature {
        Ok(feature) if is_fix(&feature) => Some(reading(&feature)),
        Ok(feature) => pause(&feature),
        Err(cause) => Some(Err(cause)),
    });
    readings.chain(excess.iter().map(|_| Err(ProblemCause::TooLarge))).collect()
}

/// Visits, trips and the app's own log entries are not fixes: they put the current time on an earlier point.
fn is_fix(feature: &Value) -> bool {
    feature["properties"]["action"].is_null() && feature["properties"]["type"] != "trip"
}

/// Reads the entry that the app logs when iOS pauses its updates, because the phone is not moving.
fn pause(feature: &Value) -> Option<Result<Reading, ProblemCause>> {
    let properties = &feature["properties"];
    let stop = |at| Reading { at, stopped: Some(true), ..Reading::default() };
    (properties["action"] == "paused_location_updates").then(|| time(&properties["timestamp"]).map(stop))
}

fn reading(feature: &Value) -> Result<Reading, ProblemCause> {
    let (coordinates, properties) = (&feature["geometry"]["coordinates"], &feature["properties"]);
    Ok(Reading {
        point: Some(point(&coordinates[1], &coordinates[0])?),
        at: time(&properties["timestamp"])?,
        accuracy_m: number_in(&properties["horizontal_accuracy"]),
        speed_mps: number_in(&properties["speed"]),
        heading_deg: number_in(&properties["course"]),
        battery_percent: number_in(&properties["battery_level"]).map(|share| share * 100.0),
        aliases: properties["wifi"].as_str().and_then(aliases::of_network).into_iter().collect(),
        ..Reading::default()
    })
}
