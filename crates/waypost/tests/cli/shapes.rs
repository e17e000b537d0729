//! Places with shapes, fixes, and asking where people are.

use std::fs;

use serde_json::{Value, json};

use crate::script::{Script, assert_fields};
use crate::support::Server;

fn triangle() -> Value {
    json!({"type": "Polygon", "coordinates": [[[1.5, 1.5], [2.5, 1.5], [2.5, 2.5], [1.5, 1.5]]]})
}

#[test]
fn each_flag_of_a_place_reaches_the_record() {
    let line = "place put p --circle -33.5,-70.5 --radius 80 --level -1 --exclusive --margin 25 --settle 1m30s \
                --expires 2131-05-01T10:00:00Z --to-user ann --to-group class --json";
    let record = Server::start().typed(line).json();
    let expected = json!({
        "geometry": {"type": "Point", "coordinates": [-70.5, -33.5]},
        "radius_m": 80, "level": -1, "exclusive": true, "exit_margin_m": 25, "settle_s": 90,
        "audience": {"users": ["ann"], "groups": ["class"]},
    });
    assert_fields(&record, expected);
    assert!(record["expires_at"].as_str().unwrap().starts_with("2131-05-01T10:00:00"));
}

#[test]
fn a_geometry_comes_inline_or_from_a_file_of_one_shape() {
    let server = Server::start();
    let file = server.folder().join("shape.geojson");
    let put = |geometry: &str| server.run(&["place", "put", "p", "--geometry", geometry, "--json"]);
    let put_file = |content: Value| {
        fs::write(&file, content.to_string()).unwrap();
        put(file.to_str().unwrap())
    };
    let feature = json!({"type": "Feature", "properties": {"level": "ground"}, "geometry": triangle()});
    assert_eq!(put(&triangle().to_string()).json()["geometry"], triangle());
    for content in [triangle(), feature.clone(), json!({"type": "FeatureCollection", "features": [feature]})] {
        assert_eq!(put_file(content).json()["geometry"], triangle());
    }
    for (outcome, named) in [
        (put_file(json!({"type": "FeatureCollection", "features": [feature, feature]})), "holds 2 features"),
        (put_file(json!({"type": "Feature", "properties": {}, "geometry": null})), "shape.geojson"),
        (put(r#"{"type": "Point", "coordinates": [1, 1]}"#), "radius"),
        (put(r#"{"type": "Polygon""#), "--geometry"),
        (put("no-such.geojson"), "no-such.geojson"),
    ] {
        let error = outcome.failure(1);
        assert!(error.contains(named), "{error}");
    }
    assert_eq!(server.typed("place list --json").json()["geometry"], triangle());
}

#[test]
fn a_member_makes_a_place_that_others_do_not_know() {
    let server = Server::start();
    server.given(&["user put ann", "user put ben"]);
    let [ann, ben] = ["ann", "ben"].map(|user| server.typed(&format!("token create {user}")).success());
    server.run_as(ann.trim(), &["place", "create", "--name", "Home", "--circle", "1,1", "--radius", "50"]).success();
    assert_eq!(server.run_as(ann.trim(), &["place", "list", "--json"]).json()["name"], "Home");
    assert_eq!(server.run_as(ben.trim(), &["place", "list"]).success(), "none\n");
}

#[test]
fn places_are_listed_by_kind_and_nearest_first() {
    let server = Server::start();
    server.given(&[
        "place put far --kind 'a&b' --circle -10.2,-20 --radius 10",
        "place put near --circle -10.1,-20 --radius 10",
        "place put shapeless --kind 'a&b'",
    ]);
    let ids = |flags: &str| -> Vec<Value> {
        server.typed(&format!("place list --json {flags}")).json_lines().iter().map(|row| row["id"].clone()).collect()
    };
    assert_eq!(ids("--near -10,-20"), ["near", "far"]);
    assert_eq!(ids("--near -10,-20 --limit 1"), ["near"]);
    assert_eq!(ids("--near -10,-20 --kind 'a&b'"), ["far"]);
    assert_eq!(ids("--kind 'a&b'"), ["far", "shapeless"]);
}

#[test]
fn a_fix_is_reported_with_its_accuracy_level_time_and_context() {
    let server = Server::start();
    server.given(&["user put ann", "place put cellar --circle -33.5,-70.5 --radius 50 --level -1"]);
    let moved = |flags: &str| server.typed(&format!("move --user ann --fix -33.5,-70.5 {flags}")).success();
    assert_eq!(moved("--at 2020-01-01T10:00:00Z"), "now in no place\n");
    assert_eq!(moved("--level -1 --accuracy 8 --context activity=walking --at -5m"), "now in cellar\n");
    assert_eq!(moved("--level 0 --at -1d"), "not applied: the report is stale\nnow in cellar\n");
    assert_eq!(moved("--level 0 --accuracy 9000"), "not applied: the report is vague\nnow in cellar\n");
    let expected =
        json!({"user": "ann", "places": ["cellar"], "lat": -33.5, "lon": -70.5, "accuracy_m": 8, "level": -1});
    assert_fields(&server.typed("where ann --json").json(), expected);
    assert_eq!(server.typed("context get --user ann").success(), "activity=\"walking\"\n");
}

#[test]
fn where_shows_only_those_who_are_visible() {
    let server = Server::start();
    server.given(&["user put ann --group vans", "user put ben", "user put cho", "share put all --public --user ann"]);
    server.given(&["move --user ann --fix 1,1", "move --user ben --fix 2,2"]);
    let cho = server.typed("token create cho").success();
    assert_eq!(server.typed("where --json").json_lines().len(), 2);
    assert_eq!(server.typed("where --group vans --json").json()["user"], "ann");
    assert_eq!(server.run_as(cho.trim(), &["where", "--json"]).json()["user"], "ann");
    assert!(server.run_as(cho.trim(), &["where", "ben"]).failure(1).contains("404"));
}
