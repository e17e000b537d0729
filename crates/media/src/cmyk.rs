//! Converts CMYK to sRGB, since thumbnails and rotated JPEGs are written as RGB.

use moxcms::{ColorProfile, Layout, TransformOptions};

use crate::error::{Result, damaged};

const BATCH_PIXELS: usize = 4096;

/// Converts in place. `samples` are as Adobe stores them, and as browsers assume: 255 is no ink.
pub(crate) fn to_srgb(samples: &mut Vec<u8>, profile: Option<&[u8]>) -> Result<()> {
    let transform = profile.and_then(|bytes| {
        // moxcms has no layout for CMYK, and takes any four channels as RGBA.
        ColorProfile::new_from_slice(bytes)
            .ok()?
            .create_transform_8bit(Layout::Rgba, &ColorProfile::new_srgb(), Layout::Rgb, TransformOptions::default())
            .ok()
    });
    let pixels = samples.len() / 4;
    let mut inks = Vec::with_capacity(BATCH_PIXELS * 4);
    for start in (0..pixels).step_by(BATCH_PIXELS) {
        let end = pixels.min(start + BATCH_PIXELS);
        inks.clear();
        inks.extend(samples[start * 4..end * 4].iter().map(|sample| 255 - sample));
        let rgb = &mut samples[start * 3..end * 3];
        match &transform {
            Some(transform) => transform.transform(&inks, rgb).map_err(damaged)?,
            None => as_ideal_inks(&inks, rgb),
        }
    }
    samples.truncate(pixels * 3);
    samples.shrink_to_fit();
    Ok(())
}

fn as_ideal_inks(inks: &[u8], rgb: &mut [u8]) {
    for (inks, rgb) in inks.chunks_exact(4).zip(rgb.chunks_exact_mut(3)) {
        let left_by_black = u16::from(255 - inks[3]);
        for (light, ink) in rgb.iter_mut().zip(inks) {
            *light = ((u16::from(255 - ink) * left_by_black + 127) / 255) as u8;
        }
    }
}
