//! Copies a GIF's frames, their timing and its loop count.

use crate::error::{Result, damaged};
use crate::limits::check_size;
use crate::reader::Reader;

const EXTENSION: u8 = 0x21;
const FRAME: u8 = 0x2C;
const TRAILER: u8 = 0x3B;
const PLAIN_TEXT: u8 = 0x01;
const FRAME_CONTROL: u8 = 0xF9;
const APPLICATION: u8 = 0xFF;
const LOOPING: &[u8] = b"\x0BNETSCAPE2.0\x03\x01";
const LOOPING_ALIAS: &[u8] = b"\x0BANIMEXTS1.0\x03\x01";

pub(super) fn strip(bytes: &[u8], max_pixels: u64) -> Result<Vec<u8>> {
    let mut reader = Reader::new(bytes);
    reader.take(b"GIF89a".len())?;
    check_size(reader.little_endian::<2>()?, reader.little_endian::<2>()?, max_pixels)?;
    let [flags, _background, _aspect] = reader.array()?;
    reader.take(palette_bytes(flags))?;
    let mut kept = Vec::with_capacity(bytes.len() + 1);
    kept.extend(read_since(bytes, &reader));

    let mut control = None;
    // Some encoders leave the trailer out.
    while !reader.rest().is_empty() {
        let block = reader.rest();
        match reader.byte()? {
            TRAILER => break,
            FRAME => {
                skip_frame(&mut reader, max_pixels)?;
                if let Some(fields) = control.take() {
                    write_extension(&mut kept, FRAME_CONTROL, &[], fields);
                }
                kept.extend(read_since(block, &reader));
            }
            EXTENSION => match (reader.byte()?, sub_blocks(&mut reader)?) {
                (FRAME_CONTROL, body @ [4, ..]) => control = body.get(..5),
                // The control before it was for the text, and must not pass to the next frame.
                (PLAIN_TEXT, _) => control = None,
                (APPLICATION, body) => {
                    let count = body.strip_prefix(LOOPING).or_else(|| body.strip_prefix(LOOPING_ALIAS));
                    if let Some(count) = count.and_then(|count| count.get(..2)) {
                        write_extension(&mut kept, APPLICATION, LOOPING, count);
                    }
                }
                _ => {}
            },
            // Padding, which some encoders put between blocks.
            0 => {}
            _ => return Err(damaged("it has a block of an unknown kind")),
        }
    }
    kept.push(TRAILER);
    Ok(kept)
}

fn skip_frame(reader: &mut Reader, max_pixels: u64) -> Result<()> {
    let (left, top) = (reader.little_endian::<2>()?, reader.little_endian::<2>()?);
    let (width, height) = (reader.little_endian::<2>()?, reader.little_endian::<2>()?);
    // A frame may reach beyond the canvas, and some viewers then grow the canvas to hold it.
    check_size(left + width, top + height, max_pixels)?;
    let flags = reader.byte()?;
    reader.take(palette_bytes(flags))?;
    let _code_size = reader.byte()?;
    sub_blocks(reader).map(drop)
}

fn palette_bytes(flags: u8) -> usize {
    if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) }
}

/// A run of sub-blocks, with their lengths and the empty one that ends it.
fn sub_blocks<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8]> {
    let start = reader.rest();
    while let length @ 1.. = reader.byte()? {
        reader.take(length.into())?;
    }
    Ok(read_since(start, reader))
}

fn read_since<'a>(start: &'a [u8], reader: &Reader) -> &'a [u8] {
    &start[..start.len() - reader.rest().len()]
}

fn write_extension(out: &mut Vec<u8>, label: u8, header: &[u8], fields: &[u8]) {
    out.extend([EXTENSION, label]);
    out.extend(header);
    out.extend(fields);
    out.push(0);
}
