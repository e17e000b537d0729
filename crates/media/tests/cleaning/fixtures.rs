//! Makes files, and reads them back.

use std::io::Cursor;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{DynamicImage, Frame, ImageDecoder, ImageFormat, ImageReader, Rgba, RgbaImage};
use jpeg_encoder::ColorType;
use waypost_media::Cleaned;

use crate::photos::{SECRET, XMP, exif_with_gps, quadrants};

pub const MAX_PIXELS: u64 = 100_000_000;
pub const FRAME_COLOURS: [[u8; 4]; 2] = [[255, 0, 0, 255], [0, 0, 255, 255]];

pub fn clean(bytes: &[u8]) -> Cleaned {
    waypost_media::clean(bytes, MAX_PIXELS).unwrap()
}

pub fn decode(bytes: &[u8]) -> DynamicImage {
    image::load_from_memory(bytes).unwrap()
}

pub fn decoder(bytes: &[u8]) -> impl ImageDecoder {
    ImageReader::new(Cursor::new(bytes)).with_guessed_format().unwrap().into_decoder().unwrap()
}

pub fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn position(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes.windows(wanted.len()).position(|window| window == wanted)
}

pub fn insert(bytes: &[u8], at: usize, extra: &[u8]) -> Vec<u8> {
    [&bytes[..at], extra, &bytes[at..]].concat()
}

#[track_caller]
pub fn assert_near(actual: &[u8], expected: &[u8], tolerance: u8) {
    assert_eq!(actual.len(), expected.len());
    let worst = actual.iter().zip(expected).max_by_key(|(a, b)| a.abs_diff(**b)).unwrap();
    assert!(worst.0.abs_diff(*worst.1) <= tolerance, "{worst:?} are too far apart");
}

/// 16 by 8 pixels of one colour.
pub fn flat_jpeg(pixel: &[u8], colour_type: ColorType, profile: Option<&[u8]>, orientation: u16) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 100);
    encoder.add_exif_metadata(&exif_with_gps(orientation)).unwrap();
    if let Some(profile) = profile {
        encoder.add_icc_profile(profile).unwrap();
    }
    encoder.encode(&pixel.repeat(16 * 8), 16, 8, colour_type).unwrap();
    bytes
}

pub fn progressive_jpeg() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 90);
    encoder.set_progressive(true);
    encoder.set_restart_interval(5);
    encoder.encode(&quadrants(), 64, 48, ColorType::Rgb).unwrap();
    bytes
}

pub fn png_chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let named = [name, body].concat();
    [&(body.len() as u32).to_be_bytes()[..], &named, &crc32fast::hash(&named).to_be_bytes()].concat()
}

pub fn png_with(image: impl Into<DynamicImage>, orientation: u16, chunks: &[u8]) -> Vec<u8> {
    let exif = png_chunk(b"eXIf", &exif_with_gps(orientation));
    insert(&encode(image, ImageFormat::Png), 33, &[chunks, &exif].concat())
}

pub fn png_profile(profile: &[u8]) -> Vec<u8> {
    let mut deflater = flate2::write::ZlibEncoder::new([SECRET, b"\0\0"].concat(), flate2::Compression::fast());
    std::io::Write::write_all(&mut deflater, profile).unwrap();
    png_chunk(b"iCCP", &deflater.finish().unwrap())
}

pub fn riff_chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &vec![0; body.len() % 2]].concat()
}

fn webp_size(width: u32, height: u32) -> Vec<u8> {
    [&(width - 1).to_le_bytes()[..3], &(height - 1).to_le_bytes()[..3]].concat()
}

/// An extended WebP, with EXIF, XMP and an unknown chunk after `chunks`.
pub fn webp_around(flags: u8, (width, height): (u32, u32), chunks: &[u8], orientation: u16) -> Vec<u8> {
    let header = riff_chunk(b"VP8X", &[&[flags | 0x0C, 0, 0, 0], &webp_size(width, height)[..]].concat());
    let metadata =
        [riff_chunk(b"EXIF", &exif_with_gps(orientation)), riff_chunk(b"XMP ", XMP), riff_chunk(b"C2PA", SECRET)];
    riff_chunk(b"RIFF", &[b"WEBP", &header[..], chunks, &metadata.concat()].concat())
}

pub fn webp_with(image: impl Into<DynamicImage>, orientation: u16, profile: Option<&[u8]>) -> Vec<u8> {
    let image = image.into();
    let flags = u8::from(image.color().has_alpha()) << 4 | u8::from(profile.is_some()) << 5;
    let size = (image.width(), image.height());
    let mut chunks = profile.map(|profile| riff_chunk(b"ICCP", profile)).unwrap_or_default();
    chunks.extend(&encode(image, ImageFormat::WebP)[12..]);
    webp_around(flags, size, &chunks, orientation)
}

fn frames() -> [RgbaImage; 2] {
    FRAME_COLOURS.map(|colour| RgbaImage::from_pixel(16, 8, Rgba(colour)))
}

pub fn animated_webp(orientation: u16) -> Vec<u8> {
    let mut chunks = riff_chunk(b"ANIM", &[0, 0, 0, 0, 3, 0]);
    for frame in frames() {
        let pixels = encode(frame, ImageFormat::WebP);
        let parts = [&[0; 6][..], &webp_size(16, 8), &[100, 0, 0, 2], &pixels[12..], &riff_chunk(b"note", SECRET)];
        chunks.extend(riff_chunk(b"ANMF", &parts.concat()));
    }
    webp_around(0x12, (16, 8), &chunks, orientation)
}

pub fn animated_png(orientation: u16, has_fallback: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 16, 8);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(2, 3).unwrap();
    encoder.set_frame_delay(1, 10).unwrap();
    encoder.set_sep_def_img(has_fallback).unwrap();
    let mut writer = encoder.write_header().unwrap();
    if has_fallback {
        writer.write_image_data(&[128; 16 * 8 * 4]).unwrap();
    }
    frames().iter().for_each(|frame| writer.write_image_data(frame).unwrap());
    writer.finish().unwrap();
    insert(&bytes, 33, &png_chunk(b"eXIf", &exif_with_gps(orientation)))
}

pub fn animated_gif() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new(&mut bytes);
    encoder.set_repeat(Repeat::Finite(3)).unwrap();
    let delay = image::Delay::from_numer_denom_ms(100, 1);
    encoder.encode_frames(frames().map(|frame| Frame::from_parts(frame, 0, 0, delay))).unwrap();
    drop(encoder);
    bytes
}
