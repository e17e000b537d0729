//! GPX 1.0 and 1.1.

use super::TrackPoint;
use super::point::{Timed, time_ms};
use crate::files::{Fault, Origin};
use crate::geofiles::xml::{self, Document, Element};
use crate::geofiles::{Error, number};

/// The segments that hold a point, and what is wrong with the points that were left out.
pub fn read(text: &str) -> Result<(Vec<Vec<Timed>>, Vec<Fault>), Error> {
    let Document { root, damage } = Some(xml::parse(text)?).filter(|it| it.root.is("gpx")).ok_or(super::NOT_A_TRACK)?;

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
                Ok(point) => segment.push((point, element.child("time").and_then(|time| time_ms(&time.text()?)))),
                Err(cause) => faults.push(Fault::new(Origin::line(element.line), cause)),
            }
        }
        segments.extend((!segment.is_empty()).then_some(segment));
    }
    faults.extend(damage);
    Ok((segments, faults))
}

fn point(element: &Element) -> Result<TrackPoint, String> {
    // GPX 1.0 has these beside the time, and writers of 1.1 put them among the extensions.
    let measured = |name| element.descendant(name).and_then(|found| number::decimal(&found.raw_text));
    Ok(TrackPoint::at(element.attribute("lat"), element.attribute("lon"))?
        .moving(measured("speed"), measured("course")))
}
