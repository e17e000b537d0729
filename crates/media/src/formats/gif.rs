//! Cleans a GIF, which has no orientation and so is never encoded again.

use std::io::Cursor;

use image::DynamicImage;
use image::codecs::gif::GifDecoder;
use image::metadata::Orientation;

use super::{Format, gif_blocks, png};
use crate::error::{Result, damaged};
use crate::{Cleaned, thumbnail};

pub(super) fn clean(bytes: &[u8], max_pixels: u64) -> Result<Cleaned> {
    let stripped = gif_blocks::strip(bytes, max_pixels)?;
    let first_frame =
        GifDecoder::new(Cursor::new(&stripped[..])).and_then(DynamicImage::from_decoder).map_err(damaged)?;
    Ok(Cleaned {
        file: Format::Gif.file(stripped),
        thumbnail: png::encode(&thumbnail::of(&first_frame, Orientation::NoTransforms)?, &[])?,
        width: first_frame.width(),
        height: first_frame.height(),
    })
}
