use image::{DynamicImage, ImageDecoder};
use jpeg_encoder::ColorType;
use moxcms::ColorProfile;

use crate::fixtures::*;
use crate::photos::{SECRET, quadrants};

fn profile_of(bytes: &[u8]) -> Option<Vec<u8>> {
    decoder(bytes).icc_profile().unwrap()
}

/// A press on which any black ink prints black, and the other inks print nothing.
fn black_only_press() -> Vec<u8> {
    let ramp: Vec<u8> = (0..=255).collect();
    let matrix = [1u32, 0, 0, 0, 1, 0, 0, 0, 1].map(|value| (value << 16).to_be_bytes()).concat();
    let lab_grid = [255, 128, 128, 0, 128, 128].repeat(8);
    let table = [&b"mft1\0\0\0\0\x04\x03\x02\0"[..], &matrix, &ramp.repeat(4), &lab_grid, &ramp.repeat(3)].concat();
    let mut profile = [0; 128];
    profile[..4].copy_from_slice(&(144 + table.len() as u32).to_be_bytes());
    profile[8..24].copy_from_slice(b"\x02\x10\0\0prtrCMYKLab ");
    profile[24..36].copy_from_slice(&[2020u16, 1, 1, 0, 0, 0].map(u16::to_be_bytes).concat());
    profile[36..40].copy_from_slice(b"acsp");
    [&profile[..], b"\0\0\0\x01A2B0\0\0\0\x90", &(table.len() as u32).to_be_bytes(), &table].concat()
}

#[test]
fn display_p3_stays_with_file_and_thumbnail() {
    let p3 = ColorProfile::new_display_p3().encode().unwrap();
    for orientation in [1, 6] {
        for photo in [
            flat_jpeg(&[200, 20, 20], ColorType::Rgb, Some(&p3), orientation),
            png_with(quadrants(), orientation, &png_profile(&p3)),
            webp_with(quadrants(), orientation, Some(&p3)),
            webp_with(DynamicImage::new_rgba8(4, 2), orientation, Some(&p3)),
        ] {
            let cleaned = clean(&photo);
            for file in [cleaned.file, cleaned.thumbnail] {
                assert_eq!(profile_of(&file.bytes).as_ref(), Some(&p3));
                assert_eq!(position(&file.bytes, SECRET), None);
            }
        }
    }
}

#[test]
fn grey_stays_grey_under_a_profile_that_spans_segments() {
    let mut grey = ColorProfile::new_gray_with_gamma(1.8).encode().unwrap();
    grey.resize(70_000, 0);
    grey[..4].copy_from_slice(&70_000u32.to_be_bytes());
    for orientation in [1, 6] {
        let cleaned = clean(&flat_jpeg(&[90], ColorType::Luma, Some(&grey), orientation));
        for file in [cleaned.file, cleaned.thumbnail] {
            assert_near(decode(&file.bytes).as_bytes(), &[90; 16 * 8], 1);
            assert_eq!(profile_of(&file.bytes).as_ref(), Some(&grey));
        }
    }
}

#[test]
fn png_colour_chunks_stay_with_file_and_thumbnail() {
    let chunks = [
        png_chunk(b"gAMA", &100_000u32.to_be_bytes()),
        png_chunk(b"cHRM", &[0, 0, 100, 0].repeat(8)),
        png_chunk(b"sRGB", &[0]),
        png_chunk(b"cICP", &[12, 13, 0, 1]),
    ]
    .concat();
    for orientation in [1, 6] {
        let cleaned = clean(&png_with(quadrants(), orientation, &chunks));
        assert!(position(&cleaned.file.bytes, &chunks).is_some());
        assert!(position(&cleaned.thumbnail.bytes, &chunks).is_some());
    }
}

#[test]
fn inks_are_converted_by_their_profile_which_never_labels_rgb() {
    let press = black_only_press();
    for colour_type in [ColorType::Cmyk, ColorType::CmykAsYcck] {
        for (profile, expected) in [(None, [0, 255, 155]), (Some(&press[..]), [255, 255, 255])] {
            let photo = |orientation| flat_jpeg(&[255, 0, 100, 0], colour_type, profile, orientation);
            let (upright, turned) = (clean(&photo(1)), clean(&photo(6)));
            assert_eq!(profile_of(&upright.file.bytes).as_deref(), profile);
            assert_eq!(decode(&upright.file.bytes), decode(&photo(1)));
            for file in [upright.thumbnail, turned.file, turned.thumbnail] {
                assert_near(&decode(&file.bytes).as_bytes()[..3], &expected, 5);
                assert_eq!(profile_of(&file.bytes), None);
            }
        }
    }
    assert_eq!(profile_of(&clean(&flat_jpeg(&[1, 2, 3], ColorType::Rgb, Some(&press), 1)).file.bytes), None);
}
