//! A museum's export, a file of places or users, and a track.

use std::{
    collections::HashSet,
    io::{Cursor, Write},
    time::Duration,
};

use serde_json::json;
use waypost_geo::Point;
use waypost_import::files::Source;
use waypost_import::geofiles::places::{self, Input};
use waypost_import::geofiles::track;
use waypost_import::{plan, users};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{Parser, halves, texts};

pub const PARSERS: &[Parser] = &[
    Parser { check: collection, seeds: || [texts(COLLECTIONS), vec![in_utf16(COLLECTIONS[0])]].concat() },
    Parser {
        check: |file| places(file, &places::Options::default()),
        seeds: || [texts(PLACES), vec![zipped(&[("a.kml", PLACES[2].as_bytes())])]].concat(),
    },
    Parser {
        check: |file| places(file, &places::Options { merge_repeats: true, id_prefix: "p/".into(), ..<_>::default() }),
        seeds: || texts(&PLACES[..2]),
    },
    Parser { check: track, seeds: || texts(TRACKS) },
    Parser { check: workbook, seeds: || texts(&[WORKBOOK]) },
    Parser { check: shapefile, seeds: || vec![shapefile_seed()] },
    Parser { check: users, seeds: || texts(USERS) },
];

const USERS: &[&str] = &[
    "id;name;role;groups;language;imei;plate\nvan-1;Van;Staff;a, b;French;356938035643809;AB 12\n",
    r#"[{"id":7,"groups":["a"],"presence_ttl_s":60,"attrs":{"axles":2},"note":null}]"#,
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
    "Inv.-Nr.;Standort;Künstler;Role;Datierung;year_from;year_to\n\
     1;Saal 1;Ada (1850-1920), after Bo|Cy;Artist|Sitter;5. Jh. v. Chr.;500;401\n2;Depot;;;XVIIe s.;;\n",
    r#"{"data":{"id":1,"OnView":"Floor 2","artist_titles":["Ada"],"artist_display":"Ada\nWelsh, 1850-1920",
        "dating":{"yearEarly":1,"yearLate":2}}}"#,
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
    "WKT,name,level\n\"SRID=4326;MULTIPOLYGON (((0 0, 4 0, 4 4, 0 0)))\",A,-1-1;3\n",
    r#"[{"id":1,"attributes":{},"area":"CIRCLE (1 2, 3)"},{"id":2,"calendarId":0,"area":"POLYGON ((0 0, 4 0, 4 4))"}]"#,
    r#"{"id":"l","feature_type":"level","geometry":null,"properties":{"ordinal":1,"name":{"en":"A","fr":"B"}}}
       {"id":"u","feature_type":"unit","geometry":null,"properties":{"level_id":"l","category":"room"}}"#,
    "name;lat;lon;radius_m;aliases;settle_s\nA;48,85 N;2.35°E;30;x|y;5\nB;-1e1;3;1;;\n",
    "{\"id\":\"b\",\"levels\":[{\"name\":\"G\",\"z_order\":0,\"filename\":\"f\"}]}\x0c\
     {\"type\":\"Feature\",\"properties\":{\"id\":7,\"type\":\"room\"},\
     \"geometry\":{\"type\":\"Polygon\",\"coordinates\":[[[0,0],[4,0],[4,4],[0,0]]]}}",
];

/// A sheet, and then the number format of its cells.
const WORKBOOK: &str = "<sheetData><row><c t='str'><v>id</v></c><c t='str'><v>room</v></c></row>\
    <row r='3'><c s='0'><v>1987.1</v></c><c r='B3' t='inlineStr'><is><t>Gallery 1</t></is></c></row></sheetData>\
    <mergeCells><mergeCell ref='B3:B4'/></mergeCells>\x0c#,##0.00;[Red]-0.0";

const TRACKS: &[&str] = &[
    r#"<gpx><trk><trkseg><trkpt lat="1" lon="2"><time>2031-05-04T10:00:00Z</time><speed>3</speed><course>90</course>
       </trkpt><trkpt lat="1.1" lon="2"/><trkpt lat="1.2" lon="2"><time>2031-05-04T12:00:00.5+01:00</time></trkpt>
       </trkseg></trk></gpx>"#,
    r#"<?xml version="1.0" encoding="ISO-8859-1"?><g:gpx><g:rte><g:rtept lat="-90" lon="180"/></g:rte></g:gpx>"#,
];

fn collection(file: &[u8]) -> Option<()> {
    let collection = waypost_import::collection::read(Source::Bytes(file), &<_>::default(), || {}).ok()?;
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

fn users(input: &[u8]) -> Option<()> {
    let options = users::Options::default();
    let read = users::read(Source::Bytes(input), &options, || {}).ok()?;
    let plan = plan::users::Plan::draw_up(&read.users, Vec::new(), &options);
    assert!(plan.users.iter().all(|put| put.body["role"] != "service"), "a file made a service");
    plan.users.first().map(drop)
}

/// The parts are zipped here, since a changed archive would only fail its checksum.
fn workbook(input: &[u8]) -> Option<()> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind, path| {
        format!("<Relationships><Relationship Id='r' Type='{TYPES}/{kind}' Target='{path}'/></Relationships>")
    };
    let (sheet, format) = halves(input);
    let styles: [&[u8]; 3] = [
        b"<styleSheet><numFmts><numFmt numFmtId='200' formatCode='",
        format,
        b"'/></numFmts><cellXfs><xf numFmtId='200'/></cellXfs></styleSheet>",
    ];
    collection(&zipped(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/a.xml").as_bytes()),
        ("xl/workbook.xml", b"<workbook><sheets><sheet name='A' r:id='r'/></sheets></workbook>"),
        ("xl/styles.xml", &styles.concat()),
        ("xl/worksheets/a.xml", &[b"<worksheet>", sheet, b"</worksheet>"].concat()),
    ]))
}

/// The first byte is the length of the .dbf, and the .shp follows that.
fn shapefile(input: &[u8]) -> Option<()> {
    let (length, parts) = input.split_first()?;
    let (dbf, shp) = parts.split_at_checked(usize::from(*length))?;
    places(&zipped(&[("a.shp", shp), ("a.dbf", dbf)]), &places::Options::default())
}

/// One triangle, named `Quay`.
fn shapefile_seed() -> Vec<u8> {
    let header = [&[3, 99, 1, 1, 1, 0, 0, 0, 65, 0, 5, 0][..], &[0; 20]].concat();
    let dbf = [&header[..], b"NAME\0\0\0\0\0\0\0C\0\0\0\0\x04", &[0; 15], b"\r Quay"].concat();
    let (big, little) = (i32::to_be_bytes, i32::to_le_bytes);
    let ring = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.0].map(f64::to_le_bytes).concat();
    let shape = [&little(5)[..], &[0; 32], &little(1), &little(4), &little(0), &ring].concat();
    let header = [&big(9994)[..], &[0; 20], &big(110), &little(1000), &little(5), &[0; 64]].concat();
    [&[dbf.len() as u8][..], &dbf, &header, &big(1), &big(56), &shape].concat()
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

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(name, stored).expect("the names differ");
        zip.write_all(bytes).expect("memory takes every write");
    }
    zip.finish().expect("memory takes every write").into_inner()
}
