use image::{GrayImage, ImageFormat, Luma, Rgba, RgbaImage};

use crate::fixtures::*;

#[test]
fn a_thumbnail_fits_and_is_never_enlarged() {
    for (size, expected) in [((1, 1), (1, 1)), ((512, 9), (512, 9)), ((30, 1024), (15, 512)), ((5000, 1), (512, 1))] {
        let image = GrayImage::from_pixel(size.0, size.1, Luma([77]));
        let thumbnail = decode(&clean(&encode(image, ImageFormat::Png)).thumbnail.bytes).into_luma8();
        assert_eq!(thumbnail, GrayImage::from_pixel(expected.0, expected.1, Luma([77])));
    }
}

#[test]
fn transparent_pixels_do_not_darken_their_neighbours() {
    let stripes = RgbaImage::from_fn(1024, 4, |x, _| Rgba(if x % 2 == 0 { [255, 200, 0, 254] } else { [0; 4] }));
    for format in [ImageFormat::Png, ImageFormat::WebP] {
        let thumbnail = decode(&clean(&encode(stripes.clone(), format)).thumbnail.bytes);
        assert_eq!(thumbnail.as_bytes(), [255, 200, 0, 127].repeat(512 * 2));
    }
}
