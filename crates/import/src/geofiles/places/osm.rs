//! OpenStreetMap's tags, as its converters to GeoJSON leave them.

use serde_json::{Map, Value};

use super::value::id_text;

/// The levels besides `level` on which a feature is found.
pub const REPEAT_ON: &str = "repeat_on";

pub fn tidy_tags(properties: &mut Map<String, Value>) {
    let kind = properties.get("type").and_then(Value::as_str);
    let is_element = matches!(kind, Some("node" | "way" | "relation")) && properties.contains_key("id");
    if is_element && let Some(Value::Object(tags)) = properties.get("tags").cloned() {
        properties.remove("tags");
        properties.extend(tags);
    }
    let text = |name| properties.get(name).and_then(|value| id_text(value).ok()?);
    if let Some(more) =
        text(REPEAT_ON).filter(|_| properties.contains_key("level") || properties.contains_key("indoor"))
    {
        let levels = format!("{};{more}", text("level").unwrap_or_default());
        properties.remove(REPEAT_ON);
        properties.insert("level".to_owned(), levels.into());
    }
}
