//! The OsmAnd protocol: parameters in the query or a form, or else the JSON of some versions of Traccar Client.

use std::cmp::Reverse;

use serde_json::Value;
use waypost_geo::Point;
use waypost_model::Id;

use super::{
    Flaw, Reading, aliases,
    reading::{KMH_IN_MPS, number_in, point, time},
};
use crate::wire::json;

const MAX_ACCESS_POINTS: usize = 16;

pub struct Message {
    /// The query's, then the form's. None is empty.
    parameters: Vec<(String, String)>,
    /// If the body is JSON. Null if it cannot be read.
    json: Option<Value>,
}

impl Message {
    pub fn new(query: &str, body: &[u8], max_nesting: usize) -> Self {
        let body = body.trim_ascii();
        let json = matches!(body, [b'{' | b'[', ..]).then(|| json::parse(body, max_nesting).unwrap_or_default());
        let form = if json.is_some() { &[] } else { body };
        let parameters =
            [query.as_bytes(), form].into_iter().flat_map(|text| form_urlencoded::parse(text).into_owned());
        Self { parameters: parameters.filter(|(_, value)| !value.is_empty()).collect(), json }
    }

    pub fn token(&self) -> Option<&str> {
        self.text(&["id", "deviceid"]).or_else(|| self.json.as_ref()?["device_id"].as_str()).map(str::trim)
    }

    pub fn reading(&self) -> Result<Reading, Flaw> {
        if let Some(json) = &self.json {
            return json_reading(&json["location"]);
        }
        let measure = |names| number_in(&self.text(names).into());
        Ok(Reading {
            point: self.point()?,
            at: time(&self.text(&["timestamp"]).into())?,
            accuracy_m: measure(&["accuracy"]),
            speed_mps: measure(&["speed"]).zip(self.speed_unit_in_mps()).map(|(speed, unit)| speed * unit),
            heading_deg: measure(&["bearing", "heading"]),
            aliases: self.access_points(),
        })
    }

    fn text(&self, names: &[&str]) -> Option<&str> {
        self.parameters.iter().find(|(name, _)| names.contains(&name.as_str())).map(|(_, value)| value.as_str())
    }

    fn point(&self) -> Result<Option<Point>, Flaw> {
        let (lat, lon) = match (self.text(&["lat"]), self.text(&["lon"]), self.text(&["location"])) {
            _ if matches!(self.text(&["valid"]), Some("false" | "0")) => return Ok(None),
            (None, None, None) => return Ok(None),
            (None, None, Some(both)) => both.split_once(',').unzip(),
            (lat, lon, _) => (lat, lon),
        };
        point(&lat.into(), &lon.into()).map(Some)
    }

    fn speed_unit_in_mps(&self) -> Option<f64> {
        match self.text(&["speed_unit"]).unwrap_or("kn") {
            "kn" => Some(1.852 * KMH_IN_MPS),
            "mph" => Some(1.609_344 * KMH_IN_MPS),
            "kmh" => Some(KMH_IN_MPS),
            "mps" => Some(1.0),
            _ => None,
        }
    }

    /// From each `wifi=BSSID,dBm`, the strongest first.
    fn access_points(&self) -> Vec<Id> {
        let heard = self.parameters.iter().filter(|(name, _)| name == "wifi");
        let mut heard: Vec<_> = heard.map(|(_, value)| value.split_once(',').unwrap_or((value, ""))).collect();
        heard.sort_by_key(|(_, strength)| Reverse(strength.parse::<i32>().ok()));
        heard.iter().take(MAX_ACCESS_POINTS).flat_map(|(bssid, _)| aliases::of_access_point(bssid)).collect()
    }
}

fn json_reading(location: &Value) -> Result<Reading, Flaw> {
    if !location.is_object() {
        return Err(Flaw::Malformed);
    }
    let coords = &location["coords"];
    Ok(Reading {
        point: (!coords.is_null()).then(|| point(&coords["latitude"], &coords["longitude"])).transpose()?,
        at: time(&location["timestamp"])?,
        accuracy_m: number_in(&coords["accuracy"]),
        speed_mps: number_in(&coords["speed"]),
        heading_deg: number_in(&coords["heading"]),
        aliases: Vec::new(),
    })
}
