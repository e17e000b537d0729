//! Tells plain text, which holds only what its writer sees, from documents that are saved as text.

use crate::{
    FileError, SNIFF_BYTES,
    sniff::{UNKNOWN, is_text},
};

/// How such documents begin, in lower case. Each can hold coordinates, or a photo with its metadata.
const DOCUMENTS: &[(&str, &str)] = &[
    ("<", "XML or HTML"),
    ("{\\rtf", "RTF"),
    ("%!", "PostScript"),
    ("begin:vcard", "vCard"),
    ("begin:vcalendar", "iCalendar"),
];
/// Marks of documents that may come after other lines.
const MARKS: &[(&str, &str)] = &[("%pdf-", "application/pdf"), ("\nmime-version:", "mail")];

pub(crate) fn require_plain(bytes: &[u8]) -> Result<(), FileError> {
    if !is_text(bytes) {
        return Err(FileError::Type(UNKNOWN));
    }
    let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(SNIFF_BYTES)]).0.to_lowercase();
    let start = start.trim_start();
    let document = DOCUMENTS.iter().find(|(opening, _)| start.starts_with(opening));
    let found = document.or_else(|| MARKS.iter().find(|(mark, _)| format!("\n{start}").contains(mark)));
    found.map_or(Ok(()), |(_, name)| Err(FileError::Type(name)))
}
