//! What the options change.

use serde_json::{Value, json};
use waypost_import::geofiles::places::{Field, Options};

use super::{check_faults, column, ids, read_with, squares, try_read};

fn choosing(properties: &[(Field, &str)], fixed: &[(Field, Value)]) -> Options {
    Options {
        properties: properties.iter().map(|(field, name)| (*field, name.to_string())).collect(),
        fixed: fixed.iter().cloned().collect(),
        ..Options::default()
    }
}

#[test]
fn a_chosen_property_comes_first_and_a_fixed_value_fills_its_gaps() {
    let file = squares(json!([{"id": 1, "Code": "a", "use": "dock", "FLOOR": "2"}, {"id": 2, "Code": "b"}, {"id": 3}]));
    let properties = [(Field::Id, "code"), (Field::Kind, "use"), (Field::Level, "floor")];
    let read = read_with(file, &choosing(&properties, &[(Field::Kind, json!("yard"))]));
    assert_eq!(ids(&read), ["a", "b"]);
    assert_eq!(column(&read, "kind"), json!(["dock", "yard"]));
    assert_eq!(column(&read, "level"), json!([2.0, null]));
    assert_eq!(column(&read, "attrs"), json!([{"id": 1}, {"id": 2}]));
    check_faults(&read, &["line 4, feature 3: it has no `code` to be its id"]);
}

#[test]
fn a_fixed_kind_overrules_the_file_and_a_fixed_parent_takes_only_the_roots() {
    let file = squares(json!([{"id": "a", "kind": "x"}, {"id": "b", "parent": "a"}]));
    let options = choosing(&[], &[(Field::Kind, json!("zone")), (Field::Parent, json!("town"))]);
    let read = read_with(file, &Options { id_prefix: "z/".to_owned(), ..options });
    assert_eq!(ids(&read), ["z/a", "z/b"]);
    assert_eq!(column(&read, "kind"), json!(["zone", "zone"]));
    assert_eq!(column(&read, "parent"), json!(["town", "z/a"]));
}

#[test]
fn a_choice_that_is_likely_a_slip_is_pointed_out() {
    let file = squares(json!([{"zone": "a"}, {"zone": "b"}]));
    let refusal = |options| try_read(&[("", file.as_bytes())], &options).unwrap_err().to_string();
    assert_eq!(
        refusal(choosing(&[(Field::Name, "zome")], &[])),
        "no feature has the property `zome`; the properties are `zone`"
    );
    assert!(refusal(choosing(&[], &[(Field::Id, json!("zone"))])).ends_with("use --id-from"));
    assert!(read_with(&file, &choosing(&[], &[(Field::Name, json!("zone"))])).warnings[0].ends_with("use --name-from"));
}

#[test]
fn a_property_can_be_kept_from_becoming_a_field() {
    let options = Options { attrs: vec!["level".to_owned()], ..Options::default() };
    let read = read_with(squares(json!([{"id": "flood", "level": 3}])), &options);
    assert_eq!((column(&read, "level"), column(&read, "attrs")), (json!([null]), json!([{"level": 3}])));
}

#[test]
fn polygons_that_share_an_id_and_a_level_can_be_merged() {
    let file = squares(json!([{"id": 1, "name": "Isles"}, {"id": 1}, {"id": 1}, {"id": 1, "level": 2}]));
    let read = read_with(file, &Options { merge_repeats: true, ..Options::default() });
    assert_eq!(column(&read, "name"), json!(["Isles"]));
    assert_eq!(read.places[0].fields["geometry"]["coordinates"].as_array().unwrap().len(), 3);
    check_faults(&read, &["line 5, feature 4: the id \"1\" is already used by line 2, feature 1; they are on diff"]);
}

#[test]
fn among_several_files_a_bad_row_names_its_own() {
    let file = squares(json!([{"id": 1}]));
    let read = try_read(&[("a.json", file.as_bytes()), ("b.json", file.as_bytes())], &Options::default()).unwrap();
    check_faults(&read, &["b.json, line 2, feature 1: the id \"1\" is already used by a.json, line 2"]);
}
