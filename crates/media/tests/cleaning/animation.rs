use std::io::Cursor;
use std::time::Duration;

use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::metadata::Orientation;
use image::{AnimationDecoder, ImageDecoder};

use crate::fixtures::*;
use crate::photos::SECRET;

fn check(animation: &[u8], orientation: Orientation, size: (u32, u32)) {
    let cleaned = clean(animation);
    let bytes = Cursor::new(&cleaned.file.bytes[..]);
    let frames = match cleaned.file.media_type {
        "image/gif" => GifDecoder::new(bytes).unwrap().into_frames(),
        "image/png" => PngDecoder::new(bytes).unwrap().apng().unwrap().into_frames(),
        _ => WebPDecoder::new(bytes).unwrap().into_frames(),
    };
    let shown: Vec<_> =
        frames.map(Result::unwrap).map(|frame| (frame.buffer()[(0, 0)].0, Duration::from(frame.delay()))).collect();
    assert_eq!(shown, FRAME_COLOURS.map(|colour| (colour, Duration::from_millis(100))));
    assert_eq!(position(&cleaned.file.bytes, SECRET), None);
    assert_eq!(decoder(&cleaned.file.bytes).orientation().unwrap(), orientation);

    let thumbnail = decode(&cleaned.thumbnail.bytes).into_rgba8();
    assert_eq!((thumbnail.dimensions(), thumbnail[(0, 0)].0), (size, FRAME_COLOURS[0]));
    assert_eq!((cleaned.width, cleaned.height), size);
}

#[test]
fn an_animation_keeps_its_frames_and_its_thumbnail_is_the_first() {
    for animation in [animated_gif(), animated_png(1, false), animated_png(1, true), animated_webp(1)] {
        check(&animation, Orientation::NoTransforms, (16, 8));
    }
}

#[test]
fn a_rotated_animation_keeps_only_its_orientation() {
    for animation in [animated_png(6, false), animated_webp(6)] {
        check(&animation, Orientation::Rotate90, (8, 16));
    }
}
