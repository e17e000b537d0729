//! Plain JSON: a position, or an array of them. Unknown fields are ignored.

use std::collections::BTreeMap;

use serde_json::Value;
use waypost_model::ProblemCause;

use super::Origin;
use crate::phones::{
    Reading, Readings, one_or_many, parse_message,
    reading::{flag_in, number_in, point, time},
};

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// The readings of each origin. If the origin is `known`, the message can't name another.
pub fn read(
    body: &[u8],
    max_nesting: usize,
    known: Option<&Origin>,
) -> Result<BTreeMap<Origin, Readings>, ProblemCause> {
    // The parser takes only an object.
    let wrapped = [br#"{"positions":"#, body.strip_prefix(BYTE_ORDER_MARK).unwrap_or(body), b"}"].concat();
    let message: Value = parse_message(&wrapped, max_nesting)?;
    let mut readings = BTreeMap::<_, Readings>::new();
    for position in one_or_many(&message["positions"]) {
        let named = || Origin { user: name_in(&position["user"]), device: name_in(&position["device"]) };
        readings.entry(known.cloned().unwrap_or_else(named)).or_default().push(reading(position));
    }
    Ok(readings)
}

/// Reads an id. An IMEI is often sent as a number.
pub(super) fn name_in(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| Some(value.as_u64()?.to_string()))
}

fn reading(position: &Value) -> Result<Reading, ProblemCause> {
    let field = |names: &[&str]| names.iter().map(|name| &position[name]).find(|value| !value.is_null());
    let field = |names| field(names).unwrap_or(&Value::Null);
    Ok(Reading {
        point: Some(point(field(&["lat", "latitude"]), field(&["lon", "lng", "longitude"]))?),
        at: time(field(&["at", "timestamp", "time"]))?,
        accuracy_m: number_in(field(&["accuracy_m", "accuracy"])),
        speed_mps: number_in(&position["speed_mps"]),
        heading_deg: number_in(field(&["heading_deg", "heading"])),
        battery_percent: number_in(&position["battery"]),
        ignition: flag_in(&position["ignition"]),
        stopped: flag_in(&position["stopped"]),
        context: position["context"].as_object().cloned().unwrap_or_default(),
        ..Reading::default()
    })
}
