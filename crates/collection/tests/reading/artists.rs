use serde_json::{Value, json};

use crate::{faults, read};

fn names(artist: impl Into<Value>) -> Vec<String> {
    read(json!({"id": 1, "room": "A", "artist": artist.into()}).to_string()).works.remove(0).artists
}

#[test]
fn a_list_is_split_and_cleaned() {
    for (written, expected) in [
        ("Ada Marsh", &["Ada Marsh"][..]),
        ("  Ada   Marsh ", &["Ada Marsh"]),
        ("Architect: Reed, Vale, and Stone", &["Reed, Vale, and Stone"]),
        ("Designer: Ada Marsh; Maker: Harbour Kiln", &["Ada Marsh", "Harbour Kiln"]),
        ("Designer: Ada Marsh\nMaker: Harbour Kiln", &["Ada Marsh", "Harbour Kiln"]),
        ("Designer: Ada Marsh; Maker: Ada Marsh", &["Ada Marsh"]),
        ("Ada Marsh|Harbour Kiln; ;Maker:", &["Ada Marsh", "Harbour Kiln"]),
        ("Harbour Kiln (glaze; firing)", &["Harbour Kiln (glaze; firing)"]),
        ("Attributed to Ada Marsh", &["Attributed to Ada Marsh"]),
        ("unknown Welsh, Tenby; Ada Marsh; Artist Unknown", &["Ada Marsh"]),
        ("The Unknowns", &["The Unknowns"]),
        ("n/a", &[]),
        ("", &[]),
    ] {
        assert_eq!(names(written), expected, "{written}");
    }
}

#[test]
fn json_may_list_names_or_objects_even_inside_a_cell() {
    let listed = json!(["Ada Marsh", null, {"full_name": "Harbour  Kiln"}, {"full_name": null}]);
    assert_eq!(names(listed.to_string()), ["Ada Marsh", "Harbour Kiln"]);
    assert_eq!(names(listed), ["Ada Marsh", "Harbour Kiln"]);
}

#[test]
fn what_is_known_of_an_artist_is_gathered_from_all_rows() {
    let collection = read(
        r#"{"id": 1, "room": "A", "creator": [{"full_name": "Ada Marsh", "birth_date": "1851-01-01"}]}
           {"id": 2, "room": "A", "creator": [{"full_name": "Ada Marsh", "nationality": "Welsh"}, {"name": "Kiln"}]}"#,
    );
    assert_eq!(json!(collection.artists), json!({"Ada Marsh": {"born": 1851, "nationality": "Welsh"}}));
}

#[test]
fn one_life_beside_two_artists_is_given_to_neither() {
    let collection = read("id,room,artist,life_date\n1,A,Ann; Bob,1801-1850\n2,A,Cho; Dee,born 1960; d. 1702\n");
    let expected = json!({"Cho": {"born": 1960, "life": "born 1960"}, "Dee": {"died": 1702, "life": "d. 1702"}});
    assert_eq!(json!(collection.artists), expected);
}

#[test]
fn a_list_without_names_or_without_end_is_a_bad_row() {
    let rows = [json!([{"role": "maker"}]), json!([true]), json!("x;".repeat(1000))];
    let rows =
        rows.iter().zip(1..).map(|(artist, id)| format!("{}\n", json!({"id": id, "room": "A", "artist": artist})));
    assert_eq!(
        faults(&read(rows.collect::<String>())),
        [
            "line 1: an artist in `artist` has neither `full_name` nor `name`",
            "line 2: `artist` holds something other than names",
            "line 3: `artist` lists more than 1000 artists",
        ]
    );
}
