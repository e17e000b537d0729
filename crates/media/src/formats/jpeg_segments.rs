//! Copies a JPEG's tables and scans, and writes afresh the few headers that its colours depend on.

use image::metadata::Orientation;

use super::jpeg_scans::Scans;
use crate::error::{ImageError, Result, damaged};
use crate::exif;
use crate::limits::{MAX_JPEG_SCANS, check_count, check_size};
use crate::profile::{self, ColourModel};
use crate::reader::Reader;

const PROGRESSIVE_FRAME: u8 = 0xC2;
const HUFFMAN_TABLES: u8 = 0xC4;
const START_OF_IMAGE: u8 = 0xD8;
const END_OF_IMAGE: u8 = 0xD9;
const START_OF_SCAN: u8 = 0xDA;
const QUANTISATION_TABLES: u8 = 0xDB;
const RESTART_INTERVAL: u8 = 0xDD;
const APP_JFIF: u8 = 0xE0;
const APP_EXIF: u8 = 0xE1;
const APP_PROFILE: u8 = 0xE2;
const APP_ADOBE: u8 = 0xEE;

/// Version 1.1, square pixels, no thumbnail.
const PLAIN_JFIF: &[u8] = b"JFIF\0\x01\x01\0\0\x01\0\x01\0\0";
/// Version 100 and no flags. The colour transform follows.
const PLAIN_ADOBE: &[u8] = b"Adobe\0\x64\0\0\0\0";
const PROFILE_PREFIX: &[u8] = b"ICC_PROFILE\0";
const PROFILE_PIECE_BYTES: usize = 65_519;

pub(super) struct Stripped {
    pub bytes: Vec<u8>,
    pub frame: Frame,
    pub profile: Option<Vec<u8>>,
    pub orientation: Orientation,
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub width: u32,
    pub height: u32,
    pub model: ColourModel,
}

pub(super) fn strip(bytes: &[u8], max_pixels: u64) -> Result<Stripped> {
    let bytes = without_samsung_trailer(bytes).unwrap_or(bytes);
    let mut reader = Reader::new(bytes);
    match copy(&mut reader, max_pixels, None) {
        Ok(stripped) if reader.rest().is_empty() => Ok(stripped),
        Err(error @ ImageError::OverLimit { .. }) => Err(error),
        // The end marker may be missing, and what looked like one may be part of a trailer.
        _ => copy(&mut Reader::new(bytes), max_pixels, Some(Scans::default())),
    }
}

/// The file without Samsung's trailer. That ends with a directory, whose entries say how far before it each part
/// starts.
fn without_samsung_trailer(bytes: &[u8]) -> Option<&[u8]> {
    let (rest, length) = bytes.strip_suffix(b"SEFT")?.split_last_chunk()?;
    let (before, directory) = rest.split_at(rest.len().checked_sub(u32::from_le_bytes(*length) as usize)?);
    let (head, entries) = directory.strip_prefix(b"SEFH")?.split_first_chunk::<8>()?;
    let word = |bytes: &[u8]| u32::from_le_bytes([bytes[4], bytes[5], bytes[6], bytes[7]]) as usize;
    let distances = entries.as_chunks::<12>().0.iter().take(word(head)).map(|entry| word(entry));
    before.get(..before.len().checked_sub(distances.max()?)?)
}

/// With `measured`, each scan ends with its last block and the image with its last scan. Without, markers end them.
fn copy<'a>(reader: &mut Reader<'a>, max_pixels: u64, mut measured: Option<Scans<'a>>) -> Result<Stripped> {
    reader.take(2)?;
    let mut kept = Vec::with_capacity(reader.rest().len());
    let mut headers = Headers::default();
    let mut frame = None;
    let mut scans = 0;
    loop {
        let (marker, body) = next_segment(reader)?;
        match marker {
            END_OF_IMAGE => break,
            HUFFMAN_TABLES | QUANTISATION_TABLES | RESTART_INTERVAL => {
                match (marker, &mut measured) {
                    (HUFFMAN_TABLES, Some(measured)) => measured.note_tables(body)?,
                    (RESTART_INTERVAL, Some(measured)) => measured.note_restart_interval(body)?,
                    _ => {}
                }
                write_segment(&mut kept, marker, &[body]);
            }
            // Baseline, extended and progressive frames.
            0xC0..=0xC2 => {
                if frame.replace(read_frame(body, max_pixels)?).is_some() {
                    return Err(damaged("it has two frame headers"));
                }
                if let Some(measured) = &mut measured {
                    measured.note_frame(marker == PROGRESSIVE_FRAME, body)?;
                }
                write_segment(&mut kept, marker, &[body]);
            }
            0xC3..=0xCF | 0xF7 => return Err(ImageError::Unsupported("lossless, hierarchical or arithmetic JPEG")),
            START_OF_SCAN => {
                scans += 1;
                check_count(scans, MAX_JPEG_SCANS, "scans")?;
                write_segment(&mut kept, marker, &[body]);
                let Some(measured) = &mut measured else {
                    kept.extend(up_to_marker(reader)?);
                    continue;
                };
                kept.extend(reader.take(measured.measure(body, reader.rest())?)?);
                if measured.are_complete() {
                    break;
                }
            }
            // Viewers take no notice of headers that come after a scan.
            _ if scans == 0 => headers.note(marker, body),
            _ => {}
        }
    }
    let frame = frame.filter(|_| scans > 0).ok_or_else(|| damaged("it has no image data"))?;
    let profile = headers.profile(frame.model)?;
    kept.splice(..0, headers.rewritten(profile.as_deref()));
    kept.extend([0xFF, END_OF_IMAGE]);
    Ok(Stripped { bytes: kept, frame, profile, orientation: exif::orientation(headers.exif) })
}

/// What is wanted from the application segments.
#[derive(Default)]
struct Headers<'a> {
    /// This and the Adobe transform tell a decoder what the components are.
    is_jfif: bool,
    adobe_transform: Option<u8>,
    exif: Option<&'a [u8]>,
    profile_pieces: std::collections::BTreeMap<u8, &'a [u8]>,
}

impl<'a> Headers<'a> {
    fn note(&mut self, marker: u8, body: &'a [u8]) {
        match marker {
            APP_JFIF if body.starts_with(b"JFIF\0") => self.is_jfif = true,
            APP_ADOBE if body.starts_with(b"Adobe") => self.adobe_transform = body.get(PLAIN_ADOBE.len()).copied(),
            APP_EXIF if body.starts_with(exif::PREFIX) => self.exif = self.exif.or(Some(body)),
            APP_PROFILE => {
                if let Some([number, _count, piece @ ..]) = body.strip_prefix(PROFILE_PREFIX) {
                    self.profile_pieces.entry(*number).or_insert(piece);
                }
            }
            _ => {}
        }
    }

    fn profile(&self, model: ColourModel) -> Result<Option<Vec<u8>>> {
        profile::usable(&self.profile_pieces.values().copied().collect::<Vec<_>>().concat(), model)
    }

    fn rewritten(&self, profile: Option<&[u8]>) -> Vec<u8> {
        let mut out = vec![0xFF, START_OF_IMAGE];
        if self.is_jfif {
            write_segment(&mut out, APP_JFIF, &[PLAIN_JFIF]);
        }
        if let Some(transform) = self.adobe_transform {
            write_segment(&mut out, APP_ADOBE, &[PLAIN_ADOBE, &[transform]]);
        }
        let pieces = profile.unwrap_or_default().chunks(PROFILE_PIECE_BYTES);
        let count = pieces.len() as u8;
        for (number, piece) in (1..=count).zip(pieces) {
            write_segment(&mut out, APP_PROFILE, &[PROFILE_PREFIX, &[number, count], piece]);
        }
        out
    }
}

fn read_frame(body: &[u8], max_pixels: u64) -> Result<Frame> {
    let mut reader = Reader::new(body);
    if reader.byte()? != 8 {
        return Err(ImageError::Unsupported("JPEG samples of other than 8 bits"));
    }
    let (height, width) = (reader.big_endian::<2>()?, reader.big_endian::<2>()?);
    check_size(width, height, max_pixels)?;
    let model = match reader.byte()? {
        1 => ColourModel::Grey,
        3 => ColourModel::Rgb,
        4 => ColourModel::Cmyk,
        _ => return Err(ImageError::Unsupported("other than 1, 3 or 4 JPEG components")),
    };
    Ok(Frame { width, height, model })
}

fn next_segment<'a>(reader: &mut Reader<'a>) -> Result<(u8, &'a [u8])> {
    // Decoders pass over stray bytes between segments.
    up_to_marker(reader)?;
    let [_, marker] = reader.array()?;
    match marker {
        START_OF_IMAGE => Err(damaged("a second image starts before the first one ends")),
        END_OF_IMAGE | 0x01 => Ok((marker, &[])),
        _ => {
            let length = reader.big_endian::<2>()?.checked_sub(2).ok_or_else(|| damaged("a segment is too short"))?;
            Ok((marker, reader.take(length as usize)?))
        }
    }
}

/// Escaped bytes, restart markers and fill bytes are part of a scan, and don't end it.
fn up_to_marker<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8]> {
    let is_marker = |pair: &[u8]| pair[0] == 0xFF && !matches!(pair[1], 0 | 0xD0..=0xD7 | 0xFF);
    reader.take(reader.rest().windows(2).position(is_marker).unwrap_or(usize::MAX))
}

fn write_segment(out: &mut Vec<u8>, marker: u8, parts: &[&[u8]]) {
    let length = 2 + parts.iter().map(|part| part.len()).sum::<usize>();
    out.extend([0xFF, marker]);
    out.extend((length as u16).to_be_bytes());
    parts.iter().for_each(|part| out.extend(*part));
}
