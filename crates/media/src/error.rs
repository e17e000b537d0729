//! Why a file is refused.

use std::fmt::Display;

/// Why an image is refused. The messages are written for whoever sent it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    #[error("the image is {width} by {height} pixels, and the limit is {max_pixels} pixels in all")]
    TooManyPixels { width: u32, height: u32, max_pixels: u64 },
    #[error("the image has too many {what}: the limit is {limit}")]
    OverLimit { what: &'static str, limit: usize },
    #[error("the image is damaged: {0}")]
    Damaged(String),
    #[error("the image uses {0}, which is not supported")]
    Unsupported(&'static str),
    #[error("the image could not be processed, and is probably damaged")]
    CodecFailed,
}

/// Why a file that is no image can't be cleared of its location. The messages are written for whoever sent it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error(
        "a file of the type {0} may hold a location that can't be removed; send an image, an MP4, MOV or M4A, or plain text"
    )]
    Type(&'static str),
    #[error(
        "the video or sound has the codec `{0}`, which may hold a location that can't be removed; send H.264 or AAC"
    )]
    Codec(String),
    #[error("the video or sound can't be cleared of its location: {0}")]
    Movie(&'static str),
}

pub(crate) type Result<T> = std::result::Result<T, ImageError>;

pub(crate) fn damaged(cause: impl Display) -> ImageError {
    ImageError::Damaged(cause.to_string().trim().to_owned())
}
