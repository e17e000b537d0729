//! Stores an `Arc<T>` as its `T`, for `#[cbor(with = "shared")]`.

use std::sync::Arc;

use minicbor::{Decode, Decoder, Encode, Encoder};

pub fn encode<C, T: Encode<C>, W: minicbor::encode::Write>(
    value: &Arc<T>,
    encoder: &mut Encoder<W>,
    context: &mut C,
) -> Result<(), minicbor::encode::Error<W::Error>> {
    T::encode(value, encoder, context)
}

pub fn decode<'b, C, T: Decode<'b, C>>(
    decoder: &mut Decoder<'b>,
    context: &mut C,
) -> Result<Arc<T>, minicbor::decode::Error> {
    T::decode(decoder, context).map(Arc::new)
}

/// The same for an `Option<Arc<T>>`. Use it with `has_nil`.
pub mod optional {
    use std::sync::Arc;

    use minicbor::{Decode, Decoder, Encode, Encoder};

    pub fn encode<C, T: Encode<C>, W: minicbor::encode::Write>(
        value: &Option<Arc<T>>,
        encoder: &mut Encoder<W>,
        context: &mut C,
    ) -> Result<(), minicbor::encode::Error<W::Error>> {
        value.as_deref().encode(encoder, context)
    }

    pub fn decode<'b, C, T: Decode<'b, C>>(
        decoder: &mut Decoder<'b>,
        context: &mut C,
    ) -> Result<Option<Arc<T>>, minicbor::decode::Error> {
        Ok(Option::decode(decoder, context)?.map(Arc::new))
    }

    pub fn nil<T>() -> Option<Option<Arc<T>>> {
        Some(None)
    }

    pub fn is_nil<T>(value: &Option<Arc<T>>) -> bool {
        value.is_none()
    }
}
