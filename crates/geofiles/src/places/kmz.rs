//! KMZ: a zip archive with a KML file in it.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};
use waypost_files::MAX_FILE_BYTES;

use crate::Error;

/// The archive's main document, or `None` if the bytes are not a KMZ.
pub fn unpack(bytes: &[u8]) -> Result<Option<Vec<u8>>, Error> {
    if !bytes.starts_with(b"PK\x03\x04") {
        return Ok(None);
    }
    first_kml(bytes).map_err(|error| Error::BadArchive(error.to_string()))
}

/// Google Earth too reads only the first. Any other is reached by a link, which is reported.
fn first_kml(bytes: &[u8]) -> Result<Option<Vec<u8>>, Box<dyn std::error::Error>> {
    let archive = ZipArchive::from_slice(bytes)?;
    let mut entries = archive.entries();
    while let Some(entry) = entries.next_entry()? {
        let path = entry.file_path().as_ref().to_ascii_lowercase();
        if !path.ends_with(b".kml") || path.starts_with(b"__macosx/") {
            continue;
        }
        let packed = archive.get_entry(entry.wayfinder())?;
        let unpacked: Box<dyn Read> = match entry.compression_method() {
            CompressionMethod::STORE => Box::new(packed.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed.data())),
            _ => return Err("it is not compressed with deflate".into()),
        };
        // One byte more than the limit is enough for the next step to refuse it.
        let mut kml = Vec::new();
        packed.verifying_reader(unpacked).take(MAX_FILE_BYTES + 1).read_to_end(&mut kml)?;
        return Ok(Some(kml));
    }
    Ok(None)
}
