//! Shrinks an image by averaging areas.
//!
//! The resizers in `image` either hold a large copy in floats or let the colour of transparent pixels bleed into
//! their neighbours. This one reads each pixel once, holds only the result, and weighs colour by opacity.

use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer, Pixel};

use crate::error::{ImageError, Result};

const MAX_SIDE_PIXELS: u32 = 512;

/// The upright thumbnail, with the channels and depth of `image`, so that the same colour profile fits both.
pub(crate) fn of(image: &DynamicImage, orientation: Orientation) -> Result<DynamicImage> {
    let to_u8 = |value: f32| value.round() as u8;
    let to_u16 = |value: f32| value.round() as u16;
    let mut small: DynamicImage = match image {
        _ if image.width().max(image.height()) <= MAX_SIDE_PIXELS => image.clone(),
        DynamicImage::ImageLuma8(pixels) => shrink(pixels, to_u8).into(),
        DynamicImage::ImageLumaA8(pixels) => shrink(pixels, to_u8).into(),
        DynamicImage::ImageRgb8(pixels) => shrink(pixels, to_u8).into(),
        DynamicImage::ImageRgba8(pixels) => shrink(pixels, to_u8).into(),
        DynamicImage::ImageLuma16(pixels) => shrink(pixels, to_u16).into(),
        DynamicImage::ImageLumaA16(pixels) => shrink(pixels, to_u16).into(),
        DynamicImage::ImageRgb16(pixels) => shrink(pixels, to_u16).into(),
        DynamicImage::ImageRgba16(pixels) => shrink(pixels, to_u16).into(),
        _ => return Err(ImageError::Unsupported("floating-point samples")),
    };
    small.apply_orientation(orientation);
    Ok(small)
}

type Pixels<P> = ImageBuffer<P, Vec<<P as Pixel>::Subpixel>>;

fn shrink<P: Pixel<Subpixel: Into<f32>>>(image: &Pixels<P>, to_sample: fn(f32) -> P::Subpixel) -> Pixels<P> {
    let channels = usize::from(P::CHANNEL_COUNT);
    let colours = channels - usize::from(P::HAS_ALPHA);
    let longest = image.width().max(image.height());
    let fitted = |side: u32| ((side * MAX_SIDE_PIXELS + longest / 2) / longest).max(1);
    let (width, height) = (fitted(image.width()), fitted(image.height()));

    // One spare row and column take the empty second share of the last ones.
    let stride = width as usize + 1;
    let mut sums = vec![[0.0; 4]; stride * (height as usize + 1)];
    let mut row_sums = vec![[0.0; 4]; stride];
    let columns: Vec<Weights> = shares(image.width(), width).collect();
    for (row, down) in image.rows().zip(shares(image.height(), height)) {
        row_sums.fill([0.0; 4]);
        for (pixel, across) in row.zip(&columns) {
            let samples = pixel.channels();
            let opacity = if P::HAS_ALPHA { samples[colours].into() } else { 1.0 };
            let mut weighted = [0.0, 0.0, 0.0, opacity];
            for (value, &sample) in weighted.iter_mut().zip(&samples[..colours]) {
                *value = sample.into() * opacity;
            }
            add(&mut row_sums[across.target], weighted, across.first);
            add(&mut row_sums[across.target + 1], weighted, across.second);
        }
        for (x, &sum) in row_sums.iter().enumerate() {
            add(&mut sums[down.target * stride + x], sum, down.first);
            add(&mut sums[(down.target + 1) * stride + x], sum, down.second);
        }
    }

    let mut small = Pixels::<P>::new(width, height);
    for (x, y, pixel) in small.enumerate_pixels_mut() {
        let sum = sums[y as usize * stride + x as usize];
        let opacity = sum[3];
        for (channel, sample) in pixel.channels_mut().iter_mut().enumerate() {
            *sample =
                to_sample(if channel < colours { sum[channel] / opacity.max(f32::MIN_POSITIVE) } else { opacity });
        }
    }
    small
}

/// How much a source row or column counts towards `target`, and towards the one after if it straddles both.
struct Weights {
    target: usize,
    first: f32,
    second: f32,
}

fn shares(from: u32, to: u32) -> impl Iterator<Item = Weights> {
    // In units that make a source pixel `to` long and a target pixel `from` long.
    (0..from).map(move |source| {
        let start = source * to;
        let inside = to.min(from - start % from);
        Weights {
            target: (start / from) as usize,
            first: inside as f32 / from as f32,
            second: (to - inside) as f32 / from as f32,
        }
    })
}

fn add(sum: &mut [f32; 4], value: [f32; 4], weight: f32) {
    sum[0] += value[0] * weight;
    sum[1] += value[1] * weight;
    sum[2] += value[2] * weight;
    sum[3] += value[3] * weight;
}
