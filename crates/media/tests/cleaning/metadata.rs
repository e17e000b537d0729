use image::{ImageDecoder, ImageFormat};

use crate::fixtures::*;
use crate::photos::*;

#[test]
fn gps_and_xmp_are_gone_from_file_and_thumbnail() {
    let xmp = png_chunk(b"iTXt", &[b"XML:com.adobe.xmp\0\0\0\0\0", XMP].concat());
    for orientation in [1, 6] {
        let photos = [
            jpeg_with_gps(orientation),
            png_with(quadrants(), orientation, &xmp),
            webp_with(quadrants(), orientation, None),
        ];
        for photo in photos {
            assert!(decoder(&photo).exif_metadata().unwrap().is_some());
            assert!(decoder(&photo).xmp_metadata().unwrap().is_some());
            let cleaned = clean(&photo);
            for file in [cleaned.file, cleaned.thumbnail] {
                assert_eq!(position(&file.bytes, SECRET), None);
                assert_eq!(decoder(&file.bytes).exif_metadata().unwrap(), None);
                assert_eq!(decoder(&file.bytes).xmp_metadata().unwrap(), None);
            }
        }
    }
}

#[test]
fn a_jpeg_keeps_its_scans_and_nothing_around_or_between_them() {
    let plain = progressive_jpeg();
    let mut extras: Vec<u8> =
        (0xE0..=0xFE).filter(|&marker| marker != 0xF7).flat_map(|marker| segment(marker, SECRET)).collect();
    extras.extend(segment(0xE0, &[b"JFIF\0\x01\x01\0\0\x01\0\x01\x02\x02", SECRET].concat()));
    extras.extend(segment(0xE2, &[b"ICC_PROFILE\0\x01\x01", SECRET].concat()));
    extras.extend(SECRET);
    let last_scan = plain.windows(2).rposition(|pair| pair == [0xFF, 0xDA]).unwrap();
    let mut photo = insert(&insert(&plain, last_scan, &extras), 2, &extras);
    photo.extend(jpeg_with_gps(1));

    let cleaned = clean(&photo).file.bytes;
    let after_jfif = 20;
    assert_eq!(cleaned[after_jfif..], plain[after_jfif..]);
}

#[test]
fn a_png_loses_every_chunk_that_is_not_listed() {
    let plain = encode(quadrants(), ImageFormat::Png);
    let names = [b"tEXt", b"zTXt", b"iTXt", b"tIME", b"caBX", b"prVt", b"gAMA", b"PLTE", b"iCCP", b"fdAT"];
    let extras = names.map(|name| png_chunk(name, SECRET)).concat();
    let photo = [&insert(&insert(&plain, plain.len() - 12, &extras), 33, &extras), SECRET].concat();
    assert_eq!(clean(&photo).file.bytes, plain);
}

#[test]
fn a_webp_ends_where_its_container_does() {
    let plain = encode(quadrants(), ImageFormat::WebP);
    assert_eq!(clean(&[&plain, SECRET].concat()).file.bytes, plain);
}

#[test]
fn a_gif_loses_comments_and_application_data() {
    let plain = animated_gif();
    let extras = [b"\x21\xFE\x0C", SECRET, b"\0\x21\xFF\x0BXMP DataXMP\x0C", SECRET, b"\0"].concat();
    let after_loop_count = position(&plain, b"NETSCAPE2.0").unwrap() + 15;
    let photo = insert(&insert(&plain, plain.len() - 1, &extras), after_loop_count, &[b"\x0C", SECRET].concat());
    assert_eq!(clean(&[&photo, SECRET].concat()).file.bytes, plain);
}
