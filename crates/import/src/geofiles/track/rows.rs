//! One point to a row: CSV, JSON Lines, or GeoJSON with a Point feature for each.

use std::collections::HashMap;

use serde_json::Value;

use super::TrackPoint;
use super::point::{Timed, time_ms};
use crate::files::{self, Decoded, Fault, Hints, ReadError, Row, column_key};
use crate::geofiles::{Error, number};

// The `column_key`s of each field, the preferred first.
const LAT: &[&str] = &["lat", "latitude"];
const LON: &[&str] = &["lon", "lng", "long", "longitude"];
const TIME: &[&str] = &["at", "time", "timestamp"];

/// The points as one segment, and what is wrong with the rows that were left out.
pub fn read(decoded: &Decoded) -> Result<(Vec<Vec<Timed>>, Vec<Fault>), Error> {
    let knows_column = |key: &str| [LAT, LON, TIME].iter().any(|keys| keys.contains(&key));
    let hints = Hints { knows_column: &knows_column, encoding: None, sheet: None };
    let (mut points, mut faults) = (Vec::new(), Vec::new());
    let read = files::read_decoded(decoded, hints, |row| {
        match row.and_then(|row| point(&row).map_err(|cause| Fault::new(row.origin, cause))) {
            Ok(point) => points.push(point),
            Err(fault) => faults.push(fault),
        }
    });
    match read {
        Ok(_) | Err(ReadError::NoRows) => Ok((Vec::from_iter((!points.is_empty()).then_some(points)), faults)),
        Err(ReadError::UnknownFormat) => Err(super::NOT_A_TRACK),
        Err(error) => Err(error.into()),
    }
}

fn point(row: &Row) -> Result<Timed, String> {
    let fields = fields(row)?;
    let text = |keys: &[&str]| keys.iter().find_map(|key| fields.get(*key)).map(String::as_str);
    let measured = |key| text(&[key]).and_then(number::decimal);
    let point = TrackPoint {
        accuracy_m: measured("accuracym").filter(|metres| *metres >= 0.0),
        level: measured("level"),
        ..TrackPoint::at(text(LAT), text(LON))?.moving(measured("speedmps"), measured("headingdeg"))
    };
    Ok((point, text(TIME).and_then(time_ms)))
}

/// A row's values, or a feature's properties and coordinates, by `column_key`.
fn fields(row: &Row) -> Result<HashMap<String, String>, String> {
    let Some(geometry) = row.get("geometry").map(|cell| &cell.value).filter(|value| value.is_object()) else {
        let filled = row.cells.iter().rev().filter(|cell| !cell.is_empty());
        return Ok(filled.filter_map(|cell| Some((cell.key.to_string(), cell.text()?))).collect());
    };
    if geometry["type"] != "Point" {
        return Err("it is not a Point; a track in GeoJSON has one Point feature for each fix".to_owned());
    }
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let properties = row.get("properties").and_then(|cell| cell.value.as_object()).into_iter().flatten();
    let coordinates = [("lon", 0), ("lat", 1)].map(|(key, index)| (key.to_owned(), &geometry["coordinates"][index]));
    let all = properties.map(|(name, value)| (column_key(name), value)).chain(coordinates);
    Ok(all.filter(|(_, value)| !value.is_null()).map(|(key, value)| (key, text(value))).collect())
}
