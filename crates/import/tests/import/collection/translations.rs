//! Columns with a language.

use serde_json::{Value, json};
use waypost_import::collection::{Field, Options, language_tag};

use super::{read, try_read};

fn translations_under(column: &str) -> Value {
    json!(read(format!("id,title,room,\"{column}\"\n1,Tide,A,x")).works[0].translations)
}

#[test]
fn a_language_may_be_written_in_the_usual_ways() {
    for (columns, language, field) in [
        (
            "title_fr|Title (French)|fr_title|titleFr|TITLE FR|French title|Title in French|titre_fr|title.fra",
            "fr",
            "title",
        ),
        (
            "title-pt-BR|title_pt_br|pt-BR title|Title (Brazilian Portuguese)|Title [Portuguese, Brazil]",
            "pt-BR",
            "title",
        ),
        ("title_zh_hant|Title (Traditional Chinese)", "zh-Hant", "title"),
        ("Title (Indonesian)", "id", "title"),
        ("title_nb", "nb", "title"),
        ("description_de|Beschreibung (Deutsch)|Label text - German", "de", "text"),
        ("room_es|Gallery name (Spanish)|Sala (Español)", "es", "room"),
    ] {
        for column in columns.split('|') {
            assert_eq!(translations_under(column), json!({language: {field: "x"}}), "{column}");
        }
    }
}

#[test]
fn an_ordinary_word_is_no_language() {
    let columns = "title_id object_no room_no gallery_id salle_nb is_title no_title title_alt text_html latin_name \
                   description_fr_html artist_name_fr date_de";
    for column in columns.split_whitespace() {
        assert_eq!(translations_under(column), json!({}), "{column}");
    }
    let collection = read("id,title,object_name,object_name_fr,room\n1,Tide,Painting,Tableau,A");
    assert_eq!(
        (json!(collection.works[0].translations), collection.unused_columns),
        (json!({}), vec!["object_name_fr".into()])
    );
}

#[test]
fn with_no_plain_column_the_first_language_or_the_chosen_one_is_the_original() {
    let file = "id,title_en,title_fr,room_fr,room_en\n1,Tide,<i>Marée</i>,Mer,Sea\n2,Urn,n/a,,Sea";
    let texts = |options: &Options| {
        let collection = try_read(file, options).unwrap();
        assert!(collection.unused_columns.is_empty());
        let work = &collection.works[0];
        json!([collection.language, work.title, work.room, work.translations, collection.field_columns[&Field::Title]])
    };
    assert_eq!(
        texts(&Options::default()),
        json!(["en", "Tide", "Sea", {"fr": {"title": "Marée", "room": "Mer"}}, ["title_en"]])
    );
    assert_eq!(
        texts(&Options { language: Some("fr-CA".into()), ..Options::default() }),
        json!(["fr-CA", "Marée", "Mer", {"en": {"title": "Tide", "room": "Sea"}}, ["title_fr"]])
    );
    assert!(read(file).works[1].translations.is_empty());
}

#[test]
fn a_row_that_lacks_its_title_does_not_change_the_originals_language() {
    let (lacking, whole) = (
        r#"{"id": 1, "room": "A", "title_fr": "Urne"}"#,
        r#"{"id": 2, "room": "A", "title": "Tide", "title_fr": "Marée"}"#,
    );
    for file in [format!("{lacking}\n{whole}"), format!("{whole}\n{lacking}")] {
        let collection = read(file);
        let tide = collection.works.iter().find(|work| work.id == "2").unwrap();
        assert_eq!(json!([collection.language, tide.translations]), json!([null, {"fr": {"title": "Marée"}}]));
    }
}

#[test]
fn a_chosen_language_is_any_tag_or_a_known_name() {
    let tags = ["EN_gb", "French", "haw", "sr-latn-rs"].map(|text| language_tag(text).unwrap());
    assert_eq!(tags, ["en-GB", "fr", "haw", "sr-Latn-RS"]);
    assert!(["", "Klingon", "e", "fr-France"].iter().all(|text| language_tag(text).is_err()));
}
