//! OwnTracks in HTTP mode. Each request has one message, and the answer lists the user's friends.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use waypost_engine::{Beacon, Location, ScanTime};
use waypost_model::{Id, ProblemCause};

use super::{
    Reading, Readings, aliases, parse_message,
    reading::{KMH_IN_MPS, number_in, point, time},
};

const FARTHEST_BEACON_M: f64 = 100.0;

/// A message from OwnTracks. A `location` or a `beacon` counts as a report. Other types and other fields are ignored.
#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct OwnTracksMessage {
    #[serde(rename = "_type")]
    kind: String,
    #[schema(value_type = Option<f64>)]
    lat: Value,
    #[schema(value_type = Option<f64>)]
    lon: Value,
    /// The time of the fix, in seconds since 1970.
    #[schema(value_type = Option<u64>)]
    tst: Value,
    /// When the message was made, which may be long after the fix at `tst`.
    #[schema(value_type = Option<u64>)]
    created_at: Value,
    /// What triggered the message. With `p`, `r`, `u`, `b` or `c`, the fix may be old.
    #[schema(value_type = Option<String>)]
    t: Value,
    /// The accuracy in metres. For a beacon, the distance to it.
    #[schema(value_type = Option<f64>)]
    acc: Value,
    /// The speed in km/h.
    #[schema(value_type = Option<f64>)]
    vel: Value,
    /// The heading in degrees.
    #[schema(value_type = Option<f64>)]
    cog: Value,
    /// The battery's charge in percent.
    #[schema(value_type = Option<f64>)]
    batt: Value,
    #[serde(rename = "BSSID")]
    #[schema(value_type = Option<String>)]
    android_bssid: Value,
    #[serde(rename = "SSID")]
    #[schema(value_type = Option<String>)]
    android_ssid: Value,
    #[schema(value_type = Option<String>)]
    bssid: Value,
    #[schema(value_type = Option<String>)]
    ssid: Value,
    #[schema(value_type = Option<String>)]
    uuid: Value,
    #[schema(value_type = Option<u16>)]
    major: Value,
    #[schema(value_type = Option<u16>)]
    minor: Value,
    /// For a beacon: 1 is immediate, 2 is near and 3 is far.
    #[schema(value_type = Option<u8>)]
    prox: Value,
    /// For a beacon: the signal strength in dBm.
    #[schema(value_type = Option<i32>)]
    rssi: Value,
}

pub fn read(body: &[u8], max_nesting: usize) -> Readings {
    // The app sends an empty body when a friend is removed from it.
    if body.trim_ascii().is_empty() {
        return Vec::new();
    }
    let message: OwnTracksMessage = match parse_message(body, max_nesting) {
        Ok(message) => message,
        Err(cause) => return vec![Err(cause)],
    };
    vec![match message.kind.as_str() {
        "location" => message.location(),
        "beacon" => message.beacon(),
        "encrypted" => Err(ProblemCause::Encrypted),
        "" => Err(ProblemCause::Malformed),
        // A `waypoint` has coordinates too, but not the phone's.
        _ => return Vec::new(),
    }]
}

impl OwnTracksMessage {
    fn location(&self) -> Result<Reading, ProblemCause> {
        let may_be_old = matches!(self.t.as_str(), Some("p" | "r" | "u" | "b" | "c"));
        // The Android app leaves out a coordinate that is zero.
        let zero = Value::from(0);
        let [lat, lon] = [&self.lat, &self.lon].map(|degrees| if degrees.is_null() { &zero } else { degrees });
        let bssid = self.android_bssid.as_str().or(self.bssid.as_str());
        let mut aliases = bssid.map(aliases::of_access_point).unwrap_or_default();
        aliases.extend(self.android_ssid.as_str().or(self.ssid.as_str()).and_then(aliases::of_network));
        Ok(Reading {
            point: Some(point(lat, lon)?),
            at: time(&self.tst)?,
            accuracy_m: number_in(&self.acc),
            speed_mps: number_in(&self.vel).map(|speed| speed * KMH_IN_MPS),
            heading_deg: number_in(&self.cog),
            battery_percent: number_in(&self.batt),
            aliases,
            heard: self.made_at().or(may_be_old.then_some(ScanTime::OnArrival)),
            ..Reading::default()
        })
    }

    fn beacon(&self) -> Result<Reading, ProblemCause> {
        let uuid = self.uuid.as_str().ok_or(ProblemCause::Malformed)?;
        let aliases = aliases::of_beacon(uuid, self.major.as_u64(), self.minor.as_u64());
        // iOS goes on listing a beacon for a while after it has lost the signal.
        if number_in(&self.prox) == Some(0.0) && self.range_m().is_none() {
            return Ok(Reading::default());
        }
        let (range_m, round) = (self.range_m(), time(&self.tst).ok().flatten());
        let beacon = aliases.first().map(|id| Beacon { id: id.clone(), range_m, round });
        Ok(Reading { heard: self.made_at().or(Some(ScanTime::OnArrival)), aliases, beacon, ..Reading::default() })
    }

    fn made_at(&self) -> Option<ScanTime> {
        time(&self.created_at).ok().flatten().map(ScanTime::At)
    }

    /// The app rounds a beacon's distance to whole metres, so the strength of its signal breaks ties.
    fn range_m(&self) -> Option<f64> {
        let by_class = || {
            [(1.0, 0.5), (2.0, 3.0), (3.0, 15.0)].into_iter().find(|(class, _)| number_in(&self.prox) == Some(*class))
        };
        let metres =
            number_in(&self.acc).filter(|metres| metres.is_finite() && *metres >= 0.0).or_else(|| Some(by_class()?.1));
        let weakness = number_in(&self.rssi).filter(|dbm| (-200.0..0.0).contains(dbm)).map(|dbm| -dbm / 1000.0);
        (metres.is_some() || weakness.is_some()).then(|| metres.unwrap_or(FARTHEST_BEACON_M) + weakness.unwrap_or(0.0))
    }
}

/// A user whom the caller may see.
#[derive(Serialize, ToSchema)]
pub struct OwnTracksFriend {
    /// Always `location`.
    #[serde(rename = "_type")]
    kind: &'static str,
    /// The user's id, with `%` and `/` percent-encoded.
    tid: String,
    lat: f64,
    lon: f64,
    /// The time of the fix, in seconds since 1970.
    tst: i64,
    /// The accuracy in metres.
    acc: i32,
}

impl OwnTracksFriend {
    /// Returns `None` for a user who has no fix.
    pub fn new(user: &Id, location: &Location) -> Option<Self> {
        let fix = location.fix?;
        // The apps identify a friend by a topic that ends in the `tid`. Initials would clash, or change as friends come
        // and go.
        let tid = user.replace('%', "%25").replace('/', "%2F");
        let (tst, acc) = (location.at.0 / 1_000_000, fix.slack_m().ceil() as i32);
        Some(Self { kind: "location", tid, lat: fix.lat, lon: fix.lon, tst, acc })
    }
}
