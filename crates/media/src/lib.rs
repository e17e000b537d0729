//! Tells what a file is, and cleans images. Internal to Waypost.
//!
//! Nothing here does I/O. [`clean`] can take seconds and much memory, so callers run it on a blocking thread and
//! bound how many run at once. `docs/images.md` describes what it does to each format.

mod cmyk;
mod error;
mod exif;
mod formats;
mod limits;
mod profile;
mod reader;
mod sniff;
mod thumbnail;

use formats::Format;

pub use error::ImageError;
pub use sniff::{Kind, SNIFF_BYTES, sniff};

/// For `crates/fuzz`.
#[doc(hidden)]
pub mod fuzzing {
    /// The file without its metadata. Nothing is decoded.
    pub fn strip(bytes: &[u8], max_pixels: u64) -> Option<Vec<u8>> {
        crate::Format::of(bytes)?.strip(bytes, max_pixels).ok()
    }
}

/// An encoded image.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

/// An image that is fit to show to others.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cleaned {
    /// In the format that it came in.
    pub file: File,
    /// A JPEG or a PNG of the first frame, within 512 by 512 pixels.
    pub thumbnail: File,
    /// Of the upright image, as is `height`.
    pub width: u32,
    pub height: u32,
}

/// Turns a JPEG, PNG, WebP or GIF upright, removes its metadata, and makes its thumbnail.
///
/// An image of more than `max_pixels` is refused before any of it is decoded.
pub fn clean(bytes: &[u8], max_pixels: u64) -> Result<Cleaned, ImageError> {
    let format = Format::of(bytes).ok_or(ImageError::Unsupported("a format other than JPEG, PNG, WebP or GIF"))?;
    // The codecs read strangers' files, and a bug in one should cost only that upload.
    std::panic::catch_unwind(|| format.clean(bytes, max_pixels)).unwrap_or(Err(ImageError::CodecFailed))
}
