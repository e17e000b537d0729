//! Places on several floors, such as stairs. OpenStreetMap writes their levels as `0;1` or `-2-3`.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::value::checked_id;
use super::{Place, Places};
use crate::files::Fault;
use crate::files::text::excerpt;
use crate::geofiles::number;

const MAX_LEVELS: usize = 200;
/// Bounds the copies of shapes that one import makes, by their length as JSON.
const MAX_COPIED_BYTES: usize = 32 << 20;
/// What a place takes besides its shape, in the same terms.
const PLACE_BYTES: usize = 200;

/// The fields that go with the shape to each level's place.
const MOVED: [&str; 2] = ["geometry", "radius_m"];
const COPIED: [&str; 5] = ["exclusive", "exit_margin_m", "settle_s", "expires_at", "audience"];

/// A number, or a sorted list if there are several.
pub fn parse(value: &Value) -> Result<Value, &'static str> {
    let items = match value {
        Value::Array(items) => items.clone(),
        Value::String(text) => text.split(';').filter(|item| !item.trim().is_empty()).map(Value::from).collect(),
        single => vec![single.clone()],
    };
    let mut levels = Vec::new();
    for item in &items {
        match item.as_f64().or_else(|| item.as_str().and_then(number::decimal)) {
            Some(level) => levels.push(level),
            None => levels.extend(item.as_str().and_then(range).ok_or("is not a number")?.take(MAX_LEVELS + 1)),
        }
        if levels.len() > MAX_LEVELS {
            return Err("names more than 200 levels");
        }
    }
    levels.sort_by(f64::total_cmp);
    levels.dedup();
    Ok(if levels.len() > 1 { levels.into() } else { levels.pop().into() })
}

fn range(text: &str) -> Option<impl Iterator<Item = f64> + use<>> {
    let text = text.trim();
    let dash = text.get(1..)?.find('-')? + 1;
    let (low, high): (i16, i16) = (text[..dash].trim().parse().ok()?, text[dash + 1..].trim().parse().ok()?);
    (low <= high).then(|| (low..=high).map(f64::from))
}

/// A place has one level. So one with several gets a child on each, and whoever is in a child is in it.
pub fn split(all: &mut Places) {
    let ids: HashSet<_> = all.places.iter().map(|place| place.id.clone()).collect();
    let mut spare_bytes = MAX_COPIED_BYTES;
    for mut place in std::mem::take(&mut all.places) {
        match children(&mut place, &ids, &mut spare_bytes) {
            Ok(children) => all.places.extend([place].into_iter().chain(children)),
            Err(cause) => all.bad_rows.push(Fault::new(place.origin, cause)),
        }
    }
}

fn children(place: &mut Place, ids: &HashSet<String>, spare_bytes: &mut usize) -> Result<Vec<Place>, String> {
    let Some(Value::Array(levels)) = place.fields.get_mut("level").filter(|it| it.is_array()).map(Value::take) else {
        return Ok(Vec::new());
    };
    place.fields["attrs"]["levels"] = levels.clone().into();
    if !place.has_shape() {
        return Ok(Vec::new());
    }
    let mut shared: Map<_, _> = MOVED.iter().map(|&name| (name.to_owned(), place.fields[name].take())).collect();
    shared.extend(COPIED.iter().filter_map(|&name| Some((name.to_owned(), place.fields.get(name)?.clone()))));
    shared.extend([("parent".to_owned(), json!(place.id)), ("attrs".to_owned(), json!({}))]);
    let name = place.fields.get("name").and_then(Value::as_str);
    let bytes = (json!(shared).to_string().len() + name.map_or(0, str::len) + PLACE_BYTES) * levels.len();
    *spare_bytes = spare_bytes.checked_sub(bytes).ok_or("too many shapes are on several levels; split the file")?;

    let child = |level: f64| {
        let id = format!("{}@{level}", place.id);
        let free = checked_id(&id).and_then(|id| if ids.contains(&id) { Err("is already used") } else { Ok(id) });
        let id = free.map_err(|cause| format!("the id \"{}\" for one of its levels {cause}", excerpt(&id)))?;
        let mut fields = shared.clone();
        fields.insert("level".to_owned(), level.into());
        fields.extend(name.map(|name| ("name".to_owned(), format!("{name}, level {level}").into())));
        Ok(Place { id, fields, blank_attrs: Vec::new(), origin: place.origin.clone() })
    };
    levels.iter().filter_map(Value::as_f64).map(child).collect()
}
