//! Ids for features that have none. They follow from the feature, so that importing again changes nothing.

use std::collections::HashMap;
use std::path::Path;

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::Place;
use super::value::checked_id;

/// Leaves room in an id for a prefix and a fingerprint.
const MAX_NAME_BYTES: usize = 200;

/// Fills in the empty ids among one file's places. One stays empty if there is nothing to know the place by.
pub fn fill(places: &mut [Place], file_name: &str, is_only_feature: bool) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for place in places.iter() {
        let wanted = if place.id.is_empty() { name(place) } else { Some(place.id.clone()) };
        *uses.entry(wanted.unwrap_or_default()).or_default() += 1;
    }
    // A pipe's name has no extension, and says nothing of what came through it.
    let path = Path::new(file_name);
    let stem = path.extension().and(path.file_stem()).filter(|_| is_only_feature).map(|stem| stem.to_string_lossy());

    let mut twins: HashMap<String, usize> = HashMap::new();
    for place in places.iter_mut().filter(|place| place.id.is_empty()) {
        let id = match (name(place), &stem) {
            (Some(name), _) if uses[&name] == 1 => name,
            (Some(name), _) => format!("{name}-{}", fingerprint(place)),
            (None, _) if !place.has_shape() => continue,
            (None, Some(stem)) => stem.to_string(),
            (None, None) => format!("place-{}", fingerprint(place)),
        };
        let count = twins.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
        place.id = if *count == 1 { id } else { format!("{id}-{count}") };
    }
}

fn name(place: &Place) -> Option<String> {
    let name = place.fields.get("name")?.as_str()?.trim();
    checked_id(&name[..name.floor_char_boundary(MAX_NAME_BYTES)]).ok().filter(|name| !name.is_empty())
}

/// Of where the place is. Its radius is left out, so that another `--radius` changes places and adds none.
fn fingerprint(place: &Place) -> String {
    let mut bytes = Vec::new();
    let wanted = [place.fields.get("geometry").map(|geometry| &geometry["coordinates"]), place.fields.get("level")];
    wanted.into_iter().flatten().for_each(|value| append_numbers(value, &mut bytes));
    format!("{:012x}", xxh3_64(&bytes) >> 16)
}

/// Bits, and not JSON text, which a newer library might write another way.
fn append_numbers(value: &Value, bytes: &mut Vec<u8>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| append_numbers(item, bytes)),
        other => bytes.extend(other.as_f64().into_iter().flat_map(f64::to_le_bytes)),
    }
}
