//! The values that filters work on. They borrow from the caller, so reading one copies nothing.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::{Map, Value as Json};

use crate::spatial::Shape;
use crate::time::{Instant, Interval};

/// The value of a name or an expression. The three kinds of list behave alike.
///
/// Only a filter's own text makes the last three. A caller gives a time as text and a geometry as a GeoJSON object.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    BorrowedList(&'a [Value<'a>]),
    JsonList(&'a [Json]),
    Object(&'a Map<String, Json>),
    Instant(Instant),
    Interval(Box<Interval>),
    Geometry(Arc<Shape>),
}

impl<'a> From<&'a Json> for Value<'a> {
    fn from(json: &'a Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(truth) => Self::Bool(*truth),
            Json::Number(number) => number.as_f64().map_or(Self::Null, Self::Number),
            Json::String(text) => Self::Text(Cow::Borrowed(text)),
            Json::Array(items) => Self::JsonList(items),
            Json::Object(fields) => Self::Object(fields),
        }
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(Cow::Borrowed(text))
    }
}

impl Value<'_> {
    /// The value as JSON, in which a whole number has no decimals.
    pub fn to_json(&self) -> Json {
        match self {
            // The last three never leave the crate.
            Self::Null | Self::Instant(_) | Self::Interval(_) | Self::Geometry(_) => Json::Null,
            Self::Bool(truth) => Json::from(*truth),
            Self::Number(number) => number_to_json(*number),
            Self::Text(text) => Json::from(text.as_ref()),
            Self::List(_) | Self::BorrowedList(_) | Self::JsonList(_) => {
                self.elements().iter().map(|element| element.to_json()).collect()
            }
            Self::Object(fields) => fields.iter().map(|(key, field)| (key, Value::from(field).to_json())).collect(),
        }
    }

    /// The same value, without the allocation of a clone.
    pub(crate) fn borrowed(&self) -> Value<'_> {
        match self {
            Self::Text(text) => Value::Text(Cow::Borrowed(text)),
            Self::List(items) => Value::BorrowedList(items),
            other => other.clone(),
        }
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub(crate) fn is_instant(&self) -> bool {
        matches!(self, Self::Instant(_))
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self, Self::List(_) | Self::BorrowedList(_) | Self::JsonList(_))
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The length of a text, and 0 for any other value.
    pub(crate) fn text_bytes(&self) -> u64 {
        self.as_text().map_or(0, |text| text.len() as u64)
    }

    /// A list's elements. Any other value is a list of one.
    pub(crate) fn elements(&self) -> Elements<'_> {
        match self {
            Self::List(items) => Elements::Values(items),
            Self::BorrowedList(items) => Elements::Values(items),
            Self::JsonList(items) => Elements::Json(items),
            lone => Elements::Values(std::slice::from_ref(lone)),
        }
    }
}

fn number_to_json(number: f64) -> Json {
    // The cast saturates, so only a whole number survives it.
    let whole = number as i128;
    serde_json::Number::from_i128(whole).filter(|_| whole as f64 == number).map_or(Json::from(number), Json::Number)
}

/// A view of any kind of list.
#[derive(Clone, Copy)]
pub(crate) enum Elements<'a> {
    Values(&'a [Value<'a>]),
    Json(&'a [Json]),
}

impl<'a> Elements<'a> {
    pub fn len(self) -> usize {
        match self {
            Self::Values(items) => items.len(),
            Self::Json(items) => items.len(),
        }
    }

    pub fn has_instant(self) -> bool {
        matches!(self, Self::Values(items) if items.iter().any(Value::is_instant))
    }

    pub fn iter(self) -> impl Iterator<Item = Value<'a>> {
        (0..self.len()).map(move |index| match self {
            Self::Values(items) => items[index].borrowed(),
            Self::Json(items) => Value::from(&items[index]),
        })
    }
}
