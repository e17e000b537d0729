use serde_json::{Value, json};

use super::{faults, read};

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
        ("Ada\nMarsh", &["Ada Marsh"]),
        ("unknown Welsh, Tenby; Ada Marsh; Artist Unknown", &["Ada Marsh"]),
        ("The Unknowns", &["The Unknowns"]),
        ("n/a", &[]),
        ("", &[]),
    ] {
        assert_eq!(names(written), expected, "{written}");
    }
}

/// Each case is a credit and its plain names. The credit itself must be kept as the attribution.
#[track_caller]
fn check_credits(credits: &str, expected: &[&str]) {
    let wrong = credits.split('|').filter_map(|credit| {
        let work = read(json!({"id": 1, "room": "A", "artist": credit}).to_string()).works.remove(0);
        let is_right = work.artists == expected && work.attribution.as_deref() == Some(credit);
        (!is_right).then_some((credit, work.artists, work.attribution))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), []);
}

#[test]
fn qualifiers_and_life_dates_stay_in_the_attribution_alone() {
    check_credits(
        "After: Ada Marsh|Attributed to Ada Marsh|Workshop of Ada Marsh|Copy after Ada Marsh|Possibly by Ada Marsh|\
         Copy of work attributed to Ada Marsh|Designed by Ada Marsh|In the manner of Ada Marsh|Ada Marsh and workshop|\
         Ada Marsh (circle of)|Ada Marsh, attributed to|Ada Marsh (?)|Ada Marsh?|Werkstatt des Ada Marsh|\
         Ada Marsh (zugeschrieben)|d'après Ada Marsh|Atelier d'Ada Marsh|Bottega di Ada Marsh|naar Ada Marsh|\
         wg Ada Marsh|Według Ada Marsh|przypisywany Ada Marsh|Ada Marsh (warsztat)|podle Ada Marsh|\
         Ada Marsh (Welsh; active Paris, 1851–1920)|Ada Marsh (British (born Ireland), 1851–1920)|Ada Marsh (French)|\
         Ada Marsh, 1851-1920|Ada Marsh, Welsh, born 1960|Ada Marsh [1851-1920]|Unknown, after Ada Marsh",
        &["Ada Marsh"],
    );
    check_credits(
        "Ada Marsh after Bo Lind|Ada Marsh (after Bo Lind)|Ada Marsh (1851-1920), after Bo Lind (1790-1850)",
        &["Ada Marsh", "Bo Lind"],
    );
}

#[test]
fn sitters_and_former_attributions_are_no_artists() {
    check_credits(
        "Sitter: Cy Roy; Artist: Ada Marsh|Ada Marsh; Depicted: Cy Roy|Ada Marsh; Cy Roy (sitter)|\
         Ada Marsh; Former owner: Cy Roy|Ada Marsh (formerly attributed to Bo Lind)|\
         Ada Marsh, previously attributed to Bo Lind|Ada Marsh; Commissioned by Cy Roy|\
         Ada Marsh, formerly attributed to: Bo Lind",
        &["Ada Marsh"],
    );
    check_credits(
        "Bo Lind (sitter, 1800-1850)|Bo Lind (Swedish, sitter)|Model: Bo Lind|Ruler: Hadrian|Emperor: Hadrian|\
         Associated person: Bo Lind|Named in inscription: Bo Lind|Ehem. zugeschrieben: Bo Lind|Not by Bo Lind|\
         Once ascribed to Bo Lind|Bo Lind (Dargestellte Person)|Bo Lind (personne représentée)|Bo Lind (model)|\
         Già attribuito a Bo Lind",
        &[],
    );
    check_credits("Model by Ada Marsh|Modeller: Ada Marsh|Ada Marsh, già Bo Lind", &["Ada Marsh"]);
    check_credits(
        "Formerly attributed to: Bo Lind|Formerly attributed to Bo Lind|Bo Lind (formerly attributed to)|\
         Bo Lind, formerly attributed to|Anciennement attribué à Bo Lind|Bo Lind (ehemals zugeschrieben)|\
         voorheen toegeschreven aan Bo Lind|Once attributed to Bo Lind",
        &[],
    );
}

#[test]
fn an_unknown_maker_is_kept_and_is_no_artist() {
    check_credits("unknown Egyptian|Unknown Yoruba|Anonymous|Unbekannt|Anonyme, French|Unidentified photographer", &[]);
}

#[test]
fn a_plain_name_needs_no_attribution() {
    for name in [
        "Marsh, Ada",
        "Ada Marsh (called Wren)",
        "Master of 1518",
        "Studio 65",
        "Unknown Fields Press",
        "Reed and Vale",
        "Nguyễn Già Trí",
        "Lisette Model",
    ] {
        let work = read(format!("id;room;artist\n1;A;{name}")).works.remove(0);
        assert_eq!((work.artists, work.attribution), (vec![name.to_owned()], None));
    }
}

#[test]
fn a_column_beside_the_names_may_qualify_them() {
    for (column, cells, artists, attribution) in [
        ("attribution", "Ada Marsh,attributed to", json!(["Ada Marsh"]), json!("attributed to Ada Marsh")),
        ("attribution", "Ada Marsh,Formerly Ada Marsh", json!([]), json!("Formerly Ada Marsh")),
        ("attribution", "Ada Marsh,© The Trustees", json!(["Ada Marsh"]), json!(null)),
        ("attribution", "Ada Marsh,CC BY 4.0", json!(["Ada Marsh"]), json!(null)),
        ("Attribution type", "Ada Marsh,After", json!(["Ada Marsh"]), json!("After Ada Marsh")),
        ("Artist association", "Ada Marsh,After", json!(["Ada Marsh"]), json!("After Ada Marsh")),
        ("role", "Maker: Ada Marsh,", json!(["Ada Marsh"]), json!(null)),
        ("role", "Ada Marsh,Artist", json!(["Ada Marsh"]), json!(null)),
        ("role", "Ada Marsh; Cy Roy,sitter", json!([]), json!("Ada Marsh; Cy Roy (sitter)")),
    ] {
        let work = read(format!("id,room,artist,{column}\n1,A,{cells}")).works.remove(0);
        assert_eq!([json!(work.artists), json!(work.attribution)], [artists, attribution], "{cells}");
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

#[test]
fn any_wording_under_attribution_is_kept() {
    let kept = "Forgery|Doubtful|Copy by a later hand|Manner|Fälschung|After Rembrandt's design|Formerly attributed to Bo Lind";
    for (notes, artists) in [(kept, &["Ada Marsh"][..]), ("Formerly attributed to this artist|Not by the artist", &[])]
    {
        for note in notes.split('|') {
            let work = read(format!("id,room,artist,attribution\n1,A,Ada Marsh,{note}")).works.remove(0);
            assert_eq!(work.attribution, Some(format!("Ada Marsh ({note})")));
            assert_eq!(work.artists, artists, "{note}");
        }
    }
}
