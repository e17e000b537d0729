//! ICC colour profiles.

use crate::error::Result;
use crate::limits::{MAX_PROFILE_BYTES, check_count};

const HEADER_BYTES: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ColourModel {
    Grey,
    Rgb,
    Cmyk,
}

/// The profile in `bytes`, less anything after its end. Viewers ignore one that is malformed or made for other
/// pixels than `model`, so that gives `None`.
pub(crate) fn usable(bytes: &[u8], model: ColourModel) -> Result<Option<Vec<u8>>> {
    check_count(bytes.len(), MAX_PROFILE_BYTES, "bytes in its colour profile")?;
    let Some(header) = bytes.first_chunk::<HEADER_BYTES>() else { return Ok(None) };
    let length = u32::from_be_bytes([header[0], header[1], header[2], header[3]]) as usize;
    let colour_space = match model {
        ColourModel::Grey => b"GRAY",
        ColourModel::Rgb => b"RGB ",
        ColourModel::Cmyk => b"CMYK",
    };
    let fits = length > HEADER_BYTES && &header[16..20] == colour_space && &header[36..40] == b"acsp";
    Ok(bytes.get(..length).filter(|_| fits).map(<[u8]>::to_vec))
}
