//! The OsmAnd protocol: parameters in the query or a form, or else the JSON of some versions of Traccar Client.

use std::cmp::Reverse;

use serde_json::Value;
use waypost_api::common::json;
use waypost_geo::Point;
use waypost_model::{Id, ProblemCause};

use super::{
    Reading, Readings, aliases, one_or_many,
    reading::{KMH_IN_MPS, KNOT_IN_MPS, flag_in, number_in, point, time},
};

const MAX_ACCESS_POINTS: usize = 16;
/// The limit on JSON values in a batch, which allows several thousand points.
const MAX_BATCH_VALUES: usize = 200_000;

pub struct Message {
    /// The parameters of the query string, followed by those of the form. Empty ones are left out.
    parameters: Vec<(String, String)>,
    /// The body, if it looks like JSON. `Value::Null` if it can't be parsed.
    json: Option<Value>,
}

impl Message {
    pub fn new(query: &str, body: &[u8], max_nesting: usize) -> Self {
        let body = body.trim_ascii();
        let json = matches!(body, [b'{' | b'[', ..]).then(|| parse(body, max_nesting));
        let form = if json.is_some() { &[] } else { body };
        let parameters =
            [query.as_bytes(), form].into_iter().flat_map(|text| form_urlencoded::parse(text).into_owned());
        Self { parameters: parameters.filter(|(_, value)| !value.is_empty()).collect(), json }
    }

    pub fn token(&self) -> Option<&str> {
        self.text(&["id", "deviceid"]).or_else(|| self.messages().first()?["device_id"].as_str()).map(str::trim)
    }

    /// The body's JSON objects. A batch may be an array of them, or an array in one's `location`.
    fn messages(&self) -> &[Value] {
        self.json.as_ref().map_or(&[], one_or_many)
    }

    pub fn readings(&self) -> Readings {
        if self.json.is_none() {
            return vec![self.reading()];
        }
        self.messages().iter().flat_map(|message| one_or_many(&message["location"])).map(json_reading).collect()
    }

    fn reading(&self) -> Result<Reading, ProblemCause> {
        let flag = |names| flag_in(&self.text(names).into());
        let is_invalid = flag(&["valid"]) == Some(false);
        let measure = |names| number_in(&self.text(names).into());
        Ok(Reading {
            point: if is_invalid { None } else { self.point()? },
            at: time(&self.text(&["timestamp"]).into())?,
            accuracy_m: measure(&["accuracy"]),
            speed_mps: measure(&["speed"]).zip(self.speed_unit_in_mps()).map(|(speed, unit)| speed * unit),
            heading_deg: measure(&["bearing", "heading"]),
            battery_percent: measure(&["batt", "batteryLevel"]),
            ignition: flag(&["ignition"]),
            aliases: self.access_points(),
            stopped: flag(&["is_moving", "motion"]).map(|is_moving| !is_moving),
            is_invalid,
            ..Reading::default()
        })
    }

    fn text(&self, names: &[&str]) -> Option<&str> {
        self.parameters.iter().find(|(name, _)| names.contains(&name.as_str())).map(|(_, value)| value.as_str())
    }

    fn point(&self) -> Result<Option<Point>, ProblemCause> {
        let (lat, lon) = match (self.text(&["lat"]), self.text(&["lon"]), self.text(&["location"])) {
            (None, None, None) => return Ok(None),
            (None, None, Some(both)) => halves(both).unzip(),
            (lat, lon, _) => (lat, lon),
        };
        point(&lat.into(), &lon.into()).map(Some)
    }

    fn speed_unit_in_mps(&self) -> Option<f64> {
        match self.text(&["speed_unit"]).unwrap_or("kn") {
            "kn" => Some(KNOT_IN_MPS),
            "mph" => Some(1.609_344 * KMH_IN_MPS),
            "kmh" => Some(KMH_IN_MPS),
            "mps" => Some(1.0),
            _ => None,
        }
    }

    /// The aliases of each `wifi=BSSID,dBm` parameter, strongest signal first.
    fn access_points(&self) -> Vec<Id> {
        let heard = self.parameters.iter().filter(|(name, _)| name == "wifi");
        let mut heard: Vec<_> = heard.map(|(_, value)| value.split_once(',').unwrap_or((value, ""))).collect();
        heard.sort_by_key(|(_, strength)| Reverse(strength.parse::<i32>().ok()));
        heard.iter().take(MAX_ACCESS_POINTS).flat_map(|(bssid, _)| aliases::of_access_point(bssid)).collect()
    }
}

/// Returns `Value::Null` if the body can't be parsed.
fn parse(body: &[u8], max_nesting: usize) -> Value {
    let is_small = !json::has_more_values_than(body, MAX_BATCH_VALUES);
    is_small.then(|| json::parse(body, max_nesting).ok()).flatten().unwrap_or_default()
}

/// Splits `LAT,LON`. With decimal commas, the text has three commas.
fn halves(both: &str) -> Option<(&str, &str)> {
    match Vec::from_iter(both.match_indices(','))[..] {
        [(middle, _)] | [_, (middle, _), _] => Some((&both[..middle], &both[middle + 1..])),
        _ => None,
    }
}

fn json_reading(location: &Value) -> Result<Reading, ProblemCause> {
    if !location.is_object() {
        return Err(ProblemCause::Malformed);
    }
    let coords = &location["coords"];
    Ok(Reading {
        point: (!coords.is_null()).then(|| point(&coords["latitude"], &coords["longitude"])).transpose()?,
        at: time(&location["timestamp"])?,
        accuracy_m: number_in(&coords["accuracy"]),
        speed_mps: number_in(&coords["speed"]),
        heading_deg: number_in(&coords["heading"]),
        battery_percent: number_in(&location["battery"]["level"]).map(|share| share * 100.0),
        stopped: flag_in(&location["is_moving"]).map(|is_moving| !is_moving),
        ..Reading::default()
    })
}
