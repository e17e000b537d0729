//! Tells what a file is, and cleans images and videos. Internal to Waypost.
//!
//! Nothing here does I/O. [`clean`] can take seconds and much memory, so callers run it on a blocking thread and
//! bound how many run at once. `docs/reference/images.md` describes what it does to each format.

mod cmyk;
mod error;
mod exif;
mod formats;
mod limits;
mod movie;
mod profile;
mod reader;
mod sniff;
mod text;
mod thumbnail;

use formats::Format;

pub use error::{FileError, ImageError};
pub use sniff::{Kind, SNIFF_BYTES, sniff};

/// Private parsers, opened to `tools/fuzz`.
#[cfg(feature = "fuzzing")]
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
    /// The image, in the format that it came in.
    pub file: File,
    /// A JPEG or a PNG of the first frame, within 512 by 512 pixels.
    pub thumbnail: File,
    /// The width of the upright image. `height` is of the upright image too.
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

/// For a file that is no image: gives it back with no location in its metadata, and as long as it was.
///
/// It takes an MP4 or QuickTime video or sound, and plain text. Any other type may hold a location that we can't find.
pub fn clean_other(bytes: Vec<u8>) -> Result<Vec<u8>, FileError> {
    match sniff(&bytes) {
        Kind::Other(sniff::TEXT) => text::require_plain(&bytes).map(|()| bytes),
        Kind::Other(_) if bytes.get(4..8) == Some(b"ftyp") => movie::clean(&bytes),
        Kind::Other(name) | Kind::Uncleanable(name) => Err(FileError::Type(name)),
        Kind::Image => Err(FileError::Type("image")),
    }
}
