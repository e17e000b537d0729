//! Public ids and topics.

use std::{borrow::Borrow, fmt, ops::Deref};

use minicbor::{Decode, Decoder, Encode, Encoder, decode, encode};
use smol_str::SmolStr;
use unicode_normalization::{UnicodeNormalization, is_nfc};

const MAX_ID_BYTES: usize = 256;

/// An id or a topic: 1 to 256 bytes in Unicode NFC. Ids order by code point. One is cheap to clone, and a short one is
/// stored inline.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(SmolStr);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("must be 1 to {MAX_ID_BYTES} bytes, not {0}")]
pub struct IdError(usize);

impl Id {
    pub fn new(text: &str) -> Result<Self, IdError> {
        let normal: SmolStr =
            if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect::<String>().into() };
        match normal.len() {
            1..=MAX_ID_BYTES => Ok(Self(normal)),
            length => Err(IdError(length)),
        }
    }

    /// For a literal that is known to be a valid id.
    pub fn from_static(text: &'static str) -> Self {
        Self(text.into())
    }

    /// An id for a record whose id the server picks.
    pub fn from_random(bits: u128) -> Self {
        Self(format!("{:024x}", bits >> 32).into())
    }

    /// This id with a leading `@`, which is how notifications name a shared subscription.
    pub(crate) fn marked_as_shared(&self) -> Self {
        Self(format!("@{self}").into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for Id {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, formatter)
    }
}

impl<C> Encode<C> for Id {
    fn encode<W: encode::Write>(&self, encoder: &mut Encoder<W>, _: &mut C) -> Result<(), encode::Error<W::Error>> {
        encoder.str(&self.0)?.ok()
    }
}

impl<'b, C> Decode<'b, C> for Id {
    fn decode(decoder: &mut Decoder<'b>, _: &mut C) -> Result<Self, decode::Error> {
        Ok(Self(decoder.str()?.into()))
    }
}

/// A set of ids. It is kept sorted, so that a lookup is a binary search.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct IdSet(#[n(0)] Vec<Id>);

impl IdSet {
    pub fn has(&self, id: &Id) -> bool {
        self.0.binary_search(id).is_ok()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let (short, long) = if self.len() <= other.len() { (self, other) } else { (other, self) };
        short.iter().any(|id| long.has(id))
    }
}

impl FromIterator<Id> for IdSet {
    fn from_iter<I: IntoIterator<Item = Id>>(ids: I) -> Self {
        let mut ids: Vec<Id> = ids.into_iter().collect();
        ids.sort_unstable();
        ids.dedup();
        Self(ids)
    }
}

impl Deref for IdSet {
    type Target = [Id];

    fn deref(&self) -> &[Id] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_composed_before_it_is_measured() {
        assert_eq!(Id::new("cafe\u{301}"), Id::new("café"));
        assert!(Id::new(&"e\u{301}".repeat(128)).is_ok());
        assert_eq!(Id::new(&"é".repeat(129)), Err(IdError(258)));
        assert_eq!(Id::new(""), Err(IdError(0)));
    }
}
