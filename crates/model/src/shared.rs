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
