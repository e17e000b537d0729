mod areas;
mod indexes;
mod infos;
mod messages;
mod samples;
mod writing;

use waypost_cap::{CapError, Reading};
use waypost_geo::{Point, Shape};
use waypost_model::{CapContent, Id, PublicationRecord, Time};

fn time(text: &str) -> Time {
    Time(text.parse::<jiff::Timestamp>().expect("a time").as_microsecond())
}

fn alert(infos: &str) -> String {
    format!(
        "<alert xmlns='urn:oasis:names:tc:emergency:cap:1.2'><identifier>a</identifier><sender>office</sender>\
         <sent>2030-01-01T00:00:00-00:00</sent><status>Actual</status><msgType>Alert</msgType><scope>Public</scope>\
         {infos}</alert>"
    )
}

fn info(language: &str, headline: &str, rest: &str) -> String {
    format!(
        "<info><language>{language}</language><headline>{headline}</headline>{rest}\
         <expires>2030-01-02T00:00:00Z</expires></info>"
    )
}

fn pair(element: &str, name: &str, value: &str) -> String {
    format!("<{element}><valueName>{name}</valueName><value>{value}</value></{element}>")
}

const CIRCLE: &str = "<area><circle>10,20 2</circle></area>";

/// `ZONE:1` is a circle of 10 km at 50,50, and `ZONE:2` has no shape.
fn find_place(alias: &str) -> Option<(Id, Option<Shape>)> {
    match alias {
        "ZONE:1" => Some((Id::from_static("one"), Some(Shape::circle(Point { lon: 50.0, lat: 50.0 }, 10_000.0)))),
        "ZONE:2" => Some((Id::from_static("two"), None)),
        _ => None,
    }
}

fn read(document: impl AsRef<[u8]>) -> Result<Reading, CapError> {
    waypost_cap::read(document.as_ref(), find_place)
}

fn refusal(document: impl AsRef<[u8]>) -> String {
    read(document).expect_err("it is refused").to_string()
}

/// The publications, and the warnings on one line.
fn records(document: impl AsRef<[u8]>) -> (Vec<PublicationRecord>, String) {
    let Reading { message, warnings } = read(document).expect("it is read");
    let CapContent::Alert(records) = message.expect("it is to be sent").content else { panic!("it is a Cancel") };
    assert!(records.iter().all(|record| record.places.is_empty() == record.area.is_some()));
    (records, warnings.join(" | "))
}

fn covers(record: &PublicationRecord, [lat, lon]: [f64; 2]) -> bool {
    record.area.as_ref().expect("it has an area").holds(Point { lon, lat })
}
