//! The pictures, audio, video and transcripts of a collection's works.
//!
//! [`Matches::find`] gives each work its files. After the works are saved, the caller takes one work at a time: it
//! uploads each file whose fingerprint is new, and then sends the patch from [`attach`].

mod attachments;
mod matching;
mod names;
mod slot;

use serde::Serialize;

pub use self::attachments::{Upload, attach};
pub use self::matching::{Match, Matches, WorkFiles, unused};
pub use self::slot::{Kind, Slot, View};
use crate::files::{Encoding, ReadError, decode};

const MAX_TRANSCRIPT_BYTES: usize = 1 << 20;
/// The start of a URL's fingerprint.
const URL_MARK: &str = "url-";

/// Where an import looks for files.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    /// The path of each file in the folder, with `/` between its parts.
    pub folder: Option<&'a [String]>,
    /// Whether the rows' URLs are used.
    pub fetches: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// A path in the folder.
    File(String),
    Url(String),
}

impl Source {
    pub fn name(&self) -> &str {
        let (Self::File(name) | Self::Url(name)) = self;
        name
    }
}

/// Tells whether a file has changed: its CRC-32 and its length. The console computes the same.
pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{:08x}-{}", crc32fast::hash(bytes), bytes.len())
}

/// A URL is fetched again only if the URL itself changes.
pub fn url_fingerprint(url: &str) -> String {
    format!("{URL_MARK}{:016x}", xxhash_rust::xxh3::xxh3_64(url.as_bytes()))
}

/// A transcript as the UTF-8 text to upload. `encoding` is the one that the user named for the collection.
pub fn transcript(bytes: &[u8], encoding: Option<Encoding>) -> Result<String, String> {
    if bytes.len() > MAX_TRANSCRIPT_BYTES {
        return Err(format!("a transcript may have at most {} MiB", MAX_TRANSCRIPT_BYTES >> 20));
    }
    // Transcripts in several languages have several encodings, so the named one only settles a doubt.
    match decode(bytes, None).or_else(|error| encoding.map_or(Err(error), |named| decode(bytes, Some(named)))) {
        Ok(decoded) if decoded.text.trim().is_empty() => Err("it is empty".to_owned()),
        Ok(decoded) => Ok(decoded.text.into_owned()),
        Err(ReadError::OtherFormat { kind, .. }) => Err(format!("it is {kind}, and not plain text")),
        Err(error) => Err(error.to_string()),
    }
}
