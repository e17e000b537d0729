//! Cleans a JPEG.

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayImage, ImageEncoder, RgbImage};
use zune_core::bytestream::ZCursor;
use zune_core::colorspace::ColorSpace;
use zune_core::options::DecoderOptions;
use zune_jpeg::JpegDecoder;

use super::jpeg_segments::{self, Frame, Stripped};
use super::{Decoded, Format};
use crate::error::{Result, damaged};
use crate::profile::ColourModel;
use crate::{Cleaned, File, cmyk};

const TURNED_QUALITY: u8 = 90;
pub(super) const THUMBNAIL_QUALITY: u8 = 80;

pub(super) fn clean(bytes: &[u8], max_pixels: u64) -> Result<Cleaned> {
    let Stripped { bytes, frame, profile, orientation } = jpeg_segments::strip(bytes, max_pixels)?;
    let first_frame = decode(&bytes, frame, profile.as_deref())?;
    // CMYK pixels were decoded to sRGB, which their profile does not describe.
    let profile = profile.as_deref().filter(|_| frame.model != ColourModel::Cmyk);
    Decoded { stripped: Format::Jpeg.file(bytes), first_frame, orientation, is_animated: false }
        .finish(|turned| encode(turned, profile, TURNED_QUALITY), |small| encode(small, profile, THUMBNAIL_QUALITY))
}

fn decode(bytes: &[u8], Frame { width, height, model }: Frame, profile: Option<&[u8]>) -> Result<DynamicImage> {
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(width as usize)
        .set_max_height(height as usize)
        .jpeg_set_out_colorspace(match model {
            ColourModel::Grey => ColorSpace::Luma,
            ColourModel::Rgb => ColorSpace::RGB,
            ColourModel::Cmyk => ColorSpace::CMYK,
        });
    let mut samples = JpegDecoder::new_with_options(ZCursor::new(bytes), options).decode().map_err(damaged)?;
    if model == ColourModel::Cmyk {
        cmyk::to_srgb(&mut samples, profile)?;
    }
    let image = match model {
        ColourModel::Grey => GrayImage::from_raw(width, height, samples).map(DynamicImage::from),
        ColourModel::Rgb | ColourModel::Cmyk => RgbImage::from_raw(width, height, samples).map(DynamicImage::from),
    };
    image.ok_or_else(|| damaged("it has fewer pixels than its header says"))
}

pub(super) fn encode(image: &DynamicImage, profile: Option<&[u8]>, quality: u8) -> Result<File> {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, quality);
    if let Some(profile) = profile {
        encoder.set_icc_profile(profile.to_vec()).map_err(damaged)?;
    }
    encoder.write_image(image.as_bytes(), image.width(), image.height(), image.color().into()).map_err(damaged)?;
    Ok(Format::Jpeg.file(bytes))
}
