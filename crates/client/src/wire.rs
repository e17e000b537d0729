//! All that the generated code uses.

use serde::{Serializer, ser};

pub(crate) use std::collections::BTreeMap;

pub(crate) use bytes::Bytes;
pub(crate) use reqwest::Method;
pub(crate) use serde::{Deserialize, Serialize};
pub(crate) use serde_json::{Map, Value};

pub(crate) use crate::types::*;
pub(crate) use crate::{Client, Download, Error, Pager, Problem, Saved};

/// An enum of words, which keeps a word that it does not know.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $word, "`")] $variant,)*
            /// A word from a newer server.
            Unknown(String),
        }

        impl $name {
            /// The word on the wire.
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $word,)*
                    Self::Unknown(word) => word,
                }
            }
        }

        impl From<&str> for $name {
            fn from(word: &str) -> Self {
                match word {
                    $($word => Self::$variant,)*
                    _ => Self::Unknown(word.to_owned()),
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(<String as serde::Deserialize>::deserialize(deserializer)?.as_str().into())
            }
        }
    };
}
pub(crate) use words;

/// serde_json would write any other number as `null`, which the server takes for a field that was left out.
pub(crate) fn finite<N, S>(number: &N, serializer: S) -> Result<S::Ok, S::Error>
where
    N: Copy + Into<Option<f64>> + Serialize,
    S: Serializer,
{
    match (*number).into() {
        Some(number) if !number.is_finite() => Err(ser::Error::custom(format!("{number} is not a finite number"))),
        _ => number.serialize(serializer),
    }
}
