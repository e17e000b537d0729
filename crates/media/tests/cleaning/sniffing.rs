use waypost_media::Kind::{Image, Other, Uncleanable};
use waypost_media::{SNIFF_BYTES, sniff};

use crate::fixtures::*;

#[test]
fn the_four_formats_are_images() {
    for file in [progressive_jpeg(), animated_png(1, false), animated_webp(1), animated_gif()] {
        assert_eq!(sniff(&file), Image);
    }
}

#[test]
fn other_images_are_named() {
    let cases: &[(&[u8], &str)] = &[
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (b"\0\0\0\x18ftypisom\0\0\0\0mif1heix", "HEIC"),
        (b"\0\0\0\x14ftypmif1\0\0\0\0mif1", "HEIF"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0miafavif", "AVIF"),
        (b"\0\0\0\x18ftypcrx \0\0\0\x01crx isom", "Canon raw"),
        (b"II*\0\x08\0\0\0", "TIFF or camera raw"),
        (b"\xFF\x0A\x10\0", "JPEG XL"),
        (b"\0\0\0\x0CjP  \r\n\x87\n", "JPEG 2000"),
        (b"8BPS\0\x01", "PSD"),
        (b"BM\x46\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0", "BMP"),
        (b"P6\n# note\n1 1\n255\nabc", "Netpbm"),
    ];
    for (start, name) in cases {
        assert_eq!(sniff(start), Uncleanable(name));
    }
}

#[test]
fn text_and_markup_are_plain_text() {
    let cut_in_a_character = format!("a{}", "é".repeat(SNIFF_BYTES));
    let texts = ["BMW sales rose again this year", "GIF89a is a format", "P1\nfix it", "<svg/>", "<!DOCTYPE html>"];
    for text in texts.into_iter().chain([cut_in_a_character.as_str()]) {
        assert_eq!(sniff(text.as_bytes()), Other("text/plain"));
    }
}

#[test]
fn the_rest_get_a_harmless_type() {
    assert_eq!(sniff(b"%PDF-1.7\n"), Other("application/pdf"));
    assert_eq!(sniff(b"\0\0\0\x14ftypisom\0\0\0\0mp42heic"), Other("video/mp4"));
    for start in [&b""[..], b"<html>\0<script>", b"<?xml \xFF\xFE"] {
        assert_eq!(sniff(start), Other("application/octet-stream"));
    }
}
