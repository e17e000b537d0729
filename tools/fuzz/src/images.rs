//! The walks over an image's chunks and segments, and a video's boxes. The codecs are not ours, and are not called.

use waypost_fixtures::videos;
use waypost_media::{SNIFF_BYTES, clean_other, fuzzing::strip, sniff};

use crate::Parser;

pub const PARSERS: &[Parser] = &[
    Parser { check, seeds: || vec![jpeg(), gif(), still_webp(), animated_webp()] },
    Parser { check: |chunks| check(&png(chunks)), seeds: png_seeds },
    Parser {
        check: check_video,
        seeds: || Vec::from([false, true].map(|is_fragmented| videos::with_gps(b"avc1", is_fragmented))),
    },
];

const MAX_PIXELS: u64 = 100_000_000;
/// EXIF that turns the image by a quarter.
const EXIF: &[u8] = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
/// WebP pixel data of one pixel.
const LOSSLESS: &[u8] = b"\x2f\0\0\0\x10\x07";
const LOSSY: &[u8] = b"\x30\x01\0\x9d\x01\x2a\x01\0\x01\0";

fn check(file: &[u8]) -> Option<()> {
    sniff(&file[..file.len().min(SNIFF_BYTES)]);
    let stripped = strip(file, MAX_PIXELS)?;
    assert!(stripped.len() <= 2 * file.len() + 1024, "{} bytes became {}", file.len(), stripped.len());
    assert!(strip(&stripped, MAX_PIXELS).is_some(), "what would be served is itself refused");
    Some(())
}

fn check_video(file: &[u8]) -> Option<()> {
    assert_eq!(clean_other(file.to_vec()).ok()?.len(), file.len());
    Some(())
}

/// From chunks that each are a name, a byte for the length, and a body. Mutation alone would break their checksums.
fn png(mut chunks: &[u8]) -> Vec<u8> {
    let mut file = b"\x89PNG\r\n\x1A\n".to_vec();
    while let Some((&[ref name @ .., length], rest)) = chunks.split_first_chunk::<5>()
        && let Some((body, rest)) = rest.split_at_checked(length.into())
    {
        let named = [name, body].concat();
        file.extend([&u32::from(length).to_be_bytes()[..], &named, &crc32fast::hash(&named).to_be_bytes()].concat());
        chunks = rest;
    }
    [&file, chunks].concat()
}

fn png_seeds() -> Vec<Vec<u8>> {
    let chunk = |name: &[u8], body: &[u8]| [name, &[body.len() as u8], body].concat();
    let header = |colour_type| chunk(b"IHDR", &[0, 0, 0, 2, 0, 0, 0, 2, 8, colour_type, 0, 0, 0]);
    let frame = chunk(b"fcTL", &[&[0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1][..], &[0; 14]].concat());
    let (pixels, end) = (chunk(b"IDAT", b"\x78\x01"), chunk(b"IEND", b""));
    // One stored block of zlib, with its Adler checksum.
    let (low, high) = profile().iter().fold((1_u32, 0), |(low, high), byte| {
        let low = (low + u32::from(*byte)) % 65_521;
        (low, (high + low) % 65_521)
    });
    let deflated = [&b"p\0\0\x78\x01\x01\x84\0\x7b\xff"[..], &profile(), &(high << 16 | low).to_be_bytes()].concat();
    let colours = [chunk(b"gAMA", &[0, 0, 1, 0]), chunk(b"iCCP", &deflated), chunk(b"tEXt", b"a\0b")].concat();
    let palette = [chunk(b"PLTE", &[1, 2, 3]), chunk(b"tRNS", &[0]), chunk(b"eXIf", EXIF)].concat();
    let animation =
        [chunk(b"acTL", &[0, 0, 0, 1, 0, 0, 0, 0]), pixels.clone(), frame, chunk(b"fdAT", &[0; 6])].concat();
    vec![[header(2), colours, pixels, end.clone()].concat(), [header(3), palette, animation, end].concat()]
}

fn profile() -> Vec<u8> {
    [&132_u32.to_be_bytes()[..], &[0; 12], b"RGB ", &[0; 16], b"acsp", &[0; 92]].concat()
}

fn jpeg() -> Vec<u8> {
    let segment = |marker, body: &[u8]| [&[0xFF, marker, 0, body.len() as u8 + 2], body].concat();
    let parts = [
        vec![0xFF, 0xD8],
        segment(0xE0, b"JFIF\0\x01\x01"),
        segment(0xE1, EXIF),
        segment(0xE2, &[&b"ICC_PROFILE\0\x01\x01"[..], &profile()].concat()),
        segment(0xEE, b"Adobe\0\x64\0\0\0\0\x01"),
        segment(0xDB, &[0, 1]),
        segment(0xC2, &[8, 0, 2, 0, 2, 3]),
        segment(0xDA, &[1, 1, 0]),
        vec![1, 0xFF, 0, 0xFF, 0xD0, 2, 0xFF, 0xD9],
    ];
    parts.concat()
}

fn gif() -> Vec<u8> {
    let parts: [&[u8]; _] = [
        b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff",
        b"\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0\x21\xfe\x02hi\0\x21\xf9\x04\x01\0\0\0\0",
        b"\x2c\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0\x3b",
    ];
    parts.concat()
}

fn riff(name: &[u8], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

fn webp(flags: u8, chunks: &[Vec<u8>]) -> Vec<u8> {
    let header = riff(b"VP8X", &[flags, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    riff(b"RIFF", &[b"WEBP".to_vec(), header, chunks.concat(), riff(b"EXIF", EXIF)].concat())
}

fn still_webp() -> Vec<u8> {
    webp(0x38, &[riff(b"ICCP", &profile()), riff(b"ALPH", &[0]), riff(b"VP8 ", LOSSY)])
}

fn animated_webp() -> Vec<u8> {
    webp(0x0A, &[riff(b"ANIM", &[0; 6]), riff(b"ANMF", &[vec![0; 16], riff(b"VP8L", LOSSLESS)].concat())])
}
