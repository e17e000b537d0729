//! The JSON merge patch (RFC 7396) that turns one record into another.

use serde_json::{Map, Value};

/// It names only what differs, so a field that the caller does not know stays as it is. An `audience` is given whole,
/// since the server replaces it whole.
pub fn between_records(old: &Map<String, Value>, new: &Map<String, Value>) -> Map<String, Value> {
    let mut patch = between(old, new);
    if let Some((changed, audience)) = patch.get_mut("audience").zip(new.get("audience")) {
        changed.clone_from(audience);
    }
    patch
}

/// The merge patch that turns `old` into `new`. It is empty if they are equal.
pub fn between(old: &Map<String, Value>, new: &Map<String, Value>) -> Map<String, Value> {
    let removed = old.keys().filter(|name| !new.contains_key(*name)).map(|name| (name.clone(), Value::Null));
    let changed = new.iter().filter_map(|(name, value)| {
        let change = match (old.get(name), value) {
            (Some(Value::Object(old)), Value::Object(new)) => {
                Some(between(old, new)).filter(|inner| !inner.is_empty())?.into()
            }
            (Some(old), new) if is_same(old, new) => return None,
            _ => value.clone(),
        };
        Some((name.clone(), change))
    });
    removed.chain(changed).collect()
}

/// The values of `old` that a patch overwrites or removes, in the patch's own form.
pub fn replaced_by(patch: &Map<String, Value>, old: &Map<String, Value>) -> Map<String, Value> {
    let lost = patch.iter().filter_map(|(name, change)| {
        let value = match (change, old.get(name)?) {
            (Value::Object(change), Value::Object(old)) => {
                Some(replaced_by(change, old)).filter(|inner| !inner.is_empty())?.into()
            }
            (_, old) => old.clone(),
        };
        Some((name.clone(), value))
    });
    lost.collect()
}

/// A radius of `50` is one of `50.0`.
fn is_same(one: &Value, other: &Value) -> bool {
    one == other || one.is_f64() != other.is_f64() && one.is_number() && one.as_f64() == other.as_f64()
}
