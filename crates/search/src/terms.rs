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

fn spaced(text: &str) -> Spaced {
    let mut plain = Cow::Borrowed(text);
    if !text.is_ascii() {
        let lower = text.to_lowercase();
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

/// One term for a number such as "62.19.1", whose parts mean nothing apart.
fn compound_number(chunk: &str) -> Option<Vec<u8>> {
    let spaced = chunk.bytes().any(|byte| byte.is_ascii_digit()).then(|| spaced(chunk))?;
    let parts = Vec::from_iter(spaced.tokens());
    (parts.len() > 1 && spaced.bytes().is_ascii()).then(|| parts.join(&b'.'))
}

fn whole(spaced: &Spaced) -> Vec<u8> {
    Vec::from_iter([&[WHOLE][..]].into_iter().chain(spaced.tokens())).join(&b' ')
}

/// Gives each term of a publication with its weight. A term may come several times.
pub fn of_publication(publication: &Publication, attributes: &Attributes, mut add: impl FnMut(&[u8], u8)) {
    let mut read = |text: &str, weight: u8| {
        let spaced = spaced(text);
        spaced.keys().for_each(|term| add(cut(term), weight));
        text.split_whitespace().filter_map(compound_number).for_each(|term| add(cut(&term), weight));
        if weight >= TITLE {
            add(cut(&whole(&spaced)), weight);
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
        match compound_number(chunk) {
            Some(number) => required.push(number),
            None => {
                // A phrase in a script without spaces is found by each two of its letters.
                let terms = spaced.words().flat_map(|word| pairs(word).chain((!word.contains(&b' ')).then_some(word)));
                required.extend(terms.map(Vec::from));
            }
        }
    }
    required.iter_mut().for_each(|term| term.truncate(MAX_TERM_BYTES));
    required.sort_unstable();
    required.dedup();
    SearchTerms { required, whole: cut(&whole(&spaced(text))).to_vec() }
}
