//! The one thing that EXIF is read for: which way is up.

use image::metadata::Orientation::{self, NoTransforms, Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};

/// The start of the EXIF block in a JPEG. Some writers carry it over into PNG and WebP, where it does not belong.
pub(crate) const PREFIX: &[u8] = b"Exif\0\0";

/// A block that can't be read counts as upright, which is how viewers show it.
pub(crate) fn orientation(exif: Option<&[u8]>) -> Orientation {
    exif.and_then(|block| Orientation::from_exif_chunk(block.strip_prefix(PREFIX).unwrap_or(block)))
        .unwrap_or(NoTransforms)
}

/// A new block that holds the orientation and nothing else, or none for an upright image.
///
/// An animation gets this in place of being turned, because turning it would take work for every frame.
pub(crate) fn orientation_only(orientation: Orientation) -> Option<Vec<u8>> {
    let header_and_one_entry = b"MM\0*\0\0\0\x08\0\x01";
    let tag_as_one_short = b"\x01\x12\0\x03\0\0\0\x01";
    let value = [0, orientation.to_exif(), 0, 0];
    let no_next_directory = [0; 4];
    (orientation != NoTransforms)
        .then(|| [&header_and_one_entry[..], tag_as_one_short, &value, &no_next_directory].concat())
}

pub(crate) fn upright_size(width: u32, height: u32, orientation: Orientation) -> (u32, u32) {
    match orientation {
        Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => (height, width),
        _ => (width, height),
    }
}
