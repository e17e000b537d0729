use serde_json::{Value, json};
use waypost_import::geofiles::places::to_feature;

use super::{check_faults, collection, column, feature, ids, read, refusal, square, squares};

#[test]
fn every_way_to_hold_features_gives_the_same_places() {
    let [a, b] = [("a", 0.0), ("b", 5.0)].map(|(id, west)| feature(json!({"ID": id, "Name": "Café"}), square(west)));
    let both = collection(&[a.clone(), b.clone()]);
    let utf16: Vec<u8> = both.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows: Vec<u8> = both.chars().map(|letter| letter as u8).collect();
    for file in [
        both.clone().into_bytes(),
        format!("\u{feff}{both}").into(),
        [&[0xff, 0xfe], utf16.as_slice()].concat(),
        windows,
        both.replace("\n]", ",\n]").into(),
        format!("var zones = {both};").into(),
        format!("{a}\r\n\r\n{b}").into(),
        format!("\x1e{a:#}\n\x1e{b:#}\n").into(),
        format!("[{a}, {b}]").into(),
        (collection(std::slice::from_ref(&a)) + &collection(std::slice::from_ref(&b))).into(),
    ] {
        let read = read(&file);
        check_faults(&read, &[]);
        assert_eq!(column(&read, "name"), json!(["Café", "Café"]));
        assert_eq!(column(&read, "geometry"), json!([square(0.0), square(5.0)]));
        assert_eq!(ids(&read), ["a", "b"]);
    }
}

#[test]
fn other_properties_become_attributes_and_keep_their_types() {
    let mut one = feature(json!({"id": 3, "NAME": "Quay", "LEVEL": 2, "open": true, "note": null}), square(0.0));
    one["id"] = json!(7.0);
    let read = read(one.to_string());
    assert_eq!(ids(&read), ["7"]);
    assert_eq!(column(&read, "attrs"), json!([{"id": 3, "LEVEL": 2, "open": true}]));
    assert_eq!(read.places[0].blank_attrs, ["note"]);
    assert_eq!(read.warnings, ["`LEVEL` stays an attribute; if it is the floor, use --level-from LEVEL"]);
}

#[test]
fn made_up_ids_do_not_depend_on_the_order() {
    let named = |name: Value, west| feature(json!({"name": name}), square(west));
    let mut features =
        [named(json!("Quay"), 0.0), named(json!("Mill"), 2.0), named(json!("Mill"), 4.0), named(Value::Null, 6.0)];
    let forwards = read(collection(&features));
    // Other ids than these would make every earlier import's places a second time.
    assert_eq!(ids(&forwards), ["Quay", "Mill-55d5df87a68e", "Mill-3b782d7160ae", "place-9fafbf0bc4f6"]);
    features.reverse();
    assert!(ids(&read(collection(&features))).into_iter().rev().eq(ids(&forwards)));
    assert_eq!(ids(&read(square(0.0).to_string())), ["map"]);
}

#[test]
fn compound_geometries_become_one_shape_or_say_why_not() {
    let (point, line) = (json!({"type": "Point", "coordinates": [1.0, 2.0]}), json!([[1, 2], [3, 4]]));
    let of = |parts: Value| json!({"type": "GeometryCollection", "geometries": parts});
    let geometries = [
        of(json!([square(0.0), point, of(json!([square(5.0)]))])),
        json!({"type": "MultiPoint", "coordinates": [[1, 2, 30]]}),
        json!({"type": "MultiLineString", "coordinates": [line, line]}),
        of(json!([square(0.0), {"type": "LineString", "coordinates": line}])),
        of(json!([])),
        Value::Null,
    ];
    let read = read(collection(&geometries.map(|geometry| feature(json!({"radius": 9}), geometry))));
    let both = json!([square(0.0)["coordinates"], square(5.0)["coordinates"]]);
    assert_eq!(column(&read, "geometry"), json!([{"type": "MultiPolygon", "coordinates": both}, point]));
    assert_eq!(column(&read, "radius_m"), json!([null, 9.0]));
    assert_eq!(read.warnings[0], "line 2, feature 1: the points beside its shape are left out");
    check_faults(
        &read,
        &[
            "line 4, feature 3: it has 2 lines",
            "line 5, feature 4: it has both lines and polygons",
            "line 6, feature 5: its geometry is empty",
            "line 7, feature 6: it has no geometry, id or name",
        ],
    );
}

#[test]
fn a_bad_feature_is_named_and_spoils_no_other() {
    let read = read(collection(&[
        feature(json!({"id": "a"}), square(0.0)),
        feature(json!({"id": "a"}), square(2.0)),
        feature(json!({}), json!({"type": "Point", "coordinates": [1, 2]})),
        feature(json!({}), json!({"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 1]]]})),
        json!(7),
        feature(json!({"level": "high"}), square(0.0)),
        feature(json!({"id": "loop", "parent": "loop"}), Value::Null),
        feature(json!({"id": ".."}), Value::Null),
        feature(json!({"id": "shapeless"}), Value::Null),
    ]));
    assert_eq!(ids(&read), ["a", "shapeless"]);
    check_faults(
        &read,
        &[
            "line 3, feature 2: the id \"a\" is already used by line 2, feature 1",
            "line 4, feature 3: a Point has no area",
            "line 5, feature 4: a ring must end where it starts, at [0.0, 0.0] (at /geometry/coordinates/0/3)",
            "line 6, feature 5: it is not a JSON object",
            "line 7, feature 6: its `level` \"high\" is not a number; to keep it as an attribute, use --attr level",
            "line 8, feature 7: its parent \"loop\" leads into a cycle",
            "line 9, feature 8: the id \"..\" can't be part of a URL",
        ],
    );
}

#[test]
fn broken_json_inside_a_collection_costs_one_feature() {
    let file = squares(json!([{"id": "a"}, {"id": "b", "area": "?"}, {"id": "c"}]));
    let broken = read(file.replace("\"?\"", "NaN"));
    assert_eq!(ids(&broken), ["a", "c"]);
    check_faults(&broken, &["line 3: it is not valid JSON"]);

    let cut = read(&file[..file.len() - 30]);
    assert_eq!(ids(&cut), ["a", "b"]);
    check_faults(&cut, &["line 4: it is not valid JSON", "line 4: the end of the array was not found"]);
}

#[test]
fn another_coordinate_system_is_refused_by_name() {
    let file = squares(json!([{"id": "a", "area": "?"}]));
    let under = |name: &str| file.replace("\n]", &format!(r#"], "crs": {{"properties": {{"name": "{name}"}}}}"#));
    assert_eq!(ids(&read(under("urn:ogc:def:crs:OGC:1.3:CRS84"))), ["a"]);
    assert!(refusal(under("EPSG:27700")).contains("EPSG:27700"));
    assert!(refusal(under("EPSG:27700").replace("\"?\"", "NaN")).contains("EPSG:27700"));

    assert!(refusal(square(530_000.0).to_string()).contains("(530000, 1) are not degrees, but look projected"));
    let slip = read(collection(&[square(530_000.0), square(0.0)]));
    assert_eq!((slip.places.len(), slip.bad_rows.len()), (1, 1));
}

#[test]
fn other_formats_are_refused_by_name() {
    for (file, name) in [
        (r#"{"type": "Topology", "arcs": []}"#, "TopoJSON"),
        (r#"{"spatialReference": {"wkid": 4326}, "features": []}"#, "Esri JSON"),
        ("\0\0\x27\x0a\0\0", "a shapefile"),
        ("<gpx></gpx>", "GPX"),
        ("<html></html>", "XML, but not KML"),
        ("", "no rows"),
    ] {
        assert!(refusal(file).contains(name), "{}", refusal(file));
    }
}

#[test]
fn html_in_a_description_becomes_text_unless_it_was_exported() {
    let file = squares(
        json!([{"Description": "<p>Tea &amp; cake</p>"}, {"description": {"@type": "html", "value": "a<br>b"}}]),
    );
    assert_eq!(column(&read(file), "attrs"), json!([{"Description": "Tea & cake"}, {"description": "a\nb"}]));
    let place = json!({"id": "a", "attrs": {"description": "<b>typed so</b>", "repeat_on": "1", "indoor": "room"}});
    assert_eq!(json!(read(to_feature(&place).to_string()).places), json!([place]));
}

#[test]
fn an_exported_place_reads_back_the_same() {
    let place = json!({
        "id": " a/1 ", "name": " ", "kind": "7", "parent": "p", "aliases": ["x;y"], "level": -0.5, "exclusive": true,
        "geometry": {"type": "Point", "coordinates": [0.1, 0.2]}, "radius_m": 2.5, "exit_margin_m": 1.0,
        "settle_s": 3.0, "expires_at": "2099-01-01T00:00:00Z", "audience": {"users": []},
        "attrs": {"id": 1, "Name": 2, "attrs": {"a": 3}, "Radius (km)": 4, "geometry": 5, "none": null, "": "", "b": []},
    });
    let mut bare = json!({"id": "b", "attrs": place["attrs"]});
    bare["attrs"]["title"] = "not its name".into();
    let read = read(collection(&[to_feature(&place), to_feature(&bare)]));
    assert_eq!(json!(read.places), json!([place, bare]));
}
