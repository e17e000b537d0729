//! Tracks as GPX, GeoJSON or CSV, and stops, trips and visits as CSV. Times in CSV are in the space's time zone.

use std::iter;

use bytes::Bytes;
use futures_util::{StreamExt, stream::BoxStream};
use jiff::{Timestamp, tz::TimeZone};
use serde_json::json;
use waypost_api::{
    common::{
        text::JsonText,
        values::{Name, WireTime},
    },
    locations::history::{TimedFix, TrackStop, Trip, Visit},
};
use waypost_model::{Id, Refusal};
use waypost_runtime::session::Session;

use crate::{
    Lines,
    download::{self, text_of},
    table::{self, as_text},
};

pub type File = BoxStream<'static, Result<Bytes, Refusal>>;

/// The rows of a file, read as they are sent.
pub trait Rows<T>: Iterator<Item = Result<T, Refusal>> + Send + 'static {}

impl<T, I: Iterator<Item = Result<T, Refusal>> + Send + 'static> Rows<T> for I {}

/// Ends the file if the caller loses the right to read this user's history.
fn of_user(session: Session, user: Id, lines: Lines) -> Result<File, Refusal> {
    Ok(download::of(session, lines, move |view| view.catalog.find_history(view.viewer(), &user, view.now()).map(drop))?
        .boxed())
}

fn between(start: String, items: impl Rows<JsonText>, end: &'static str) -> Lines {
    Box::new(iter::once(Ok(text_of(start.as_bytes()))).chain(items).chain([Ok(text_of(end.as_bytes()))]))
}

pub fn track_as_gpx(session: Session, user: Id, fixes: impl Rows<TimedFix>) -> Result<File, Refusal> {
    // XML can't hold these characters, even escaped.
    let name = user.replace(|sign: char| sign.is_control() || matches!(sign, '\u{FFFE}' | '\u{FFFF}'), "\u{FFFD}");
    let start = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <gpx version=\"1.1\" creator=\"Waypost\" xmlns=\"http://www.topografix.com/GPX/1/1\">\n\
         <trk><name>{}</name><trkseg>\n",
        quick_xml::escape::escape(name),
    );
    let points = fixes.map(|fix| {
        let TimedFix { at, lat, lon, .. } = fix?;
        Ok(text_of(format!("<trkpt lat=\"{lat}\" lon=\"{lon}\"><time>{at}</time></trkpt>\n").as_bytes()))
    });
    of_user(session, user, between(start, points, "</trkseg></trk>\n</gpx>\n"))
}

/// One point for each fix, since a line could not carry their times.
pub fn track_as_geojson(session: Session, user: Id, fixes: impl Rows<TimedFix>) -> Result<File, Refusal> {
    let features = fixes.enumerate().map(|(index, fix)| {
        let (fix, mut text) = (fix?, text_of(if index == 0 { b"\n" } else { b",\n" }));
        let geometry = json!({"type": "Point", "coordinates": [fix.lon, fix.lat]});
        text.push_json(&json!({"type": "Feature", "geometry": geometry, "properties": fix}));
        Ok(text)
    });
    of_user(session, user, between(r#"{"type":"FeatureCollection","features":["#.to_owned(), features, "\n]}\n"))
}

fn local_times(session: &Session) -> impl Fn(WireTime) -> String + use<> {
    let zone = TimeZone::get(session.space.catalog().zone_of(None)).unwrap_or(TimeZone::UTC);
    move |time| {
        let time = Timestamp::from_microsecond(time.0.0).unwrap_or_default();
        time.display_with_offset(zone.to_offset(time)).to_string()
    }
}

fn list(places: &[Name]) -> String {
    as_text(&Vec::from_iter(places.iter().map(|place| place.0.as_str())).join(", "))
}

pub fn track_as_csv(session: Session, user: Id, fixes: impl Rows<TimedFix>) -> Result<File, Refusal> {
    let local = local_times(&session);
    let lines =
        table::lines("at,lat,lon,accuracy_m,level,speed_mps,heading_deg,device", fixes, move |fix: TimedFix| {
            let device = fix.device.map(|device| as_text(&device.0));
            [(local(fix.at), fix.lat, fix.lon, fix.accuracy_m, fix.level, fix.speed_mps, fix.heading_deg, device)]
        });
    of_user(session, user, lines)
}

pub fn stops_as_csv(session: Session, user: Id, stops: impl Rows<TrackStop>) -> Result<File, Refusal> {
    let local = local_times(&session);
    let lines =
        table::lines("from,to,duration_s,lat,lon,places", stops, move |TrackStop { from, to, duration_s, spot }| {
            [(local(from), local(to), duration_s, spot.lat, spot.lon, list(&spot.places))]
        });
    of_user(session, user, lines)
}

pub fn trips_as_csv(session: Session, user: Id, trips: impl Rows<Trip>) -> Result<File, Refusal> {
    let local = local_times(&session);
    let heading = "from,to,duration_s,distance_m,start_lat,start_lon,start_places,end_lat,end_lon,end_places";
    let lines = table::lines(heading, trips, move |Trip { from, to, duration_s, distance_m, start, end }| {
        let [start, end] = [start, end].map(|spot| (spot.lat, spot.lon, list(&spot.places)));
        [(local(from), local(to), duration_s, distance_m, start, end)]
    });
    of_user(session, user, lines)
}

/// The rows must check the caller's right to each user as they come to them.
pub fn visits_as_csv(session: Session, visits: impl Rows<Visit>) -> Result<File, Refusal> {
    let local = local_times(&session);
    let lines = table::lines("user,place,name,kind,from,to,duration_s,ongoing,lost", visits, move |visit: Visit| {
        let (name, kind) = (visit.name.as_deref().map(as_text), visit.kind.map(|kind| as_text(&kind.0)));
        let times = (local(visit.from), local(visit.to), visit.duration_s);
        [(as_text(&visit.user.0), as_text(&visit.place.0), name, kind, times, visit.ongoing, visit.lost)]
    });
    Ok(download::of(session, lines, |_| Ok(()))?.boxed())
}
