use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;

use serde_json::json;
use shapefile::dbase::{FieldValue, Record, TableWriterBuilder};
use shapefile::{Point, Polygon, PolygonRing, ShapeWriter};
use waypost_import::files::Source;
use waypost_import::geofiles::places::{self, Input, Options};

use super::{column, ids, read, refusal, try_read, zipped};

const WGS_84: &str = r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]]]"#;

fn ring(west: f64, size: f64) -> Vec<Point> {
    [(0.0, 0.0), (0.0, size), (size, size), (size, 0.0), (0.0, 0.0)].map(|(x, y)| Point::new(west + x, west + y)).into()
}

/// By extension. The second shape has two outer rings, and then a hole in the first of them.
fn parts() -> BTreeMap<&'static str, Vec<u8>> {
    let (mut shp, mut shx, mut dbf) = (Vec::new(), Vec::new(), Vec::new());
    let (outer, inner) = (PolygonRing::Outer, PolygonRing::Inner);
    let isles = Polygon::with_rings(vec![outer(ring(10.0, 5.0)), outer(ring(20.0, 5.0)), inner(ring(11.0, 1.0))]);
    ShapeWriter::with_shx(Cursor::new(&mut shp), Cursor::new(&mut shx))
        .write_shapes(&[Polygon::new(outer(ring(1.0, 1.0))), isles])
        .unwrap();
    let records = [("Quay", 4.0), ("Isles", 0.5)].map(|(name, bays)| {
        let mut record = Record::default();
        record.insert("NAME".to_owned(), FieldValue::Character(Some(name.to_owned())));
        record.insert("BAYS".to_owned(), FieldValue::Numeric(Some(bays)));
        record
    });
    TableWriterBuilder::new()
        .add_character_field("NAME".try_into().unwrap(), 20)
        .add_numeric_field("BAYS".try_into().unwrap(), 8, 2)
        .build_with_dest(Cursor::new(&mut dbf))
        .write_records(&records)
        .unwrap();
    // As most writers leave it, the header names no code page.
    dbf[29] = 0;
    [("shp", shp), ("shx", shx), ("dbf", dbf), ("prj", WGS_84.into())].into()
}

fn archive(change: impl FnOnce(&mut BTreeMap<&'static str, Vec<u8>>)) -> Vec<u8> {
    let mut parts = parts();
    change(&mut parts);
    zipped(&Vec::from_iter(parts.iter().map(|(extension, bytes)| (format!("data/zones.{extension}"), bytes))))
}

fn overwrite(parts: &mut BTreeMap<&str, Vec<u8>>, old: &[u8], new: &[u8]) {
    let dbf = parts.get_mut("dbf").unwrap();
    let start = dbf.windows(old.len()).position(|bytes| bytes == old).unwrap();
    dbf[start..start + new.len()].copy_from_slice(new);
}

#[test]
fn a_shapefile_is_read_zipped_or_loose_and_with_or_without_its_index() {
    let whole = read(archive(|_| {}));
    assert_eq!(ids(&whole), ["Quay", "Isles"]);
    assert_eq!(column(&whole, "attrs"), json!([{"BAYS": 4}, {"BAYS": 0.5}]));
    let isles = &column(&whole, "geometry")[1]["coordinates"];
    assert_eq!(
        [&isles[0][1][0], &isles[1][0][0], &isles[1][1]],
        [&json!([11.0, 11.0]), &json!([20.0, 20.0]), &json!(null)]
    );
    assert!(whole.warnings.is_empty());
    assert_eq!(read(archive(|parts| drop(parts.remove("shx")))).places, whole.places);

    let folder = tempfile::tempdir().unwrap();
    let paths = parts().into_iter().map(|(extension, bytes)| {
        let path = folder.path().join(format!("ZONES.{}", extension.to_uppercase()));
        fs::write(&path, bytes).map(|()| path).unwrap()
    });
    for paths in [paths.collect(), vec![folder.path().join("ZONES.SHP")], vec![folder.path().to_owned()]] {
        let inputs =
            Vec::from_iter(paths.iter().map(|it| Input { name: it.to_str().unwrap(), source: Source::Path(it) }));
        assert_eq!(places::read(&inputs, &Options::default(), || {}).unwrap().places, whole.places);
    }
}

#[test]
fn a_deleted_record_takes_its_own_shape_with_it() {
    let read = read(archive(|parts| overwrite(parts, b" Quay", b"*")));
    assert_eq!((ids(&read), &column(&read, "geometry")[0]["type"]), (vec!["Isles"], &json!("MultiPolygon")));
}

#[test]
fn the_code_page_is_that_of_the_cpg_or_of_the_header_or_is_detected() {
    let cyrillic = encoding_rs::WINDOWS_1251.encode("Старая пристань").0;
    for (cpg, mark, written, name) in [
        ("ANSI 1251", 0, &b"\xc4\xee\xec "[..], "Дом"),
        ("88592", 0, b"\xa3\xf3d\xbc", "Łódź"),
        ("", 0xc8, b"\xa3\xf3d\x9f", "Łódź"),
        ("", 0, "Łódź".as_bytes(), "Łódź"),
        ("", 0, &cyrillic, "Старая пристань"),
    ] {
        let read = read(archive(|parts| {
            overwrite(parts, b"Quay", written);
            parts.get_mut("dbf").unwrap()[29] = mark;
            parts.insert("cpg", cpg.into());
        }));
        assert_eq!(ids(&read)[0], name);
    }
}

#[test]
fn what_would_be_misread_is_refused_with_its_cause() {
    let with = |extension, text: &str| archive(|parts| drop(parts.insert(extension, text.into())));
    let projected = format!(r#"PROJCS["WGS_1984_UTM_Zone_30N",{WGS_84}]"#);
    assert!(refusal(with("prj", &projected)).contains("it is projected, in \"WGS_1984_UTM_Zone_30N\""));
    assert!(refusal(with("prj", &WGS_84.replace("WGS_1984", "Tokyo"))).contains("another datum, in \"GCS_Tokyo\""));
    assert!(read(with("prj", &WGS_84.replace("WGS_1984", "ETRS_1989"))).warnings[0].contains("a metre or two"));
    assert!(read(with("prj", "")).warnings[0].contains("it has no .prj"));
    assert!(refusal(&parts()["shp"]).contains("without its .dbf"));
    assert!(refusal(archive(|parts| parts.get_mut("dbf").unwrap()[4] = 1)).contains("fewer records"));
    let lone = try_read(&[("zones.dbf", &parts()["dbf"])], &Options::default()).unwrap_err();
    assert!(lone.to_string().contains("one part of a shapefile"));
}

#[test]
fn a_part_that_is_cut_short_loses_nothing_silently() {
    for (extension, bytes) in parts().into_iter().filter(|(extension, _)| *extension != "prj") {
        for end in (0..bytes.len() - 1).step_by(7) {
            let file = archive(|parts| parts.get_mut(extension).unwrap().truncate(end));
            let read = try_read(&[("zones.zip", &file)], &Options::default());
            assert!(read.is_err() || read.is_ok_and(|it| it.places.len() == 2), "{extension} {end}");
        }
    }
}
