use serde_json::{Value, json};

use super::{check_faults, collection, column, ids, read, square, zipped};

fn file(kind: &str, features: Value) -> (String, String) {
    let feature = |(id, properties): (&String, &Value)| {
        let geometry = if ["building", "occupant"].contains(&kind) { Value::Null } else { square(0.0) };
        json!({"type": "Feature", "feature_type": kind, "id": id, "properties": properties, "geometry": geometry})
    };
    (format!("mall/{kind}.geojson"), collection(&Vec::from_iter(features.as_object().unwrap().iter().map(feature))))
}

fn units() -> (String, String) {
    let hall = json!({"category": "room", "name": {"de": "Saal", "en": "Hall", "fr": "Salle"}, "level_id": "l1"});
    file("unit", json!({"u1": hall, "u2": {"category": "unspecified", "name": null, "level_id": "l2"}}))
}

#[test]
fn an_archive_becomes_a_tree_of_places_named_in_its_language() {
    let levels = json!({
        "l1": {"ordinal": -1, "name": {"en": "Cellar"}, "building_ids": ["b"]},
        "l2": {"ordinal": 0, "name": {"en": "Ground"}, "building_ids": null},
    });
    let read = read(zipped(&[
        ("mall/manifest.json".to_owned(), json!({"version": "1.0.0", "language": "fr-CA"}).to_string()),
        file("venue", json!({"v": {"name": {"en": "Mall"}, "category": "shoppingcenter"}})),
        file("building", json!({"b": {"name": {"en": "East"}}})),
        file("level", levels),
        units(),
        file("anchor", json!({"a": {"unit_id": "u2"}})),
        file("occupant", json!({"o": {"name": {"en": "Bakery"}, "anchor_id": "a"}})),
        file("opening", json!({"door": {"level_id": "l1"}})),
        file("fixture", json!({})),
    ]));
    check_faults(&read, &[]);
    assert_eq!(ids(&read), ["v", "b", "l1", "l2", "u1", "u2"]);
    assert_eq!(column(&read, "name"), json!(["Mall", "East", "Cellar", "Ground", "Salle", "Bakery"]));
    assert_eq!(column(&read, "kind"), json!(["venue", "building", "floor", "floor", "room", "unspecified"]));
    assert_eq!(column(&read, "parent"), json!([null, "v", "b", "v", "l1", "l2"]));
    assert_eq!(column(&read, "level"), json!([null, null, -1.0, 0.0, -1.0, 0.0]));
    assert_eq!(column(&read, "attrs")[4]["names"]["de"], "Saal");
    assert!(read.warnings[2].ends_with("features of type `opening` are not places, and are left out"));
}

#[test]
fn units_without_their_levels_load_only_if_they_are_all_on_one() {
    let (_, two_levels) = units();
    let one_level = read(two_levels.replace("l2", "l1"));
    assert_eq!(column(&one_level, "name"), json!(["Hall", null]));
    assert!(one_level.places.iter().all(|it| !it.fields.contains_key("level") && !it.fields.contains_key("parent")));
    assert!(one_level.warnings[0].contains("give level.geojson too"));
    check_faults(&read(two_levels), &["line 2, feature 1: its level is not among", "line 3, feature 2: its level"]);
}
