//! GPX 1.0 and 1.1.

use jiff::{Timestamp, civil::DateTime, tz::Offset};
use waypost_geo::Point;

use super::TrackPoint;
use crate::files::text::excerpt;
use crate::files::{Encoding, Fault, Origin};
use crate::geofiles::xml::{self, Document, Element};
use crate::geofiles::{Error, number};

/// 6 January 1980, when GPS time began. An earlier time is a clock that was never set, or one that overflowed.
const GPS_EPOCH_MS: i64 = 315_964_800_000;

/// A point with no offset yet, and the time that the file gives it, in milliseconds of Unix time.
pub type Timed = (TrackPoint, Option<i64>);

/// The segments that hold a point, and what is wrong with the points that were left out.
pub fn read(bytes: &[u8], encoding: Option<Encoding>) -> Result<(Vec<Vec<Timed>>, Vec<Fault>), Error> {
    let decoded = xml::decode(bytes, encoding)?;
    let document = xml::opens(&decoded.text).then(|| xml::parse(&decoded.text)).transpose()?;
    let Document { root, damage } = document.filter(|it| it.root.is("gpx")).ok_or(Error::NotFormat("GPX"))?;

    let tracks = root.all("trk").flat_map(|track| track.all("trkseg"));
    let mut runs: Vec<Vec<_>> = tracks.map(|segment| segment.all("trkpt").collect()).collect();
    if runs.iter().all(Vec::is_empty) {
        runs = root.all("rte").map(|route| route.all("rtept").collect()).collect();
    }
    let (mut segments, mut faults) = (Vec::new(), Vec::new());
    for run in runs {
        let mut segment = Vec::new();
        for element in run.into_iter().filter(|element| element.is_whole) {
            match point(element) {
                Ok(point) => segment.push((point, time_ms(element))),
                Err(cause) => faults.push(Fault::new(Origin::line(element.line), cause)),
            }
        }
        segments.extend((!segment.is_empty()).then_some(segment));
    }
    faults.extend(damage);
    if segments.is_empty() {
        return Err(faults.into_iter().next().map_or(Error::NoTrack, Error::Damaged));
    }
    Ok((segments, faults))
}

fn point(element: &Element) -> Result<TrackPoint, String> {
    let degrees = |name| {
        let text = element.attribute(name).ok_or_else(|| format!("the point has no `{name}`"))?;
        number::decimal(text).ok_or_else(|| format!("the `{name}` \"{}\" is not a number", excerpt(text)))
    };
    let (lat, lon) = (degrees("lat")?, degrees("lon")?);
    if lat == 0.0 && lon == 0.0 {
        return Err("the point is at (0, 0), which a receiver writes when it has no fix".to_owned());
    }
    Point::new(lon, lat).map_err(|error| error.to_string())?;
    // GPX 1.0 has these beside the time, and writers of 1.1 put them among the extensions.
    let measured = |name| element.descendant(name).and_then(|found| number::decimal(&found.raw_text));
    Ok(TrackPoint {
        lat,
        lon,
        offset_ms: 0,
        speed_mps: measured("speed").filter(|speed| *speed >= 0.0),
        heading_deg: measured("course").filter(|course| (0.0..=360.0).contains(course)),
    })
}

/// A time with no offset is UTC, as GPX says that all are.
fn time_ms(point: &Element) -> Option<i64> {
    let text = point.child("time")?.text()?;
    let in_utc = || Offset::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok();
    let time = text.parse::<Timestamp>().ok().or_else(in_utc)?;
    Some(time.as_millisecond()).filter(|time_ms| *time_ms >= GPS_EPOCH_MS)
}
