//! Cleans a WebP, animated or not.

use std::io::Cursor;

use image::codecs::webp::{WebPDecoder, WebPEncoder};
use image::{DynamicImage, ImageEncoder};

use super::webp_chunks::{self, Stripped};
use super::{Decoded, Format, jpeg, png, png_chunks};
use crate::error::{Result, damaged};
use crate::{Cleaned, File};

pub(super) fn clean(bytes: &[u8], max_pixels: u64) -> Result<Cleaned> {
    let Stripped { bytes, profile, orientation, is_animated } = webp_chunks::strip(bytes, max_pixels)?;
    let first_frame =
        WebPDecoder::new(Cursor::new(&bytes[..])).and_then(DynamicImage::from_decoder).map_err(damaged)?;
    let profile = profile.as_deref();
    Decoded { stripped: Format::WebP.file(bytes), first_frame, orientation, is_animated }
        .finish(|turned| encode(turned, profile), |small| encode_thumbnail(small, profile))
}

/// Always lossless: `image` has no lossy encoder for WebP.
fn encode(image: &DynamicImage, profile: Option<&[u8]>) -> Result<File> {
    let mut bytes = Vec::new();
    let mut encoder = WebPEncoder::new_lossless(&mut bytes);
    if let Some(profile) = profile {
        encoder.set_icc_profile(profile.to_vec()).map_err(damaged)?;
    }
    encoder.write_image(image.as_bytes(), image.width(), image.height(), image.color().into()).map_err(damaged)?;
    Ok(Format::WebP.file(bytes))
}

fn encode_thumbnail(small: &DynamicImage, profile: Option<&[u8]>) -> Result<File> {
    if small.color().has_alpha() {
        png::encode(small, &profile.map(png_chunks::profile_chunk).transpose()?.unwrap_or_default())
    } else {
        jpeg::encode(small, profile, jpeg::THUMBNAIL_QUALITY)
    }
}
