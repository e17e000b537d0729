//! Stores a `SmallVec` as a `Vec` is stored, for `#[cbor(with = "few")]`.

use minicbor::{Decode, Decoder, Encode, Encoder};
use smallvec::SmallVec;

/// A list that is nearly always short, and then takes no allocation of its own.
pub type Few<T> = SmallVec<[T; 2]>;

pub fn encode<C, T: Encode<C>, W: minicbor::encode::Write>(
    values: &Few<T>,
    encoder: &mut Encoder<W>,
    context: &mut C,
) -> Result<(), minicbor::encode::Error<W::Error>> {
    values.as_slice().encode(encoder, context)
}

pub fn decode<'b, C, T: Decode<'b, C>>(
    decoder: &mut Decoder<'b>,
    context: &mut C,
) -> Result<Few<T>, minicbor::decode::Error> {
    decoder.array_iter_with(context)?.collect()
}
