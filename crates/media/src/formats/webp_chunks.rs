//! Copies the chunks of a WebP that hold its pixels, its profile and its animation.

use image::metadata::Orientation;

use crate::error::{Result, damaged};
use crate::exif;
use crate::limits::check_size;
use crate::profile::{self, ColourModel};
use crate::reader::Reader;

const ANIMATED: u8 = 0x02;
const HAS_EXIF: u8 = 0x08;
const HAS_ALPHA: u8 = 0x10;
const HAS_PROFILE: u8 = 0x20;
const FRAME_HEADER_BYTES: usize = 16;

type Size = (u32, u32);
type Chunk<'a> = ([u8; 4], &'a [u8]);

pub(super) struct Stripped {
    pub bytes: Vec<u8>,
    pub profile: Option<Vec<u8>>,
    pub orientation: Orientation,
    pub is_animated: bool,
}

pub(super) fn strip(bytes: &[u8], max_pixels: u64) -> Result<Stripped> {
    let (_riff, contents) = read_chunk(&mut Reader::new(bytes))?;
    let chunks = contents.get(b"WEBP".len()..).unwrap_or_default();
    let mut kept = Vec::with_capacity(bytes.len());
    let Some(extended_header) = find(chunks, b"VP8X")? else {
        let picture = Picture::read(chunks)?;
        check_size(picture.size.0, picture.size.1, max_pixels)?;
        write_chunk(&mut kept, &picture.pixels.0, picture.pixels.1);
        let bytes = in_container(&[], kept);
        return Ok(Stripped { bytes, profile: None, orientation: Orientation::NoTransforms, is_animated: false });
    };
    let mut fields = Reader::new(extended_header);
    let [declared, ..] = fields.array::<4>()?;
    let canvas = read_size(&mut fields)?;
    check_size(canvas.0, canvas.1, max_pixels)?;
    let is_animated = declared & ANIMATED != 0;
    let orientation = exif::orientation(find(chunks, b"EXIF")?);
    let profile = profile::usable(find(chunks, b"ICCP")?.unwrap_or_default(), ColourModel::Rgb)?;

    let mut flags = if profile.is_some() { HAS_PROFILE } else { 0 };
    if is_animated {
        flags |= declared & (ANIMATED | HAS_ALPHA);
        copy_animation(chunks, canvas, &mut kept)?;
        if let Some(exif) = exif::orientation_only(orientation) {
            flags |= HAS_EXIF;
            write_chunk(&mut kept, b"EXIF", &exif);
        }
    } else {
        let picture = Picture::read(chunks)?;
        picture.copy_to(&mut kept, canvas)?;
        flags |= if picture.has_alpha { HAS_ALPHA } else { 0 };
    }
    let mut headers = Vec::new();
    write_chunk(&mut headers, b"VP8X", &[&[flags, 0, 0, 0], &extended_header[4..10]].concat());
    if let Some(profile) = &profile {
        write_chunk(&mut headers, b"ICCP", profile);
    }
    Ok(Stripped { bytes: in_container(&headers, kept), profile, orientation, is_animated })
}

fn copy_animation(chunks: &[u8], canvas: Size, out: &mut Vec<u8>) -> Result<()> {
    let background_and_loops = Reader::new(find(chunks, b"ANIM")?.unwrap_or_default()).take(6)?;
    write_chunk(out, b"ANIM", background_and_loops);
    let mut reader = Reader::new(chunks);
    while !reader.rest().is_empty() {
        let (name, body) = read_chunk(&mut reader)?;
        if &name != b"ANMF" {
            continue;
        }
        let mut fields = Reader::new(body);
        let (left, top) = (fields.little_endian::<3>()? * 2, fields.little_endian::<3>()? * 2);
        let size = read_size(&mut fields)?;
        let _duration_and_flags = fields.take(4)?;
        if left + size.0 > canvas.0 || top + size.1 > canvas.1 {
            return Err(damaged("a frame reaches beyond the canvas"));
        }
        // A frame has chunks of its own, and may have unknown ones among them.
        let mut frame = body[..FRAME_HEADER_BYTES].to_vec();
        Picture::read(fields.rest())?.copy_to(&mut frame, size)?;
        write_chunk(out, b"ANMF", &frame);
    }
    Ok(())
}

/// The pixels of a still image, or of one frame.
struct Picture<'a> {
    pixels: Chunk<'a>,
    alpha_plane: Option<&'a [u8]>,
    has_alpha: bool,
    size: Size,
}

impl<'a> Picture<'a> {
    fn read(chunks: &'a [u8]) -> Result<Self> {
        const SIDE_MASK: u32 = 0x3FFF;
        if let Some(lossless) = find(chunks, b"VP8L")? {
            let mut fields = Reader::new(lossless);
            let _signature = fields.byte()?;
            let bits = fields.little_endian::<4>()?;
            let size = ((bits & SIDE_MASK) + 1, (bits >> 14 & SIDE_MASK) + 1);
            return Ok(Self { pixels: (*b"VP8L", lossless), alpha_plane: None, has_alpha: bits >> 28 & 1 == 1, size });
        }
        let lossy = find(chunks, b"VP8 ")?.ok_or_else(|| damaged("it has no image data"))?;
        let mut fields = Reader::new(lossy);
        let _tag_and_signature = fields.take(6)?;
        let size = (fields.little_endian::<2>()? & SIDE_MASK, fields.little_endian::<2>()? & SIDE_MASK);
        let alpha_plane = find(chunks, b"ALPH")?;
        Ok(Self { pixels: (*b"VP8 ", lossy), alpha_plane, has_alpha: alpha_plane.is_some(), size })
    }

    fn copy_to(&self, out: &mut Vec<u8>, declared: Size) -> Result<()> {
        // The decoder allocates for the size in the pixel data, but the limit was checked on the declared one.
        if self.size != declared {
            return Err(damaged("its pixel data is not of the size that its header says"));
        }
        if let Some(alpha_plane) = self.alpha_plane {
            write_chunk(out, b"ALPH", alpha_plane);
        }
        write_chunk(out, &self.pixels.0, self.pixels.1);
        Ok(())
    }
}

fn read_size(fields: &mut Reader) -> Result<Size> {
    Ok((fields.little_endian::<3>()? + 1, fields.little_endian::<3>()? + 1))
}

fn find<'a>(chunks: &'a [u8], wanted: &[u8; 4]) -> Result<Option<&'a [u8]>> {
    let mut reader = Reader::new(chunks);
    while !reader.rest().is_empty() {
        let (name, body) = read_chunk(&mut reader)?;
        if &name == wanted {
            return Ok(Some(body));
        }
    }
    Ok(None)
}

fn read_chunk<'a>(reader: &mut Reader<'a>) -> Result<Chunk<'a>> {
    let name = reader.array()?;
    let length = reader.little_endian::<4>()? as usize;
    let body = reader.take(length)?;
    // Some encoders leave out the padding of the last chunk.
    reader.take((length % 2).min(reader.rest().len()))?;
    Ok((name, body))
}

fn write_chunk(out: &mut Vec<u8>, name: &[u8; 4], body: &[u8]) {
    out.extend(name);
    out.extend((body.len() as u32).to_le_bytes());
    out.extend(body);
    out.extend((body.len() % 2 == 1).then_some(0));
}

fn in_container(headers: &[u8], mut chunks: Vec<u8>) -> Vec<u8> {
    let length = (b"WEBP".len() + headers.len() + chunks.len()) as u32;
    chunks.splice(..0, [b"RIFF", &length.to_le_bytes(), b"WEBP", headers].concat());
    chunks
}
