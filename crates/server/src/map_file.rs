//! The PMTiles file that is the maps' background. The pages read its tiles by byte ranges, so the server knows only its
//! header.

use std::{fs::File, io, ops::Range, os::unix::fs::FileExt, path::Path};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use ring::digest::{SHA256, digest};

use crate::{error::StartError, settings::WebSettings};

// Where version 3 of the format has these in its header.
const HEADER_BYTES: usize = 127;
const MAGIC: &[u8] = b"PMTiles\x03";
/// The offset and the length of the root directory, the metadata, the leaf directories and the tiles.
const SECTIONS: Range<usize> = 8..72;
const COMPRESSIONS: Range<usize> = 97..99;
const TILE_TYPE: usize = 99;

/// Compressions up to this number are unknown, none and gzip. A browser can't undo the others.
const GZIP: u8 = 2;
/// MVT, PNG, JPEG, WebP and AVIF.
const DRAWN_TYPES: Range<u8> = 1..6;

pub struct MapFile {
    file: File,
    pub bytes: u64,
    /// An ETag that is the same for each copy of the file, so that a page may read from any node of a cluster.
    pub tag: String,
}

impl MapFile {
    /// Checks the file that the settings name, if they name one.
    pub fn check(settings: &WebSettings) -> Result<(), StartError> {
        let Some(path) = &settings.map_file else { return Ok(()) };
        Self::open(path).map(drop).map_err(|error| StartError::MapFile(path.clone(), error))
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let (bytes, mut header) = (file.metadata()?.len(), [0; HEADER_BYTES]);
        if bytes >= HEADER_BYTES as u64 {
            file.read_exact_at(&mut header, 0)?;
        }
        check_header(&header, bytes).map_err(io::Error::other)?;
        let tag = format!("\"{}\"", BASE64_URL_SAFE_NO_PAD.encode(digest(&SHA256, &header)));
        Ok(Self { file, bytes, tag })
    }

    pub fn read(&self, range: &Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        self.file.read_exact_at(&mut bytes, range.start).map(|()| bytes)
    }
}

fn check_header(header: &[u8; HEADER_BYTES], file_bytes: u64) -> Result<(), &'static str> {
    let numbers = Vec::from_iter(header[SECTIONS].as_chunks().0.iter().map(|bytes| u64::from_le_bytes(*bytes)));
    if !header.starts_with(MAGIC) {
        Err("it is not a PMTiles file of version 3; `pmtiles convert` makes one from MBTiles")
    } else if numbers.as_chunks().0.iter().any(|[offset, length]| offset.saturating_add(*length) > file_bytes) {
        Err("it is shorter than its header says; download it again")
    } else if header[COMPRESSIONS].iter().any(|compression| *compression > GZIP) {
        Err("it is compressed with Brotli or Zstandard, and the pages read only gzip")
    } else if !DRAWN_TYPES.contains(&header[TILE_TYPE]) {
        Err("its tiles are not MVT, PNG, JPEG, WebP or AVIF")
    } else {
        Ok(())
    }
}
