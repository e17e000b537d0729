//! Free-form attributes, and the values that a summary counts.

use std::{
    borrow::Cow,
    cmp::Ordering,
    hash::{Hash, Hasher},
    sync::Arc,
};

use minicbor::{Decode, Decoder, Encode, Encoder, decode, encode};
use serde_json::{Map, Value};
use smol_str::SmolStr;
use waypost_filter::composed;

/// A record's free-form JSON object. It is stored as JSON text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attrs(Option<Arc<Forms>>);

#[derive(Debug, PartialEq)]
struct Forms {
    saved: Map<String, Value>,
    /// A copy with every key and text in Unicode NFC. `None` if they were saved in that form.
    composed: Option<Box<Map<String, Value>>>,
}

impl Attrs {
    /// `None` when there are no attributes.
    pub fn as_map(&self) -> Option<&Map<String, Value>> {
        self.0.as_ref().map(|forms| &forms.saved)
    }

    /// The attributes in Unicode NFC, which is the form that filters match.
    pub fn composed(&self) -> Option<&Map<String, Value>> {
        self.0.as_ref().map(|forms| forms.composed.as_deref().unwrap_or(&forms.saved))
    }

    /// The attributes as saved, and their NFC copy if there is one.
    pub(crate) fn forms(&self) -> impl Iterator<Item = &Map<String, Value>> {
        self.0.iter().flat_map(|forms| std::iter::once(&forms.saved).chain(forms.composed.as_deref()))
    }

    /// The [composed](Self::composed) value at a path such as `frame.width`, given as its keys in NFC.
    pub fn at(&self, path: &[String]) -> Option<&Value> {
        let (first, rest) = path.split_first()?;
        rest.iter().try_fold(self.composed()?.get(first)?, |value, key| value.as_object()?.get(key))
    }
}

impl From<Map<String, Value>> for Attrs {
    fn from(saved: Map<String, Value>) -> Self {
        let composed = (!is_composed_object(&saved)).then(|| Box::new(compose_object(&saved)));
        Self((!saved.is_empty()).then(|| Arc::new(Forms { saved, composed })))
    }
}

fn is_composed_text(text: &str) -> bool {
    matches!(composed(text), Cow::Borrowed(_))
}

fn is_composed_object(fields: &Map<String, Value>) -> bool {
    fields.iter().all(|(key, value)| is_composed_text(key) && is_composed(value))
}

fn is_composed(value: &Value) -> bool {
    match value {
        Value::String(text) => is_composed_text(text),
        Value::Array(items) => items.iter().all(is_composed),
        Value::Object(fields) => is_composed_object(fields),
        Value::Null | Value::Bool(_) | Value::Number(_) => true,
    }
}

/// Of two keys that differ only in form, the one that was saved in NFC wins.
fn compose_object(fields: &Map<String, Value>) -> Map<String, Value> {
    let kept = fields.iter().filter(|(key, _)| is_composed_text(key) || !fields.contains_key(&*composed(key)));
    kept.map(|(key, value)| (composed(key).into_owned(), compose(value))).collect()
}

fn compose(value: &Value) -> Value {
    match value {
        Value::String(text) => composed(text).into(),
        Value::Array(items) => items.iter().map(compose).collect(),
        Value::Object(fields) => compose_object(fields).into(),
        Value::Null | Value::Bool(_) | Value::Number(_) => value.clone(),
    }
}

impl<C> Encode<C> for Attrs {
    fn encode<W: encode::Write>(&self, encoder: &mut Encoder<W>, _: &mut C) -> Result<(), encode::Error<W::Error>> {
        match self.as_map() {
            Some(map) => encoder.str(&serde_json::to_string(map).map_err(encode::Error::custom)?)?.ok(),
            None => encoder.str("{}")?.ok(),
        }
    }
}

impl<'b, C> Decode<'b, C> for Attrs {
    fn decode(decoder: &mut Decoder<'b>, _: &mut C) -> Result<Self, decode::Error> {
        waypost_json::from_str::<Map<String, Value>>(decoder.str()?).map(Self::from).map_err(decode::Error::custom)
    }
}

/// A value that a summary counts. Booleans sort before numbers, and numbers before text.
#[derive(Clone, Debug, Encode, Decode)]
pub enum Scalar {
    #[n(0)]
    Bool(#[n(0)] bool),
    #[n(1)]
    Number(#[n(0)] f64),
    /// A short text is stored inline, so a search through many values follows no pointer.
    #[n(2)]
    Text(#[cbor(n(0), with = "short_text")] SmolStr),
}

mod short_text {
    use minicbor::{
        Decoder, Encoder,
        decode::Error as DecodeError,
        encode::{Error, Write},
    };
    use smol_str::SmolStr;

    pub fn encode<C, W: Write>(text: &str, to: &mut Encoder<W>, _: &mut C) -> Result<(), Error<W::Error>> {
        to.str(text)?.ok()
    }

    pub fn decode<C>(from: &mut Decoder<'_>, _: &mut C) -> Result<SmolStr, DecodeError> {
        from.str().map(SmolStr::from)
    }
}

impl Scalar {
    /// `None` for null, an array or an object.
    pub fn from_json(value: &Value) -> Option<Self> {
        match value {
            Value::Bool(flag) => Some(Self::Bool(*flag)),
            Value::Number(number) => number.as_f64().map(Self::Number),
            Value::String(text) => Some(Self::Text(text.into())),
            _ => None,
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Bool(_) => 0,
            Self::Number(_) => 1,
            Self::Text(_) => 2,
        }
    }
}

/// Adding zero turns -0 into 0, so that both count as one value.
fn unsigned_zero(number: f64) -> f64 {
    number + 0.0
}

impl Ord for Scalar {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Bool(left), Self::Bool(right)) => left.cmp(right),
            (Self::Number(left), Self::Number(right)) => unsigned_zero(*left).total_cmp(&unsigned_zero(*right)),
            (Self::Text(left), Self::Text(right)) => left.cmp(right),
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

impl PartialOrd for Scalar {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Scalar {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Scalar {}

impl Hash for Scalar {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Bool(flag) => flag.hash(state),
            Self::Number(number) => unsigned_zero(*number).to_bits().hash(state),
            Self::Text(text) => text.hash(state),
        }
    }
}
