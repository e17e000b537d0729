//! A property's value as a field's. In CSV and KML every value is text.

use jiff::Timestamp;
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use super::{Field, levels};
use crate::geofiles::number;

const MAX_ID_BYTES: usize = 256;
/// Past this, a float no longer holds every whole number.
const MAX_EXACT: f64 = 9e15;

/// What is wrong with a value, to follow its name in a sentence.
type Cause = &'static str;

/// Null stays null. A bare length is in units of `unit_m`.
pub fn convert(field: Field, value: &Value, unit_m: f64, has_decimal_commas: bool) -> Result<Value, Cause> {
    let number = || value.as_f64().or_else(|| value.as_str().and_then(number::decimal));
    Ok(match (field, value) {
        (_, Value::Null) => Value::Null,
        (Field::Name, Value::String(_)) => value.clone(),
        (_, Value::String(text)) if text.is_empty() => Value::Null,
        (Field::Name, _) => id_text(value)?.into(),
        (Field::Id | Field::Kind | Field::Parent, _) => id_text(value)?.map(|id| checked_id(&id)).transpose()?.into(),
        (Field::Aliases, _) => aliases(value)?,
        (Field::RadiusM | Field::ExitMarginM, Value::String(text)) => {
            not_negative(Some(number::length_m(text, unit_m, has_decimal_commas)?))?
        }
        (Field::RadiusM | Field::ExitMarginM, _) => not_negative(number().map(|length| length * unit_m))?,
        (Field::SettleS, _) => not_negative(number())?,
        (Field::Level, _) => levels::parse(value)?,
        (Field::Exclusive, _) => match id_text(value)?.unwrap_or_default().to_lowercase().as_str() {
            "true" | "yes" | "1" => true.into(),
            "false" | "no" | "0" => false.into(),
            _ => return Err("is neither true nor false"),
        },
        (Field::ExpiresAt, _) => {
            // The server takes the last day of 9999 for "never", which lies just past what jiff holds.
            let is_time = |text: &str| text.starts_with("9999-12-3") || text.parse::<Timestamp>().is_ok();
            value.as_str().filter(|text| is_time(text)).ok_or("is not a time such as 2030-01-31T09:00:00Z")?.into()
        }
        (Field::Audience | Field::Attrs, _) => {
            Some(unquoted(value)).filter(Value::is_object).ok_or("is not a JSON object")?
        }
    })
}

/// A single value as text, or `None` for a blank. `7.0` is `7`: GIS programs write whole numbers so.
pub fn id_text(value: &Value) -> Result<Option<String>, Cause> {
    Ok(match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        Value::Number(_) | Value::Bool(_) => {
            Some(value.as_f64().and_then(whole).map_or_else(|| value.to_string(), |whole| whole.to_string()))
        }
        Value::Array(_) | Value::Object(_) => return Err("is not text or a number"),
    })
}

/// Checks an id, and gives it as the server keeps it.
pub fn checked_id(text: &str) -> Result<String, Cause> {
    Some(text.nfc().collect::<String>()).filter(|id| id.len() <= MAX_ID_BYTES).ok_or("is longer than 256 bytes")
}

pub fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < MAX_EXACT).then_some(number as i64)
}

fn not_negative(number: Option<f64>) -> Result<Value, Cause> {
    number.filter(|number| *number >= 0.0 && number.is_finite()).map(Value::from).ok_or("is not a number of 0 or more")
}

/// A list, or text that is split at `;` and `|`.
fn aliases(value: &Value) -> Result<Value, Cause> {
    let items = match unquoted(value) {
        Value::Array(items) => items,
        Value::String(text) => text.split([';', '|']).map(|alias| json!(alias.trim())).collect(),
        single => vec![single],
    };
    let aliases = items.iter().filter_map(|item| id_text(item).transpose()).map(|alias| checked_id(&alias?));
    Ok(aliases.collect::<Result<Vec<_>, _>>()?.into())
}

/// A table's cell holds a list or an object as JSON text.
pub fn unquoted(value: &Value) -> Value {
    let written = value.as_str().filter(|text| text.starts_with(['[', '{']));
    written.and_then(|text| waypost_json::from_str(text).ok()).unwrap_or_else(|| value.clone())
}
