use image::{DynamicImage, ImageBuffer, Rgb, RgbImage, Rgba};

use crate::fixtures::*;
use crate::photos::{jpeg_with_gps, quadrants};

/// From the EXIF standard's table, and not by the library that turns the image.
fn upright(stored: &RgbImage, orientation: u16) -> RgbImage {
    let (right, bottom) = (stored.width() - 1, stored.height() - 1);
    let (width, height) = if orientation < 5 { stored.dimensions() } else { (stored.height(), stored.width()) };
    RgbImage::from_fn(width, height, |x, y| {
        stored[match orientation {
            1 => (x, y),
            2 => (right - x, y),
            3 => (right - x, bottom - y),
            4 => (x, bottom - y),
            5 => (y, x),
            6 => (y, bottom - x),
            7 => (right - y, bottom - x),
            _ => (right - y, x),
        }]
    })
}

fn check(make: impl Fn(u16) -> Vec<u8>, media_type: &str, tolerance: u8) {
    for orientation in 1..=8 {
        let cleaned = clean(&make(orientation));
        let expected = upright(&quadrants(), orientation);
        assert_eq!((cleaned.file.media_type, (cleaned.width, cleaned.height)), (media_type, expected.dimensions()));
        for (file, tolerance) in [(cleaned.file, tolerance), (cleaned.thumbnail, 8)] {
            let pixels = decode(&file.bytes).into_rgb8();
            assert_eq!(pixels.dimensions(), expected.dimensions());
            assert_near(&pixels, &expected, tolerance);
        }
    }
}

#[test]
fn a_jpeg_is_turned_upright_from_all_eight() {
    check(jpeg_with_gps, "image/jpeg", 6);
}

#[test]
fn a_png_is_turned_upright_from_all_eight() {
    check(|orientation| png_with(quadrants(), orientation, &[]), "image/png", 0);
}

#[test]
fn a_webp_is_turned_upright_from_all_eight() {
    check(|orientation| webp_with(quadrants(), orientation, None), "image/webp", 0);
}

#[test]
fn an_orientation_out_of_range_counts_as_upright() {
    assert_eq!(clean(&jpeg_with_gps(9)), clean(&jpeg_with_gps(1)));
}

#[test]
fn turning_keeps_depth_and_transparency() {
    let deep = DynamicImage::from(ImageBuffer::from_fn(3, 2, |x, y| Rgba([x as u16 + 257, y as u16, 65_534, 999])));
    assert_eq!(decode(&clean(&png_with(deep.clone(), 6, &[])).file.bytes), deep.rotate90());
    let shallow = DynamicImage::from(deep.to_rgba8());
    assert_eq!(decode(&clean(&webp_with(shallow.clone(), 6, None)).file.bytes), shallow.rotate90());
    let keyed = png_with(RgbImage::from_pixel(2, 1, Rgb([1, 2, 3])), 6, &png_chunk(b"tRNS", &[0, 1, 0, 2, 0, 3]));
    assert_eq!(decode(&clean(&keyed).file.bytes).as_bytes(), [1, 2, 3, 0].repeat(2));
}
