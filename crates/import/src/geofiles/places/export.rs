//! A place as a GeoJSON feature that reads back as the same place.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::field::{is_description, is_reserved};
use super::{Field, osm};
use crate::files::{column_key, html};

/// Takes a place as the API shows it.
///
/// Attributes are plain properties, which map programs can show. Those that would be read back as a field, as a
/// blank or as other text go inside the property `attrs`.
pub fn to_feature(place: &Value) -> Value {
    let place = &with_owner_in_audience(place.clone());
    let attrs = place["attrs"].as_object().cloned().unwrap_or_default();
    let (nested, mut properties): (Map<_, _>, Map<_, _>) =
        attrs.into_iter().partition(|(name, value)| !reads_back(name, value));
    for field in Field::ALL.into_iter().filter(|field| !matches!(field, Field::Id | Field::Attrs)) {
        properties.extend(place.get(field.name()).map(|value| (field.name().to_owned(), value.clone())));
    }
    if !nested.is_empty() {
        properties.insert(Field::Attrs.name().to_owned(), nested.into());
    }
    json!({"type": "Feature", "id": place["id"], "properties": properties, "geometry": place["geometry"]})
}

fn reads_back(name: &str, value: &Value) -> bool {
    let is_html = is_description(&column_key(name)) && value.as_str().is_some_and(|text| html::to_text(text) != text);
    !(is_reserved(name) || name == osm::REPEAT_ON || value.is_null() || is_html)
}

/// A member's place is known to its owner without saying so. A copy has no owner, and would else be known to all.
pub fn with_owner_in_audience(mut place: Value) -> Value {
    if let Some(owner) = place["owner"].as_str().map(str::to_owned) {
        let listed = place["audience"]["users"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let users: BTreeSet<String> = listed.map(str::to_owned).chain([owner]).collect();
        place["audience"]["users"] = json!(users);
    }
    place
}
