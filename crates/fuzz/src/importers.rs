//! A museum's export, a file of places, and a track.

use std::{collections::HashSet, time::Duration};

use serde_json::json;
use waypost_geo::Point;
use waypost_geofiles::{
    Source,
    places::{self, Input},
    track,
};

use crate::{Parser, halves, texts};

pub const PARSERS: &[Parser] = &[
    Parser { check: collection, seeds: || [texts(COLLECTIONS), vec![in_utf16(COLLECTIONS[0])]].concat() },
    Parser {
        check: |file| places(file, &places::Options::default()),
        seeds: || [texts(PLACES), vec![zipped(PLACES[2])]].concat(),
    },
    Parser {
        check: |file| places(file, &places::Options { merge_repeats: true, id_prefix: "p/".into(), ..<_>::default() }),
        seeds: || texts(&PLACES[..2]),
    },
    Parser { check: track, seeds: || texts(TRACKS) },
];

const COLLECTIONS: &[&str] = &[
    "Our works\r\nid;title;room;artist;dated;life_date\r\n1;\"A \"\"b\"\"\n\
     c\";G1;Ada Marsh|Bo;c. 1570-75;French, 1840-1926\r\n",
    "sep=,\nObject ID,Gallery,Is On View,Creator,year_from,year_to,born,died\n\
     1,G1,true,\"Roy, Cy (1800–70)\",-30,12,1800,1870\n",
    r#"{"id":1,"room":"G2","title":"<i>É</i> &amp; &#233;","artist":"Artist: Ada; Printer: Bo","dated":"1890s"}
       {"id":"2","room":"Not on View"}"#,
    r#"[{"id":"a","physical_location":"Hall","creator":[{"full_name":"Ada","birth_date":"1840-11-14"}],
        "medium":"oil"}]"#,
];

const PLACES: &[&str] = &[
    r#"{"type":"FeatureCollection","crs":{"type":"name","properties":{"name":"EPSG:4326"}},"features":[
       {"type":"Feature","id":"a","properties":{"name":"A","level":"1","aliases":["x"],"exclusive":true,"n":null},
        "geometry":{"type":"Polygon","coordinates":[[[0,0],[4,0],[4,4],[0,0]]]}},
       {"type":"Feature","properties":{"name":"B","parent":"a","radius_m":5,"audience":{"groups":["g"]},
       "attrs":{"id":1},
        "expires_at":"2031-05-04T10:00:00Z"},"geometry":{"type":"Point","coordinates":[1,2]}}]}"#,
    r#"{"type":"Feature","id":1,"geometry":{"type":"MultiPolygon","coordinates":[[[[0,0],[4,0],[4,4],[0,0]]]]}}
       {"type":"Feature","id":2,"geometry":{"type":"GeometryCollection","geometries":[
        {"type":"Polygon","coordinates":[[[0,0],[4,0],[4,4],[0,0]]]}]}}"#,
    r#"<?xml version="1.0" encoding="UTF-8"?><kml><Folder><name>F</name><Placemark id="a"><name>A &amp; B</name>
       <description><![CDATA[<b>x</b>]]></description><ExtendedData><Data name="level"><value>2</value></Data>
       <SchemaData><SimpleData name="kind">room</SimpleData></SchemaData></ExtendedData><MultiGeometry><Polygon>
       <outerBoundaryIs><LinearRing><coordinates>0,0,0 4,0 4,4 0,0</coordinates></LinearRing></outerBoundaryIs>
       </Polygon></MultiGeometry></Placemark></Folder></kml>"#,
    "name;lat;lon;radius_m;aliases;settle_s\nA;48,85 N;2.35°E;30;x|y;5\nB;-1e1;3;1;;\n",
    "{\"id\":\"b\",\"levels\":[{\"name\":\"G\",\"z_order\":0,\"filename\":\"f\"}]}\x0c\
     {\"type\":\"Feature\",\"properties\":{\"id\":7,\"type\":\"room\"},\
     \"geometry\":{\"type\":\"Polygon\",\"coordinates\":[[[0,0],[4,0],[4,4],[0,0]]]}}",
];

const TRACKS: &[&str] = &[
    r#"<gpx><trk><trkseg><trkpt lat="1" lon="2"><time>2031-05-04T10:00:00Z</time><speed>3</speed><course>90</course>
       </trkpt><trkpt lat="1.1" lon="2"/><trkpt lat="1.2" lon="2"><time>2031-05-04T12:00:00.5+01:00</time></trkpt>
       </trkseg></trk></gpx>"#,
    r#"<?xml version="1.0" encoding="ISO-8859-1"?><g:gpx><g:rte><g:rtept lat="-90" lon="180"/></g:rte></g:gpx>"#,
];

fn collection(file: &[u8]) -> Option<()> {
    let collection = waypost_collection::read(Source::Bytes(file), &<_>::default(), || {}).ok()?;
    let mut ids = HashSet::new();
    for work in &collection.works {
        assert!(!work.id.is_empty() && !work.room.is_empty() && ids.insert(&work.id), "{work:?}");
        assert!(work.years.is_none_or(|years| years.from <= years.to), "{work:?}");
    }
    collection.works.first().map(drop)
}

/// A second half is the file of an indoor map's floor.
fn places(input: &[u8], options: &places::Options) -> Option<()> {
    let (main, floor) = if input.starts_with(b"{") { halves(input) } else { (input, &[][..]) };
    let inputs = [("main.json", main), ("f", floor)].map(|(name, bytes)| Input { name, source: Source::Bytes(bytes) });
    let read = places::read(&inputs[..if floor.is_empty() { 1 } else { 2 }], options, || {}).ok()?;
    let parents = read.places.iter().map(|place| (place.id.as_str(), place.parent())).collect();
    assert_eq!(places::depths(&parents).len(), read.places.len(), "two places have one id");
    for place in &read.places {
        assert_eq!(places::to_feature(&json!(place))["id"], place.id);
    }
    read.places.first().map(drop)
}

fn track(file: &[u8]) -> Option<()> {
    let (interval, max_pause) = (Duration::from_secs(1), Duration::from_secs(60));
    let track = track::read(Source::Bytes(file), &track::Options { interval, max_pause, encoding: None }).ok()?;
    assert!(!track.points.is_empty() && track.points.is_sorted_by_key(|point| point.offset_ms));
    for point in &track.points {
        let is_measured = [point.speed_mps, point.heading_deg].into_iter().flatten().all(f64::is_finite);
        assert!(is_measured && Point::new(point.lon, point.lat).is_ok(), "{point:?}");
    }
    Some(())
}

fn in_utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// As the one stored entry of a KMZ.
fn zipped(kml: &str) -> Vec<u8> {
    let number = |number: usize| (number as u32).to_le_bytes();
    let (checksum, size) = (crc32fast::hash(kml.as_bytes()).to_le_bytes(), number(kml.len()));
    let fields = [&[0; 10][..], &checksum, &size, &size, &[5, 0, 0, 0]].concat();
    let entry = [b"PK\x03\x04", &fields[..], b"a.kml", kml.as_bytes()].concat();
    let listed = [b"PK\x01\x02\0\0", &fields[..], &[0; 14], b"a.kml"].concat();
    let end = [&b"PK\x05\x06\0\0\0\0\x01\0\x01\0"[..], &number(listed.len()), &number(entry.len()), &[0, 0]].concat();
    [entry, listed, end].concat()
}
