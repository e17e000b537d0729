//! A place as a GeoJSON feature that reads back as the same place.

use serde_json::{Map, Value, json};

use super::Field;
use super::field::is_reserved;

/// Takes a place as the API shows it.
///
/// Attributes are plain properties, which map programs can show. Those that would be read back as a field, or as a
/// blank, go inside the property `attrs`.
pub fn to_feature(place: &Value) -> Value {
    let attrs = place["attrs"].as_object().cloned().unwrap_or_default();
    let (nested, mut properties): (Map<_, _>, Map<_, _>) =
        attrs.into_iter().partition(|(name, value)| is_reserved(name) || value.is_null());
    for field in Field::ALL.into_iter().filter(|field| !matches!(field, Field::Id | Field::Attrs)) {
        properties.extend(place.get(field.name()).map(|value| (field.name().to_owned(), value.clone())));
    }
    if !nested.is_empty() {
        properties.insert(Field::Attrs.name().to_owned(), nested.into());
    }
    json!({"type": "Feature", "id": place["id"], "properties": properties, "geometry": place["geometry"]})
}
