//! Removes the metadata from uploads, off the threads that serve requests.

use waypost_media::{Cleaned, FileError, ImageError};
use waypost_model::{Code, Refusal};

use super::Attachments;

impl Attachments {
    pub(crate) async fn clean_image(&self, bytes: Vec<u8>, is_members: bool) -> Result<Cleaned, Refusal> {
        let limits = &self.host.config.limits;
        // Members may send larger JPEGs than other images: cameras make them, and they take the least memory per pixel.
        let members = limits.member_image_pixels / if bytes.starts_with(&[0xFF, 0xD8]) { 1 } else { 4 };
        let max_pixels = if is_members { members.min(limits.max_image_pixels) } else { limits.max_image_pixels } as u64;
        let refusal = |error: ImageError| {
            let code =
                if matches!(error, ImageError::TooManyPixels { .. }) { Code::OverLimit } else { Code::UnusableImage };
            Refusal::new(code, error.to_string())
        };
        self.cleaners.run(&self.host, move || waypost_media::clean(&bytes, max_pixels).map_err(refusal)).await
    }

    pub(crate) async fn clean_other(&self, bytes: Vec<u8>) -> Result<Vec<u8>, Refusal> {
        let refusal = |error: FileError| Refusal::new(Code::UnusableFile, error.to_string());
        self.cleaners.run(&self.host, move || waypost_media::clean_other(bytes).map_err(refusal)).await
    }
}
