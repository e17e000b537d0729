//! The readers, on small made-up files.

mod choices;
mod damage;
mod geojson;
mod imdf;
mod indoor;
mod kml;
mod levels;
mod shapefiles;
mod table;
mod tracks;
mod wkt;

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use waypost_import::files::Source;
use waypost_import::geofiles::places::{self, Error, Input, Options, Places};

fn try_read(files: &[(&str, &[u8])], options: &Options) -> Result<Places, Error> {
    let inputs: Vec<_> = files.iter().map(|(name, bytes)| Input { name, source: Source::Bytes(bytes) }).collect();
    places::read(&inputs, options, || {})
}

#[track_caller]
fn read_with(file: impl AsRef<[u8]>, options: &Options) -> Places {
    try_read(&[("map.txt", file.as_ref())], options).unwrap()
}

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Places {
    read_with(file, &Options::default())
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> String {
    try_read(&[("map.txt", file.as_ref())], &Options::default()).unwrap_err().to_string()
}

fn zipped(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn ids(read: &Places) -> Vec<&str> {
    read.places.iter().map(|place| place.id.as_str()).collect()
}

/// One field of every place.
fn column(read: &Places, field: &str) -> Value {
    read.places.iter().map(|place| json!(place)[field].clone()).collect()
}

/// Each bad row's message must start with the text given for it.
#[track_caller]
fn check_faults(read: &Places, expected: &[&str]) {
    let faults: Vec<_> = read.bad_rows.iter().map(ToString::to_string).collect();
    let agree = faults.len() == expected.len() && faults.iter().zip(expected).all(|(it, start)| it.starts_with(start));
    assert!(agree, "{faults:#?}");
}

fn square(west: f64) -> Value {
    json!({"type": "Polygon", "coordinates": [[[west, 1.0], [west + 1.0, 1.0], [west + 1.0, 2.0], [west, 1.0]]]})
}

fn feature(properties: Value, geometry: Value) -> Value {
    json!({"type": "Feature", "properties": properties, "geometry": geometry})
}

/// The first feature is on line 2, and each has a line.
fn collection(features: &[Value]) -> String {
    let lines: Vec<_> = features.iter().map(Value::to_string).collect();
    format!("{{\"type\": \"FeatureCollection\", \"features\": [\n{}\n]}}\n", lines.join(",\n"))
}

/// A square for each set of properties.
fn squares(properties: Value) -> String {
    let each = properties.as_array().unwrap().iter().zip(0..);
    collection(&each.map(|(it, west)| feature(it.clone(), square(f64::from(west) * 2.0))).collect::<Vec<_>>())
}
