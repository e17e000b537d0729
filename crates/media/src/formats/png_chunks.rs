//! Copies the chunks of a PNG that hold its pixels, its colours and its animation.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use image::metadata::Orientation;

use crate::error::{Result, damaged};
use crate::exif;
use crate::limits::{MAX_PROFILE_BYTES, check_size};
use crate::profile::{self, ColourModel};
use crate::reader::Reader;

pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";
/// Where `IHDR` ends, and the colour chunks can go.
pub(super) const HEADER_END: usize = 33;

const GREY: u8 = 0;
const RGB: u8 = 2;
const INDEXED: u8 = 3;
const GREY_ALPHA: u8 = 4;

pub(super) struct Stripped {
    pub bytes: Vec<u8>,
    /// Whole chunks, to put into any PNG made from these pixels.
    pub colour_chunks: Vec<u8>,
    pub orientation: Orientation,
    pub is_animated: bool,
}

pub(super) fn strip(bytes: &[u8], max_pixels: u64) -> Result<Stripped> {
    let mut reader = Reader::new(bytes);
    reader.take(SIGNATURE.len())?;
    let header = Chunk::read(&mut reader)?;
    if &header.name != b"IHDR" || header.body.len() != 13 {
        return Err(damaged("it does not start with a PNG header"));
    }
    let mut fields = Reader::new(header.body);
    let (width, height) = (fields.big_endian::<4>()?, fields.big_endian::<4>()?);
    check_size(width, height, max_pixels)?;
    let [_depth, colour_type] = fields.array()?;
    let model = if matches!(colour_type, GREY | GREY_ALPHA) { ColourModel::Grey } else { ColourModel::Rgb };

    let mut kept = Vec::with_capacity(bytes.len());
    kept.extend(SIGNATURE);
    header.copy_to(&mut kept)?;
    let mut colour_chunks = Vec::new();
    let mut seen = Vec::new();
    let (mut exif, mut is_animated, mut has_pixels) = (None, false, false);
    loop {
        let chunk = Chunk::read(&mut reader)?;
        // Only the first of each counts. That also keeps a file from having many profiles inflated.
        let mut is_first_before_pixels = || {
            let is_first = !has_pixels && !seen.contains(&chunk.name);
            seen.extend(is_first.then_some(chunk.name));
            is_first
        };
        // A chunk is kept only at the length that its fields need, so that nothing rides along in it.
        match (&chunk.name, chunk.body.len(), colour_type) {
            (b"IEND", ..) => break,
            (b"IDAT", ..) => {
                has_pixels = true;
                chunk.copy_to(&mut kept)?;
            }
            (b"PLTE" | b"tRNS", ..=768, INDEXED) | (b"tRNS", 2, GREY) | (b"tRNS", 6, RGB)
                if is_first_before_pixels() =>
            {
                chunk.copy_to(&mut kept)?;
            }
            (b"acTL", 8, _) if is_first_before_pixels() => {
                is_animated = true;
                chunk.copy_to(&mut kept)?;
            }
            (b"fcTL", 26, _) => {
                Region::read(chunk.body)?.check_inside(width, height)?;
                if is_animated || !has_pixels {
                    chunk.copy_to(&mut kept)?;
                }
            }
            (b"fdAT", 4.., _) if is_animated => chunk.copy_to(&mut kept)?,
            (b"gAMA" | b"cICP", 4, _) | (b"cHRM", 32, _) | (b"sRGB", 1, _) | (b"mDCV", 24, _) | (b"cLLI", 8, _)
                if chunk.is_intact() && is_first_before_pixels() =>
            {
                chunk.copy_to(&mut colour_chunks)?;
            }
            (b"iCCP", ..) if is_first_before_pixels() => {
                if let Some(profile) = profile::usable(&inflate_profile(chunk.body), model)? {
                    colour_chunks.extend(profile_chunk(&profile)?);
                }
            }
            (b"eXIf", ..) => exif = exif.or(Some(chunk.body)),
            _ => {}
        }
    }
    write_chunk(&mut kept, b"IEND", &[]);

    let orientation = exif::orientation(exif);
    let mut after_header = colour_chunks.clone();
    if is_animated && let Some(exif) = exif::orientation_only(orientation) {
        write_chunk(&mut after_header, b"eXIf", &exif);
    }
    kept.splice(HEADER_END..HEADER_END, after_header);
    Ok(Stripped { bytes: kept, colour_chunks, orientation, is_animated })
}

/// The first frame as a PNG of its own, unless the still image of the `stripped` animation is that frame.
pub(super) fn first_frame_after_fallback(stripped: &[u8]) -> Result<Option<(Region, Vec<u8>)>> {
    let mut reader = Reader::new(stripped);
    let mut still = reader.take(SIGNATURE.len())?.to_vec();
    let mut header = Chunk::read(&mut reader)?.body.to_vec();
    let mut chunks = Vec::new();
    let (mut region, mut has_fallback) = (None, false);
    loop {
        let chunk = Chunk::read(&mut reader)?;
        match &chunk.name {
            b"PLTE" | b"tRNS" => chunk.copy_to(&mut chunks)?,
            b"IDAT" => has_fallback = true,
            b"fcTL" if has_fallback && region.is_none() => region = Some(Region::read(chunk.body)?),
            b"fdAT" => write_chunk(&mut chunks, b"IDAT", chunk.body.get(4..).unwrap_or_default()),
            b"fcTL" | b"IEND" => break,
            _ => {}
        }
    }
    Ok(region.map(|region| {
        header.splice(..8, [region.width, region.height].into_iter().flat_map(u32::to_be_bytes));
        write_chunk(&mut still, b"IHDR", &header);
        still.append(&mut chunks);
        write_chunk(&mut still, b"IEND", &[]);
        (region, still)
    }))
}

/// An `iCCP` chunk under a fixed name, since the name is free text.
pub(super) fn profile_chunk(profile: &[u8]) -> Result<Vec<u8>> {
    let mut deflater = ZlibEncoder::new(b"ICC\0\0".to_vec(), Compression::default());
    deflater.write_all(profile).map_err(damaged)?;
    let mut chunk = Vec::new();
    write_chunk(&mut chunk, b"iCCP", &deflater.finish().map_err(damaged)?);
    Ok(chunk)
}

/// Stops one byte over the limit. A profile that does not inflate comes out empty.
fn inflate_profile(body: &[u8]) -> Vec<u8> {
    let after_name = body.iter().position(|&byte| byte == 0).and_then(|end| body.get(end + 2..)).unwrap_or_default();
    let mut profile = Vec::new();
    let read = ZlibDecoder::new(after_name).take(MAX_PROFILE_BYTES as u64 + 1).read_to_end(&mut profile);
    read.map(|_| profile).unwrap_or_default()
}

/// The part of the canvas that a frame covers.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub width: u32,
    pub height: u32,
    pub left: u32,
    pub top: u32,
}

impl Region {
    fn read(frame_control: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(frame_control);
        let mut field = || reader.big_endian::<4>();
        let _sequence = field()?;
        Ok(Self { width: field()?, height: field()?, left: field()?, top: field()? })
    }

    fn check_inside(self, width: u32, height: u32) -> Result<()> {
        let is_inside = self.left.saturating_add(self.width) <= width && self.top.saturating_add(self.height) <= height;
        if is_inside { Ok(()) } else { Err(damaged("a frame reaches beyond the canvas")) }
    }
}

struct Chunk<'a> {
    name: [u8; 4],
    body: &'a [u8],
    checksum: u32,
}

impl<'a> Chunk<'a> {
    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let length = reader.big_endian::<4>()? as usize;
        Ok(Self { name: reader.array()?, body: reader.take(length)?, checksum: reader.big_endian::<4>()? })
    }

    fn is_intact(&self) -> bool {
        checksum(&self.name, self.body) == self.checksum
    }

    fn copy_to(&self, out: &mut Vec<u8>) -> Result<()> {
        if !self.is_intact() {
            return Err(damaged(format_args!("its {} chunk fails its checksum", self.name.escape_ascii())));
        }
        write_chunk(out, &self.name, self.body);
        Ok(())
    }
}

fn write_chunk(out: &mut Vec<u8>, name: &[u8; 4], body: &[u8]) {
    out.extend((body.len() as u32).to_be_bytes());
    out.extend(name);
    out.extend(body);
    out.extend(checksum(name, body).to_be_bytes());
}

fn checksum(name: &[u8; 4], body: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(name);
    hasher.update(body);
    hasher.finalize()
}
