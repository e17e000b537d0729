use std::fs;

use serde_json::json;
use waypost_import::files::Source;
use waypost_import::geofiles::places::{self, Input, Options};

use super::{column, ids, refusal, squares, try_read};

const MAP: &str = r#"{"id": "mill", "name": "The Mill", "levels": [
    {"name": "B", "readable_name": "Cellar", "z_order": -1, "filename": "b.geojson"},
    {"name": "G", "z_order": 0, "filename": "g.geojson"}
]}"#;
const IDS: [&str; 5] = ["mill", "mill/B", "mill/G", "mill/B/1", "mill/G/1"];

fn floor() -> String {
    squares(json!([{"id": 1, "type": "room", "name": null}]))
}

#[test]
fn a_map_gives_its_floors_their_levels_and_parents() {
    let floor = floor();
    let files = [("main.json", MAP.as_bytes()), ("b.geojson", floor.as_bytes()), ("g.geojson", floor.as_bytes())];
    let read = try_read(&files, &Options::default()).unwrap();
    assert_eq!(ids(&read), IDS);
    assert_eq!(column(&read, "name"), json!(["The Mill", "Cellar", "G", null, null]));
    assert_eq!(column(&read, "kind"), json!(["building", "floor", "floor", "room", "room"]));
    assert_eq!(column(&read, "parent"), json!([null, "mill", "mill", "mill/B", "mill/G"]));
    assert_eq!(column(&read, "level"), json!([null, null, null, -1.0, 0.0]));
}

#[test]
fn the_map_alone_or_its_folder_reads_each_floor_once() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("main.json", MAP), ("b.geojson", &floor()), ("g.geojson", &floor()), ("LICENSE.md", "Free")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for path in [folder.path().join("main.json"), folder.path().to_owned()] {
        let input = Input { name: path.to_str().unwrap(), source: Source::Path(&path) };
        let read = places::read(&[input], &Options::default(), || {}).unwrap();
        let mut found = ids(&read);
        found.sort_by_key(|id| (id.len(), *id));
        assert_eq!((found, read.bad_rows.len()), (IDS.to_vec(), 0));
    }
}

#[test]
fn a_map_reaches_no_file_but_those_beside_it() {
    assert!(refusal(MAP).ends_with("it names the floor file `b.geojson`, which was not given with it"));
    assert!(refusal(MAP.replace("b.geojson", "../b.geojson")).ends_with("is not a file beside it"));
}
