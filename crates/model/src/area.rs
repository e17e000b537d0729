use std::ops::Deref;

use minicbor::{Decode, Decoder, Encode, Encoder, decode, encode};
use waypost_geo::Shape;

/// A shape in a record. It is stored as the shape's own bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Area(pub Shape);

impl Deref for Area {
    type Target = Shape;

    fn deref(&self) -> &Shape {
        &self.0
    }
}

impl<C> Encode<C> for Area {
    fn encode<W: encode::Write>(&self, encoder: &mut Encoder<W>, _: &mut C) -> Result<(), encode::Error<W::Error>> {
        encoder.bytes(&self.0.to_bytes())?.ok()
    }
}

impl<'b, C> Decode<'b, C> for Area {
    fn decode(decoder: &mut Decoder<'b>, _: &mut C) -> Result<Self, decode::Error> {
        Shape::from_bytes(decoder.bytes()?).map(Self).map_err(decode::Error::custom)
    }
}
