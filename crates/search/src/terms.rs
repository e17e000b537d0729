//! Cuts a publication or a search into terms. Case and accents are left out, as they are by HAS_WORDS.

use std::borrow::Cow;

use serde_json::Value;
use waypost_engine::Publication;
use waypost_filter::{Spaced, pairs};

/// The attributes that count for more than others, by name.
pub struct Attributes {
    /// The names of those who made the thing.
    pub creators: &'static str,
    /// The numbers by which people ask for it.
    pub numbers: &'static [&'static str],
    /// These are not searched.
    pub ignored: &'static [&'static str],
}

/// How much a word counts in each part of a publication. It is at most [`MAX_WEIGHT`].
const NUMBER: u8 = 8;
const CREATOR: u8 = 7;
const TITLE: u8 = 6;
const ATTRIBUTE: u8 = 2;
const TEXT: u8 = 1;
pub const MAX_WEIGHT: u8 = 15;

/// It starts the term for a whole title, name or number, and no word has it.
const WHOLE: u8 = b'=';
/// Longer terms are cut here, in publications and in searches alike.
const MAX_TERM_BYTES: usize = 128;
/// The letters that people type without their stroke or ligature, and that Unicode does not decompose.
const PLAIN_LETTERS: [(char, &str); 9] =
    [('ø', "o"), ('ł', "l"), ('đ', "d"), ('ð', "d"), ('ħ', "h"), ('ı', "i"), ('æ', "ae"), ('œ', "oe"), ('þ', "th")];
/// Unicode counts the last four as letters, as in "Hawaiʻi", but people type them as apostrophes.
const APOSTROPHES: [char; 9] = ['\'', '’', '‘', '`', '´', 'ʼ', 'ʻ', 'ʾ', 'ʿ'];
/// Other marks inside a word that people leave out, as in "J.M.W." and "ukiyo-e".
const JOINERS: [char; 4] = ['.', '-', '‐', '‑'];

fn spaced(text: &str) -> Spaced {
    let mut plain = Cow::Borrowed(text);
    if !text.is_ascii() {
        let lower = text.to_lowercase().replace(APOSTROPHES, " ");
        plain = PLAIN_LETTERS
            .iter()
            .fold(lower, |text, (letter, by)| if text.contains(*letter) { text.replace(*letter, by) } else { text })
            .into();
    }
    Spaced::new(&plain)
}

fn cut(term: &[u8]) -> &[u8] {
    &term[..term.len().min(MAX_TERM_BYTES)]
}

/// Whether a word can be a part of a number such as "62.19.1a", whose parts mean nothing apart.
fn is_numeric(word: &[u8]) -> bool {
    word.is_ascii() && word.iter().any(u8::is_ascii_digit)
}

/// The words of a text with no spaces, in runs. Neighbouring parts of a number are one run, and any other word is alone.
fn runs<'a>(words: &'a [&'a [u8]]) -> impl Iterator<Item = &'a [&'a [u8]]> {
    words.chunk_by(|one, next| is_numeric(one) && is_numeric(next))
}

/// Gives the terms of a text with no spaces, other than its words: its numbers, and its spellings without marks.
fn joined_terms(chunk: &str, mut add: impl FnMut(&[u8])) {
    let chunk = chunk.trim_matches(|letter: char| !letter.is_alphanumeric());
    if chunk.bytes().any(|byte| byte.is_ascii_digit()) {
        let spaced = spaced(chunk);
        runs(&Vec::from_iter(spaced.words())).filter(|run| run.len() > 1).for_each(|run| add(&run.join(&b'.')));
    }
    if chunk.contains(APOSTROPHES) {
        spaced(&chunk.replace(APOSTROPHES, "")).tokens().for_each(&mut add);
    }
    if chunk.contains(JOINERS) && !chunk.bytes().any(|byte| byte.is_ascii_digit()) {
        spaced(&chunk.replace(APOSTROPHES, "").replace(JOINERS, "")).tokens().for_each(add);
    }
}

fn whole(spaced: &Spaced) -> Vec<u8> {
    Vec::from_iter([&[WHOLE][..]].into_iter().chain(spaced.tokens())).join(&b' ')
}

/// Gives each term of a publication with its weight. A term may come several times.
pub fn of_publication(publication: &Publication, attributes: &Attributes, mut add: impl FnMut(&[u8], u8)) {
    let mut read = |text: &str, weight: u8| {
        let words = spaced(text);
        words.keys().for_each(|term| add(cut(term), weight));
        text.split_whitespace().for_each(|chunk| joined_terms(chunk, |term| add(cut(term), weight)));
        if weight >= TITLE {
            add(cut(&whole(&words)), weight);
            if text.contains(APOSTROPHES) {
                add(cut(&whole(&spaced(&text.replace(APOSTROPHES, "")))), weight);
            }
        }
    };
    let record = &publication.record;
    let translated = record.translated().map(|texts| (&texts.title, &texts.text));
    for (title, text) in translated.chain([(&record.title, &record.text)]) {
        title.iter().for_each(|title| read(title, TITLE));
        text.iter().for_each(|text| read(text, TEXT));
    }
    // Only staff choose an id. The server's own are random.
    if publication.by_staff != Some(false) {
        read(&publication.id, TITLE);
    }
    for (name, value) in record.attrs.as_map().into_iter().flatten() {
        let weight = match name.as_str() {
            name if attributes.ignored.contains(&name) => continue,
            name if attributes.numbers.contains(&name) => NUMBER,
            name if name == attributes.creators => CREATOR,
            _ => ATTRIBUTE,
        };
        each_text(value, &mut |text| read(text, weight));
    }
}

fn each_text(value: &Value, read: &mut impl FnMut(&str)) {
    match value {
        Value::String(link) if link.starts_with("https://") || link.starts_with("http://") => {}
        Value::String(text) => read(text),
        Value::Number(number) => read(&number.to_string()),
        Value::Array(items) => items.iter().for_each(|item| each_text(item, read)),
        Value::Object(members) => members.values().for_each(|member| each_text(member, read)),
        Value::Null | Value::Bool(_) => {}
    }
}

pub struct SearchTerms {
    /// A match has a term that starts with each of these.
    pub required: Vec<Vec<u8>>,
    /// A match that has this term goes before all that don't.
    pub whole: Vec<u8>,
}

pub fn of_search(text: &str) -> SearchTerms {
    let mut required = Vec::new();
    for chunk in text.split_whitespace() {
        let spaced = spaced(chunk);
        for run in runs(&Vec::from_iter(spaced.words())) {
            match *run {
                // A phrase in a script without spaces is found by each two of its letters.
                [word] => required.extend(pairs(word).chain((!word.contains(&b' ')).then_some(word)).map(Vec::from)),
                _ => required.push(run.join(&b'.')),
            }
        }
    }
    required.iter_mut().for_each(|term| term.truncate(MAX_TERM_BYTES));
    required.sort_unstable();
    required.dedup();
    SearchTerms { required, whole: cut(&whole(&spaced(text))).to_vec() }
}
