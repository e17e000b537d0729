//! Parses a body or a query string. A refusal names the field that is wrong.

use std::marker::PhantomData;

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned},
};
use serde_path_to_error::{Path, Segment};
use waypost_model::{Code, Refusal};

/// The most text that a refusal quotes from input that it could not parse.
const MAX_QUOTED_CHARS: usize = 400;

/// An empty body counts as `{}`.
pub fn parse<'a, T: Deserialize<'a>>(body: &'a [u8], max_nesting: usize) -> Result<T, Refusal> {
    let text = str::from_utf8(body).map_err(|error| not_json(format!("it is not UTF-8: {error}")))?;
    let text = Some(text.trim_ascii()).filter(|text| !text.is_empty()).unwrap_or("{}");
    if is_deeper_than(text, max_nesting) {
        return Err(Refusal::new(
            Code::OverLimit,
            format!("over the limit of {max_nesting} levels of nesting in JSON"),
        ));
    }
    // serde would otherwise accept an array, as the struct's fields in order.
    if !text.starts_with('{') {
        return Err(not_json("it does not start with `{`"));
    }
    waypost_json::check_keys(text).map_err(|error| Refusal::new(Code::InvalidJson, error.to_string()))?;
    // Tracking the path is slow, so it is done only to explain a failure.
    serde_json::from_str(text).map_err(|error| {
        if !error.is_data() {
            return not_json(error);
        }
        match serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text)) {
            Ok(_) => not_json(error),
            Err(tracked) => {
                let position = format!(" at line {} column {}", error.line(), error.column());
                wrong_field(tracked.path(), error.to_string().trim_end_matches(&position))
            }
        }
    })
}

pub fn parse_query<T: DeserializeOwned>(query: &str) -> Result<T, Refusal> {
    let pairs = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
    serde_path_to_error::deserialize(pairs).map_err(|error| {
        let refusal = wrong_field(error.path(), &error.inner().to_string());
        Refusal { detail: format!("in the query string, {}", refusal.detail), ..refusal }
    })
}

/// A struct that is read from an object and never from an array.
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields(PhantomData)).map(Self)
    }
}

struct Fields<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Fields<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(de::value::MapAccessDeserializer::new(fields))
    }
}

/// Completes a struct that has `#[serde(remote = "Self")]`, so that it is read from an object and never from an array.
macro_rules! nested_object {
    ($name:ident) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Fields($name);

                impl<'de> serde::Deserialize<'de> for Fields {
                    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                        $name::deserialize(deserializer).map(Self)
                    }
                }

                <$crate::common::json::Object<Fields>>::deserialize(deserializer).map(|object| object.0.0)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $name::serialize(self, serializer)
            }
        }
    };
}
pub(crate) use nested_object;

/// The value of a field that this type of record needs.
pub(crate) fn required<T>(value: Option<T>, field: &str) -> Result<T, Refusal> {
    value.ok_or_else(|| Refusal::invalid(format!("/{field}"), format!("`{field}` is required")))
}

/// Refuses a field that does not apply to the object's kind. Each entry of `fields` is a field's name, whether it was
/// given, and the kinds that take it.
pub fn check_fields_suit<K: PartialEq>(kind: &K, fields: &[(&str, bool, &[K])], what: &str) -> Result<(), Refusal> {
    match fields.iter().find(|(_, given, kinds)| *given && !kinds.contains(kind)) {
        Some((field, ..)) => {
            Err(Refusal::new(Code::UnknownField, format!("{what} takes no field `{field}`")).at(format!("/{field}")))
        }
        None => Ok(()),
    }
}

fn not_json(cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(Code::InvalidJson, format!("the body must be a JSON object: {cause}"))
}

fn wrong_field(path: &Path, message: &str) -> Refusal {
    let step = |segment: &Segment| match segment {
        Segment::Seq { index } => format!("/{index}"),
        Segment::Map { key } => format!("/{}", shortened(key).replace('~', "~0").replace('/', "~1")),
        Segment::Enum { .. } | Segment::Unknown => String::new(),
    };
    let (pointer, message): (String, _) = (path.iter().map(step).collect(), shortened(message));
    let quoted_after = |prefix| message.strip_prefix(prefix)?.strip_suffix('`');
    if let Some(field) = quoted_after("missing field `") {
        Refusal::invalid(format!("{pointer}/{field}"), format!("`{field}` is required"))
    } else if let Some(field) = quoted_after("duplicate field `") {
        Refusal::invalid(format!("{pointer}/{field}"), format!("`{field}` is given twice"))
    } else if message.starts_with("unknown field") {
        Refusal::new(Code::UnknownField, message).at(pointer)
    } else {
        Refusal::invalid(pointer, format!("`{}`: {message}", shortened(&path.to_string())))
    }
}

pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Whether `is_found` holds for a byte that is not in a string.
fn any_outside_strings(json: &[u8], mut is_found: impl FnMut(u8) -> bool) -> bool {
    let (mut bytes, mut in_string) = (json.iter(), false);
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (_, false) if is_found(*byte) => return true,
            _ => {}
        }
    }
    false
}

fn is_deeper_than(json: &str, limit: usize) -> bool {
    let mut depth = 0_usize;
    any_outside_strings(json.as_bytes(), |byte| {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > limit
    })
}

/// Whether the JSON has more than `limit` values. Fields and elements count at every depth, and an empty object or
/// array counts as one.
pub fn has_more_values_than(json: &[u8], limit: usize) -> bool {
    let mut values = 0;
    any_outside_strings(json, |byte| {
        values += usize::from(matches!(byte, b'[' | b'{' | b','));
        values > limit
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attributes_that_could_not_be_read_back_are_refused() {
        let body = br#"{"attrs": {"a": {"z": 1, "$serde_json::private::RawValue": "x"}}}"#;
        let refusal = parse::<crate::common::values::Attributes>(body, 64).err().unwrap();
        assert_eq!(refusal.code, Code::InvalidJson);
        assert_eq!(refusal.detail, "the key `$serde_json::private::RawValue` is reserved");
    }

    #[test]
    fn brackets_in_strings_are_no_nesting() {
        assert!(!is_deeper_than(r#"{"a": ["[[[\"[[", "\\"], "b": [1]}"#, 2));
        assert!(is_deeper_than(r#"{"a": ["\\", []]}"#, 2));
    }
}
