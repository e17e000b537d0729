//! Bytes to text: `chardetng` tells the encoding, and `encoding_rs` decodes it.

use std::{borrow::Cow, collections::HashSet, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use encoding_rs::{UTF_8, WINDOWS_1252};

use super::{MAX_FILE_BYTES, ReadError, alphabets, foreign};
use crate::files::text::{excerpt, single_spaced};

/// How much the detector is given from the first byte that is not ASCII. It is far slower than decoding.
const DETECTED_BYTES: usize = 1 << 20;
/// How much of a line is shown on each side of a character that is not ASCII.
const SAMPLE_CHARS: usize = 30;
/// With fewer different characters outside ASCII, the detector often takes a Western "£" or "è" for another letter.
const MIN_DISTINCT_CHARS: usize = 3;

/// An encoding, by any name that a browser knows for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub &'static encoding_rs::Encoding);

impl Encoding {
    pub fn detect(bytes: &[u8]) -> Self {
        let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + DETECTED_BYTES);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        detector.feed(&bytes[..end], end == bytes.len());
        let guess = detector.guess(None, Utf8Detection::Allow);
        Self(if guess != UTF_8 && is_mostly_utf8(&bytes[..end]) { UTF_8 } else { guess })
    }

    /// A warning with a sample of the `text` that this detected encoding gave, or a refusal if the guess is a weak one.
    pub fn doubt(self, text: &str) -> Result<Option<String>, ReadError> {
        if self.0 == UTF_8 || text.is_ascii() {
            return Ok(None);
        }
        let mut seen = HashSet::new();
        let distinct = String::from_iter(text.chars().filter(|&letter| !letter.is_ascii() && seen.insert(letter)));
        let is_western = self.0.encode(&distinct).0 == WINDOWS_1252.encode(&distinct).0;
        let is_too_little = seen.len() < MIN_DISTINCT_CHARS && !is_western;
        let rival = alphabets::rival(self.0, &self.0.encode(text).0).or(is_too_little.then_some(WINDOWS_1252));
        let is_disputed = |letter: &char| {
            let letter = letter.to_string();
            rival.is_none_or(|rival| rival.encode(&letter).0 != self.0.encode(&letter).0)
        };
        let shown = distinct.chars().find(is_disputed).and_then(|letter| text.find(letter));
        let (guess, sample) = (self.0.name(), sample(text, shown.unwrap_or(0)));
        if let Some(rival) = rival {
            return Err(ReadError::UncertainEncoding { guess, other: rival.name(), sample });
        }
        Ok(Some(format!(
            "the encoding was guessed as {guess}; if \"{sample}\" is misspelt, name another with --encoding"
        )))
    }
}

/// The part of a line around the byte at `position`.
fn sample(text: &str, position: usize) -> String {
    let (before, after) = text.split_at(position);
    let before = before[before.floor_char_boundary(position.saturating_sub(SAMPLE_CHARS))..].rsplit('\n').next();
    let after = after.chars().take_while(|&letter| letter != '\n').take(SAMPLE_CHARS);
    excerpt(&single_spaced(&String::from_iter(before.unwrap_or_default().chars().chain(after))))
}

/// The detector rules UTF-8 out at the first bad byte. In other encodings, few sequences are valid UTF-8 by chance.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut valid, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().chars().filter(|letter| !letter.is_ascii()).count();
        invalid += usize::from(!chunk.invalid().is_empty());
    }
    valid > 0 && valid >= invalid
}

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
    /// See [`Encoding::doubt`].
    pub doubt: Option<String>,
}

/// A byte-order mark overrules the encoding that is named or detected.
pub fn decode(bytes: &[u8], named: Option<Encoding>) -> Result<Decoded<'_>, ReadError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    foreign::refuse_binary(bytes)?;
    let chosen = named.unwrap_or_else(|| Encoding::detect(bytes));
    let (text, encoding, is_malformed) = chosen.0.decode(bytes);
    foreign::require_text(&text)?;
    if is_malformed {
        // With no replacement, the decoder stops at the first bad byte.
        let mut sound = String::with_capacity(text.len() + size_of::<char>());
        let _ = encoding.new_decoder().decode_to_string_without_replacement(bytes, &mut sound, true);
        let line = with_line_feeds(sound.into()).matches('\n').count() + 1;
        return Err(ReadError::WrongEncoding { encoding: encoding.name(), line });
    }
    let text = with_line_feeds(text);
    let doubt = if named.is_none() && encoding == chosen.0 { chosen.doubt(&text)? } else { None };
    Ok(Decoded { text, encoding: encoding.name(), doubt })
}

fn with_line_feeds(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}
