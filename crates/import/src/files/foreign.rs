//! Refuses the files that are mistaken for an export, each as what it is.

use std::sync::LazyLock;

use regex::Regex;

use super::{ReadError, json};
use crate::files::text::pattern;

const EXPORT: &str = "export the data as CSV, .xlsx or JSON";
const UNPACK: &str = "unpack it";

/// How a file begins, what it is, and what to do about it.
const SIGNATURES: [(&[u8], &str, &str); 16] = [
    (b"PK\x03\x04", "a zip archive", UNPACK),
    (b"\x1f\x8b", "compressed with gzip", UNPACK),
    (b"BZh9", "compressed with bzip2", UNPACK),
    (b"\xfd7zXZ\0", "compressed with xz", UNPACK),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd", UNPACK),
    (b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (b"Rar!\x1a", "a RAR archive", UNPACK),
    (b"\xd0\xcf\x11\xe0", "an old Office file (.xls), or one with a password", "save it as .xlsx or CSV, with none"),
    (b"%PDF-", "a PDF", EXPORT),
    (b"{\\rtf", "an RTF document", EXPORT),
    (b"\x89PNG", "a PNG image", EXPORT),
    (b"\xff\xd8\xff", "a JPEG image", EXPORT),
    (b"SQLite format 3", "an SQLite database", EXPORT),
    (b"\0\x01\0\0Standard ", "an Access database", EXPORT),
    (b"\0\0\x27\x0a", "a shapefile", "`waypost import places` reads those"),
    (b"version https://git-lfs", "a Git LFS pointer", "fetch the file itself with `git lfs pull`"),
];

const CHECKED_BYTES: usize = 1024;
/// Some exporters leave a NUL in a value.
const MAX_STRAY_NULS: usize = 2;

pub(super) fn refuse_binary(bytes: &[u8]) -> Result<(), ReadError> {
    let found = SIGNATURES.iter().find(|(start, ..)| bytes.starts_with(start));
    found.map_or(Ok(()), |&(_, kind, advice)| Err(ReadError::OtherFormat { kind, advice }))
}

/// What is full of NULs once decoded is not text in that encoding.
pub(super) fn require_text(text: &str) -> Result<(), ReadError> {
    let nuls = text.trim_end_matches('\0').bytes().take(CHECKED_BYTES).filter(|&byte| byte == 0).count();
    if nuls > MAX_STRAY_NULS { Err(ReadError::UnknownEncoding) } else { Ok(()) }
}

pub(super) fn refuse_markup(text: &str) -> Result<(), ReadError> {
    static HTML: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^<(!doctype html|html|table)\b"));
    static XML: LazyLock<Regex> = LazyLock::new(|| pattern(r"^<([?!]|[\w:.-]+(\s|/?>\s*(<|$)))"));
    let start = &text[json::skip_filler(text, 0)..];
    let kind = [(&HTML, "an HTML page"), (&XML, "XML")].into_iter().find(|(opening, _)| opening.is_match(start));
    kind.map_or(Ok(()), |(_, kind)| Err(ReadError::OtherFormat { kind, advice: EXPORT }))
}
