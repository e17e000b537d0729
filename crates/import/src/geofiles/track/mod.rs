//! A recorded track as points on one timeline.

mod gpx;
mod point;
mod rows;
mod timeline;

use std::time::Duration;

use serde::Serialize;

use crate::files::{Encoding, Fault, Source, read_file};
use crate::geofiles::{Error, xml};

const NOT_A_TRACK: Error = Error::NotFormat("GPX, GeoJSON or CSV");

#[derive(Clone, Debug)]
pub struct Options {
    /// The time between points whose own times are of no use.
    pub interval: Duration,
    /// A longer pause between two points is cut to this.
    pub max_pause: Duration,
    pub encoding: Option<Encoding>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TrackPoint {
    pub lat: f64,
    pub lon: f64,
    /// The time since the first point. It never goes back.
    pub offset_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed_mps: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading_deg: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy_m: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Track {
    /// The points, in the file's order. There is at least one.
    pub points: Vec<TrackPoint>,
    /// How many of the points had no time, or one that can't be right.
    pub estimated_times: usize,
    pub shortened_pauses: usize,
    pub bad_points: Vec<Fault>,
}

impl Track {
    pub fn duration_ms(&self) -> u64 {
        self.points.last().map_or(0, |point| point.offset_ms)
    }
}

/// Reads every track of a GPX file, one after another, or if it has none, every route. Any other file has a point in
/// each row.
pub fn read(source: Source, options: &Options) -> Result<Track, Error> {
    let bytes = match source {
        Source::Path(path) => &read_file(path)?,
        Source::Bytes(bytes) => bytes,
    };
    let decoded = xml::decode(bytes, options.encoding)?;
    let (segments, bad_points) =
        if xml::opens(&decoded.text) { gpx::read(&decoded.text)? } else { rows::read(&decoded)? };
    if segments.is_empty() {
        return Err(bad_points.into_iter().next().map_or(Error::NoTrack, Error::Damaged));
    }
    Ok(timeline::join(segments, bad_points, options))
}
