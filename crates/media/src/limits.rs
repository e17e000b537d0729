//! Bounds on what a small file can make us allocate or do.

use crate::error::{ImageError, Result, damaged};

/// Decoders hold several rows at once, so an image that is one vast row would cost many times its pixels.
const MAX_SIDE_PIXELS: usize = 65_535;
/// Each scan is a pass over the whole image, yet can be written in a few bytes. Encoders use 10 to 20.
pub(crate) const MAX_JPEG_SCANS: usize = 64;
/// Press profiles, the largest in use, reach 3.5 MB.
pub(crate) const MAX_PROFILE_BYTES: usize = 4 << 20;

pub(crate) fn check_size(width: u32, height: u32, max_pixels: u64) -> Result<()> {
    if width == 0 || height == 0 {
        return Err(damaged("it has no pixels"));
    }
    if u64::from(width) * u64::from(height) > max_pixels {
        return Err(ImageError::TooManyPixels { width, height, max_pixels });
    }
    check_count(width.max(height) as usize, MAX_SIDE_PIXELS, "pixels on one side")
}

pub(crate) fn check_count(count: usize, limit: usize, what: &'static str) -> Result<()> {
    if count > limit { Err(ImageError::OverLimit { what, limit }) } else { Ok(()) }
}
