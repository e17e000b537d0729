//! Cleans a PNG, animated or not.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{DynamicImage, ImageEncoder, RgbaImage, imageops};

use super::png_chunks::{self, HEADER_END, Region};
use super::{Decoded, Format};
use crate::error::{Result, damaged};
use crate::{Cleaned, File};

pub(super) fn clean(bytes: &[u8], max_pixels: u64) -> Result<Cleaned> {
    let stripped = png_chunks::strip(bytes, max_pixels)?;
    let mut first_frame = decode(&stripped.bytes)?;
    // The still image of an animation can be a mere fallback, which browsers never show.
    if stripped.is_animated
        && let Some((region, still)) = png_chunks::first_frame_after_fallback(&stripped.bytes)?
    {
        let (width, height) = (first_frame.width(), first_frame.height());
        drop(first_frame);
        first_frame = on_canvas(decode(&still)?, region, width, height);
    }
    let encode = |image: &DynamicImage| encode(image, &stripped.colour_chunks);
    Decoded {
        stripped: Format::Png.file(stripped.bytes),
        first_frame,
        orientation: stripped.orientation,
        is_animated: stripped.is_animated,
    }
    .finish(encode, encode)
}

fn decode(bytes: &[u8]) -> Result<DynamicImage> {
    PngDecoder::new(Cursor::new(bytes)).and_then(DynamicImage::from_decoder).map_err(damaged)
}

fn on_canvas(frame: DynamicImage, region: Region, width: u32, height: u32) -> DynamicImage {
    if (region.width, region.height) == (width, height) {
        return frame;
    }
    // A grey profile is valid only on grey pixels.
    let mut canvas = if frame.color().has_color() {
        RgbaImage::new(width, height).into()
    } else {
        DynamicImage::new_luma_a8(width, height)
    };
    imageops::replace(&mut canvas, &frame, region.left.into(), region.top.into());
    canvas
}

pub(super) fn encode(image: &DynamicImage, colour_chunks: &[u8]) -> Result<File> {
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(3), FilterType::Adaptive)
        .write_image(image.as_bytes(), image.width(), image.height(), image.color().into())
        .map_err(damaged)?;
    bytes.splice(HEADER_END..HEADER_END, colour_chunks.iter().copied());
    Ok(Format::Png.file(bytes))
}
