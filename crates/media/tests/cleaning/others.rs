//! Files that are no images.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use waypost_media::{FileError, clean_other};

use crate::{
    photos,
    videos::{self, PICTURE, SOUND, WHERE},
};

fn find(bytes: &[u8], part: &[u8]) -> Option<usize> {
    bytes.windows(part.len()).position(|each| each == part)
}

#[test]
fn a_video_keeps_its_picture_and_sound_where_they_were_and_no_location() {
    for is_fragmented in [false, true] {
        let video = videos::with_gps(b"avc1", is_fragmented);
        let cleaned = clean_other(video.clone()).unwrap();
        assert_eq!((find(&cleaned, WHERE), find(&cleaned, b"gpmd"), cleaned.len()), (None, None, video.len()));
        for part in [PICTURE, SOUND, b"avcC", b"mp4a"] {
            assert_eq!(find(&cleaned, part).unwrap(), find(&video, part).unwrap());
        }
        assert!(clean_other(cleaned.clone()) == Ok(cleaned));
    }
}

#[test]
fn a_video_whose_frames_are_photos_is_refused() {
    assert_eq!(clean_other(videos::with_gps(b"jpeg", false)), Err(FileError::Codec("jpeg".into())));
}

#[test]
fn a_damaged_video_is_refused_or_cleaned_and_never_a_panic() {
    let mut dice = StdRng::seed_from_u64(1);
    for is_fragmented in [false, true] {
        let video = videos::with_gps(b"avc1", is_fragmented);
        for length in 8..video.len() {
            assert!(!clean_other(video[..length].to_vec()).is_ok_and(|cleaned| find(&cleaned, WHERE).is_some()));
        }
        for _ in 0..5000 {
            let mut damaged = video.clone();
            for _ in 0..3 {
                damaged[dice.random_range(8..video.len())] = [0, 1, 0xFF, dice.random()][dice.random_range(0..4)];
            }
            assert!(clean_other(damaged).ok().is_none_or(|cleaned| cleaned.len() == video.len()));
        }
    }
}

#[test]
fn plain_text_is_kept_and_every_other_type_is_refused() {
    assert_eq!(clean_other("Meet at 4 <here> é\n".into()), Ok("Meet at 4 <here> é\n".into()));
    let photo_after_text = [&[b'a'; 5000][..], &photos::jpeg_with_gps(1)].concat();
    for (file, name) in [
        (&b"%PDF-1.7"[..], "application/pdf"),
        (b"\n%PDF-1.7", "application/pdf"),
        (b"PK\x03\x04\x14\0\0\0", "application/zip"),
        (b"ID3\x04\0\0\0\0", "audio/mpeg"),
        (b"RIFF\0\0\0\0AVI LIST", "video/x-msvideo"),
        (b"\xEF\xBB\xBF <?xml version='1.0'?><gpx/>", "XML or HTML"),
        (b"{\\rtf1}", "RTF"),
        (b"From: ann\nMIME-Version: 1.0", "mail"),
        (b"\x0E\x10\0\0\0\0\0\0.FIT", "application/octet-stream"),
        (&photo_after_text, "application/octet-stream"),
    ] {
        assert_eq!(clean_other(file.to_vec()), Err(FileError::Type(name)));
    }
}
