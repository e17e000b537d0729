//! The Rust types that the generator can declare.

use std::fmt;

#[derive(Clone, PartialEq)]
pub enum Type {
    Text,
    /// A number or a `bool`.
    Scalar(&'static str),
    Any,
    /// A JSON object with any values.
    Object,
    List(Box<Type>),
    Map(Box<Type>),
    Named(String),
}

#[derive(Clone)]
pub struct Field {
    pub wire_name: String,
    pub doc: String,
    pub kind: Type,
    pub presence: Presence,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Required,
    Optional,
    /// A `bool` that is left out when it is false.
    Flag,
    /// A union whose fields stand beside the others.
    Flattened,
}

pub enum Shape {
    /// `parts` are the structs whose fields are all among these.
    Struct {
        fields: Vec<Field>,
        parts: Vec<String>,
    },
    Words(Vec<String>),
    /// With a tag, a variant's name is its word on the wire.
    Union {
        tag: Option<&'static str>,
        variants: Vec<(String, Type)>,
    },
}

pub struct Declaration {
    /// The file that it goes in.
    pub area: String,
    pub doc: String,
    pub shape: Shape,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text => write!(f, "String"),
            Self::Scalar(name) => write!(f, "{name}"),
            Self::Any => write!(f, "Value"),
            Self::Object => write!(f, "Map<String, Value>"),
            Self::List(inner) => write!(f, "Vec<{inner}>"),
            Self::Map(inner) => write!(f, "BTreeMap<String, {inner}>"),
            Self::Named(name) => write!(f, "{name}"),
        }
    }
}
