//! A page is a table's value: a CBOR sequence of rows, or of other items of one type.

use minicbor::{Decode, Decoder, Encode, Encoder};

use crate::StoreError;

pub fn encode_page(rows: impl IntoIterator<Item: Encode<()>>) -> Result<Vec<u8>, StoreError> {
    let mut encoder = Encoder::new(Vec::new());
    for row in rows {
        encoder.encode(row)?;
    }
    Ok(encoder.into_writer())
}

pub fn decode_page<T: for<'b> Decode<'b, ()>>(key: &[u8], bytes: &[u8]) -> Result<Vec<T>, StoreError> {
    let mut decoder = Decoder::new(bytes);
    let rows = std::iter::from_fn(|| (decoder.position() < bytes.len()).then(|| decoder.decode()));
    rows.collect::<Result<_, _>>().map_err(|error| StoreError::damaged(format_args!("the page at {key:02x?}"), error))
}
