//! Photos that say where they were taken. This file needs only `image`, so that other crates' tests can include it.

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};

pub const SECRET: &[u8] = b"SECRET-PLACE";
pub const XMP: &[u8] = b"<x:xmpmeta xmlns:x=\"adobe:ns:meta/\"><City>SECRET-PLACE</City></x:xmpmeta>";

/// A JPEG of [`quadrants`], with [`SECRET`] in its EXIF GPS tags and in an XMP packet.
pub fn jpeg_with_gps(orientation: u16) -> Vec<u8> {
    let mut plain = Vec::new();
    JpegEncoder::new_with_quality(&mut plain, 95).encode_image(&quadrants()).expect("a small image encodes");
    let exif = segment(0xE1, &[b"Exif\0\0", &exif_with_gps(orientation)[..]].concat());
    let xmp = segment(0xE1, &[b"http://ns.adobe.com/xap/1.0/\0", XMP].concat());
    [&plain[..2], &exif, &xmp, &plain[2..]].concat()
}

/// 64 by 48 pixels: red and green above, blue and yellow below.
pub fn quadrants() -> RgbImage {
    let colours = [[[220, 30, 30], [30, 200, 30]], [[30, 30, 220], [230, 220, 40]]];
    RgbImage::from_fn(64, 48, |x, y| Rgb(colours[y as usize / 24][x as usize / 32]))
}

pub fn exif_with_gps(orientation: u16) -> Vec<u8> {
    let entry = |tag: u16, kind: u16, count: u32, value: u32| {
        [&tag.to_le_bytes()[..], &kind.to_le_bytes(), &count.to_le_bytes(), &value.to_le_bytes()].concat()
    };
    let directory = |entries: &[Vec<u8>]| [&[entries.len() as u8, 0][..], &entries.concat(), &[0; 4]].concat();
    let (gps_at, latitude_at, area_at) = (38, 80, 104);
    let main = directory(&[entry(0x0112, 3, 1, orientation.into()), entry(0x8825, 4, 1, gps_at)]);
    let gps = directory(&[entry(1, 2, 2, b'N'.into()), entry(2, 5, 3, latitude_at), entry(0x1C, 7, 20, area_at)]);
    let latitude = [48u32, 1, 51, 1, 30, 1].map(u32::to_le_bytes).concat();
    [&b"II*\0\x08\0\0\0"[..], &main, &gps, &latitude, b"ASCII\0\0\0", SECRET].concat()
}

pub fn segment(marker: u8, body: &[u8]) -> Vec<u8> {
    [&[0xFF, marker][..], &(body.len() as u16 + 2).to_be_bytes(), body].concat()
}
