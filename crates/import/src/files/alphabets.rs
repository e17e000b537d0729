//! Tells when the detector has not told Western from Central European text. It reads about half of long Hungarian
//! lists as Windows-1252, and up to a fifth of Portuguese and Danish ones as Windows-1250.

use encoding_rs::{Encoding, ISO_8859_2, ISO_8859_4, WINDOWS_1250, WINDOWS_1252, WINDOWS_1254, WINDOWS_1257};

const LATIN: [&Encoding; 6] = [WINDOWS_1252, WINDOWS_1250, ISO_8859_2, WINDOWS_1254, WINDOWS_1257, ISO_8859_4];
/// The letters outside ASCII of each language. "õ" and "û" are left out: they are rare, and have the bytes of the
/// Hungarian "ő" and "ű".
const ALPHABETS: [&str; 15] = [
    "àâçéèêëîïôùüœ",
    "áéíñóúü¿¡ºª",
    "áàâãçéêíóôúºª",
    "àèéìòù",
    "äåæéöøüß",
    "áæðéíóöúýþ",
    "ąćęłńóśźż",
    "áčďéěíňóřšťúůýž",
    "áäčďéíĺľňóôŕšťúýž",
    "áéíóöőúüű",
    "čćđšž",
    "ăâîşţ",
    "âçğıîöşü",
    "ąčęėįšūųž",
    "āčēģīķļņšūž",
];
/// A text is in one language if that language has this many of each hundred of its letters.
const ONE_LANGUAGE_PERCENT: usize = 95;

/// Another encoding in which `bytes` are the letters of one language, if they fit no language better in `guess`.
/// Windows-1252 is by far the most common, so its reading also stands if it fits equally well.
pub(super) fn rival(guess: &'static Encoding, bytes: &[u8]) -> Option<&'static Encoding> {
    let mut counts = [0; 256];
    bytes.iter().for_each(|byte| counts[usize::from(*byte)] += 1);
    let read = |encoding: &'static Encoding| -> Vec<(String, usize)> {
        let present = (0x80..=0xFF_u8).filter(|byte| counts[usize::from(*byte)] > 0);
        present.map(|byte| (encoding.decode(&[byte]).0.to_lowercase(), counts[usize::from(byte)])).collect()
    };
    let guessed = read(LATIN.into_iter().find(|latin| *latin == guess)?);
    let needed = best_fit(&guessed) + usize::from(guessed == read(WINDOWS_1252));
    [WINDOWS_1252, WINDOWS_1250].into_iter().find(|other| {
        let reading = read(other);
        let letters = count(&reading, |sign| sign.chars().all(char::is_alphabetic));
        reading != guessed && best_fit(&reading) >= needed.max((letters * ONE_LANGUAGE_PERCENT).div_ceil(100))
    })
}

/// How many of the characters the best alphabet has. Prices in pounds occur in any language.
fn best_fit(reading: &[(String, usize)]) -> usize {
    let fit = |alphabet: &str| count(reading, |sign| alphabet.contains(sign) || sign == "£");
    ALPHABETS.into_iter().map(fit).max().unwrap_or(0)
}

fn count(reading: &[(String, usize)], is_counted: impl Fn(&str) -> bool) -> usize {
    reading.iter().filter(|(sign, _)| is_counted(sign)).map(|(_, count)| count).sum()
}
