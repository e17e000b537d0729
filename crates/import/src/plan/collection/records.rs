//! The records that a collection becomes. One that is there already gets a merge patch of what differs.

use serde_json::{Map, Value, json};

use crate::collection::{Collection, Field, Life, Work};
use crate::plan::patch;

const TOPIC: &str = "art";
/// The attribute that holds the import's name. Only works that carry it are ever pruned.
const MARK: &str = "imported_as";
pub const OWN_ATTRS: [&str; 6] = ["artists", "attribution", "dated", "year_from", "year_to", MARK];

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
pub fn room(old: Option<&Value>) -> Option<Value> {
    old.is_none_or(|old| old["kind"].is_null()).then(|| json!({"kind": "gallery"}))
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
