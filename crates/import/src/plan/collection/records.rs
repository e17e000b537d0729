//! The records that a collection becomes. One that is there already gets a merge patch of what differs.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use crate::collection::attributes::IMPORTED_MEDIA;
use crate::collection::{Collection, Field, Life, Work, is_original};
use crate::plan::{MARK, patch};

const TOPIC: &str = "art";
/// The attribute that holds the import's name. Only works that carry it are ever pruned.
pub const OWN_ATTRS: [&str; 7] = ["artists", "attribution", "dated", "year_from", "year_to", MARK, IMPORTED_MEDIA];

/// The name of the import that made this publication, if one did.
pub fn import_name(publication: &Value) -> Option<&str> {
    publication["attrs"][MARK].as_str()
}

pub fn is_art(publication: &Value) -> bool {
    publication["topics"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .any(|topic| topic.split('/').next() == Some(TOPIC))
}

/// The body to send, or `None` if the room needs none. A kind that staff chose stays.
pub fn room(names: &BTreeMap<&str, &str>, collection: &Collection, old: Option<&Value>) -> Option<Value> {
    let before = old.and_then(Value::as_object).cloned().unwrap_or_default();
    let mut body = before.clone();
    body.entry("kind").or_insert("gallery".into());
    let is_translated = |language: &String| before.get("translations").is_some_and(|all| all.get(language).is_some());
    if let Some(language) = collection.language.as_ref().filter(|language| !is_translated(language)) {
        body.entry("language").or_insert(json!(language));
    }
    for (language, name) in names {
        translate(&mut body, language, "name", name);
    }
    (body != before).then(|| patch::between_records(&before, &body).into())
}

/// The body to send, or `None` if the entity already holds all that the file knows.
pub fn artist(life: &Life, old: Option<&Value>) -> Option<Value> {
    let before = attrs_of(old);
    let mut attrs = before.clone();
    if let Value::Object(known) = json!(life) {
        attrs.extend(known);
    }
    (attrs != before).then(|| json!({"attrs": patch::between(&before, &attrs)}))
}

/// The body to send, or `None` if nothing would change. The file decides what it has a column for, and no more.
pub fn work(work: &Work, place: &str, collection: &Collection, name: &str, old: Option<&Value>) -> Option<Value> {
    let before = old.and_then(Value::as_object).cloned().unwrap_or_default();
    let (mut body, mut attrs) = (before.clone(), attrs_of(old));
    let has = |field| collection.has_column_for(field);

    for (field, value) in [(Field::Title, &work.title), (Field::Text, &work.text)] {
        if has(field) {
            set(&mut body, field.name(), json!(value));
        }
    }
    if let Some(language) = &collection.language {
        set_language(&mut body, language);
    }
    // A blank cell clears nothing here, since staff may have translated that work by hand.
    for (language, texts) in &work.translations {
        for (field, text) in [("title", &texts.title), ("text", &texts.text)] {
            text.iter().for_each(|text| translate(&mut body, language, field, text));
        }
    }
    if has(Field::Artists) || has(Field::Attribution) || old.is_none() {
        set(&mut attrs, "attribution", json!(work.attribution));
        set(&mut attrs, "artists", json!(work.artists));
    }
    if [Field::Date, Field::YearFrom, Field::YearTo].into_iter().any(has) {
        set(&mut attrs, "dated", json!(work.dated));
        set(&mut attrs, "year_from", json!(work.years.map(|years| years.from)));
        set(&mut attrs, "year_to", json!(work.years.map(|years| years.to)));
    }
    for (detail, _) in collection.detail_columns.iter().filter(|(_, columns)| !columns.is_empty()) {
        set(&mut attrs, detail, json!(work.details.get(detail)));
    }
    set(&mut attrs, MARK, name.into());

    set(&mut body, "attrs", attrs.into());
    set(&mut body, "places", json!([place]));
    body.entry("topics").or_insert(json!([TOPIC]));
    body.entry("track").or_insert(false.into());
    (body != before).then(|| patch::between_records(&before, &body).into())
}

fn translate(record: &mut Map<String, Value>, language: &str, field: &str, text: &str) {
    if !is_original(language, record.get("language").and_then(Value::as_str)) {
        record.entry("translations").or_insert(json!({}))[language][field] = text.into();
    }
}

/// A publication has no translation into its own language, so the files of such a translation join the original's.
fn set_language(publication: &mut Map<String, Value>, language: &str) {
    publication.insert("language".to_owned(), language.into());
    let translations = publication.get_mut("translations").and_then(Value::as_object_mut);
    let Some(mut translation) = translations.and_then(|all| all.remove(language)) else { return };
    if let Value::Array(mut files) = translation["attachments"].take() {
        let others = publication.get("attachments").and_then(Value::as_array).into_iter().flatten();
        files.extend(Vec::from_iter(others.filter(|id| !files.contains(id)).cloned()));
        publication.insert("attachments".to_owned(), files.into());
    }
}

fn attrs_of(record: Option<&Value>) -> Map<String, Value> {
    record.and_then(|record| record["attrs"].as_object()).cloned().unwrap_or_default()
}

/// Null removes the field.
fn set(fields: &mut Map<String, Value>, name: &str, value: Value) {
    if value.is_null() {
        fields.remove(name);
    } else {
        fields.insert(name.to_owned(), value);
    }
}
