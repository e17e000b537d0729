//! The formats that can be cleaned.
//!
//! Each has a `strip` step, which copies the parts on an allow-list into a new file and checks the limits without
//! decoding. Only that copy is ever decoded, so no codec meets metadata, and what was checked is what is served.

mod gif;
mod gif_blocks;
mod jpeg;
mod jpeg_scans;
mod jpeg_segments;
mod png;
mod png_chunks;
mod webp;
mod webp_chunks;

use image::DynamicImage;
use image::metadata::Orientation;

use crate::error::Result;
use crate::{Cleaned, File, exif, thumbnail};

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Jpeg,
    Png,
    WebP,
    Gif,
}

impl Format {
    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0xFF, 0xD8, 0xFF, ..] => Some(Self::Jpeg),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::WebP),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(Self::Gif),
            _ => start.starts_with(png_chunks::SIGNATURE).then_some(Self::Png),
        }
    }

    pub fn clean(self, bytes: &[u8], max_pixels: u64) -> Result<Cleaned> {
        match self {
            Self::Jpeg => jpeg::clean(bytes, max_pixels),
            Self::Png => png::clean(bytes, max_pixels),
            Self::WebP => webp::clean(bytes, max_pixels),
            Self::Gif => gif::clean(bytes, max_pixels),
        }
    }

    /// What [`clean`](Self::clean) does before it calls a codec.
    #[cfg(feature = "fuzzing")]
    pub fn strip(self, bytes: &[u8], max_pixels: u64) -> Result<Vec<u8>> {
        Ok(match self {
            Self::Jpeg => jpeg_segments::strip(bytes, max_pixels)?.bytes,
            Self::Png => {
                let stripped = png_chunks::strip(bytes, max_pixels)?.bytes;
                png_chunks::first_frame_after_fallback(&stripped)?;
                stripped
            }
            Self::WebP => webp_chunks::strip(bytes, max_pixels)?.bytes,
            Self::Gif => gif_blocks::strip(bytes, max_pixels)?,
        })
    }

    fn file(self, bytes: Vec<u8>) -> File {
        let media_type = match self {
            Self::Jpeg => "image/jpeg",
            Self::Png => "image/png",
            Self::WebP => "image/webp",
            Self::Gif => "image/gif",
        };
        File { media_type, bytes }
    }
}

/// An image without its metadata, as stored and not yet turned.
struct Decoded {
    stripped: File,
    first_frame: DynamicImage,
    orientation: Orientation,
    is_animated: bool,
}

impl Decoded {
    fn finish(
        self,
        encode_turned: impl FnOnce(&DynamicImage) -> Result<File>,
        encode_thumbnail: impl FnOnce(&DynamicImage) -> Result<File>,
    ) -> Result<Cleaned> {
        let Self { stripped, first_frame: mut pixels, orientation, is_animated } = self;
        let (width, height) = exif::upright_size(pixels.width(), pixels.height(), orientation);
        let thumbnail = encode_thumbnail(&thumbnail::of(&pixels, orientation)?)?;
        let file = if is_animated || orientation == Orientation::NoTransforms {
            stripped
        } else {
            drop(stripped);
            pixels.apply_orientation(orientation);
            encode_turned(&pixels)?
        };
        Ok(Cleaned { file, thumbnail, width, height })
    }
}
