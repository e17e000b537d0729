//! Bytes to text.

use std::{borrow::Cow, str::FromStr};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{MAX_FILE_BYTES, ReadError};

const SNIFFED_BYTES: usize = 4096;

/// How files that are often mistaken for an export begin, what they are, and what to do about it.
const SIGNATURES: [(&[u8], &str, &str); 7] = [
    (b"PK\x03\x04", "a workbook or a zip archive", "save it as CSV, or unpack it"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook", "save it as CSV"),
    (b"\x1f\x8b", "compressed with gzip", "unpack it"),
    (b"%PDF-", "a PDF", "export the data as CSV or JSON"),
    (b"\xff\xfe\0\0", "in UTF-32", "save it as UTF-8"),
    (b"\0\0\xfe\xff", "in UTF-32", "save it as UTF-8"),
    (b"version https://git-lfs", "a Git LFS pointer", "fetch the file itself with `git lfs pull`"),
];

/// An encoding, by any name that a browser knows for it.
#[derive(Clone, Copy, Debug)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or("not a known encoding; try a name such as utf-8, windows-1251 or shift_jis")
    }
}

pub struct Decoded<'a> {
    /// Every line ends in `\n` alone.
    pub text: Cow<'a, str>,
    pub encoding: &'static str,
}

/// A byte-order mark decides, then the encoding that the user named, then the bytes themselves.
pub fn decode(bytes: &[u8], named: Option<Encoding>) -> Result<Decoded<'_>, ReadError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    if let Some(&(_, kind, advice)) = SIGNATURES.iter().find(|(start, ..)| bytes.starts_with(start)) {
        return Err(ReadError::NotText { kind, advice });
    }
    let (text, encoding) = match encoding_rs::Encoding::for_bom(bytes) {
        Some((marked, length)) if marked == UTF_8 => utf8_or_windows(&bytes[length..]),
        Some((marked, length)) => strictly(marked, &bytes[length..])?,
        None => match named.map(|named| named.0).or_else(|| unmarked_utf16(bytes)) {
            Some(encoding) => strictly(encoding, bytes)?,
            None => utf8_or_windows(bytes),
        },
    };
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text };
    Ok(Decoded { text, encoding })
}

fn strictly<'a>(
    encoding: &'static encoding_rs::Encoding,
    bytes: &'a [u8],
) -> Result<(Cow<'a, str>, &'static str), ReadError> {
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
    Ok((text.ok_or(ReadError::WrongEncoding(encoding.name()))?, encoding.name()))
}

/// Decides line by line, so that one row added in another editor does not garble the accents of the rest.
fn utf8_or_windows(bytes: &[u8]) -> (Cow<'_, str>, &'static str) {
    if let Ok(text) = str::from_utf8(bytes) {
        return (text.into(), UTF_8.name());
    }
    let lines = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    let decoded = lines
        .map(|line| str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::from));
    (decoded.collect::<String>().into(), WINDOWS_1252.name())
}

/// In UTF-16, separators, digits and Latin letters all have a zero byte, and on the same side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let sample = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    let zeros_from = |first: usize| sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros_from(0), zeros_from(1));
    let dominates = |these: usize, those: usize| these > sample.len() / 10 && these > those * 4;
    if dominates(odd, even) { Some(UTF_16LE) } else { dominates(even, odd).then_some(UTF_16BE) }
}
