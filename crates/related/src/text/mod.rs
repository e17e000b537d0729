//! Reads a publication into words, each with the terms under which it is indexed.

mod fields;
mod language;
mod tokens;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;
use waypost_model::{PublicationRecord, TopicPattern};
use xxhash_rust::xxh3::xxh3_64;

use self::{
    language::Language,
    tokens::{Token, is_han, is_hiragana, is_unspaced, tokens},
};
use crate::bag::{Bag, Kind, Term};

pub use fields::{AttributeRoles, Fields, cut, is_link};

const TITLE_WEIGHT: f32 = 2.0;
const TOPIC_WEIGHT: f32 = 0.7;
const PERIOD_WEIGHT: f32 = 3.0;
const PERIOD_YEARS: i64 = 50;
const PREFIX_LETTERS: usize = 5;
/// A Korean noun is short, and has its particles attached.
const PREFIX_SYLLABLES: usize = 2;
const CHINESE_PARTICLES: [char; 6] = ['的', '了', '是', '在', '和', '与'];
/// A title is often too short to tell its language, so its articles may be missed as stop words.
const ARTICLES: [&str; 16] =
    ["aux", "das", "del", "dem", "den", "der", "des", "die", "ein", "gli", "het", "las", "les", "los", "una", "une"];
const MAX_KEYWORDS: usize = 10;

/// One occurrence of a term.
pub struct Word<'a> {
    pub written: &'a str,
    /// How a reason gives it: as written, or as the whole name that it is part of. Empty if it would say nothing.
    pub reason: &'a str,
    pub term: Term,
    /// The weight of the field that the word is in.
    weight: f32,
}

pub fn words<'a>(record: &'a PublicationRecord, roles: &AttributeRoles) -> Vec<Word<'a>> {
    let fields = Fields::of(record, roles);
    let (title, text) = (tokens(fields.title), tokens(fields.text));
    let [attributes, topics] =
        [fields.attributes, fields.topics].map(|labels| Vec::from_iter(labels.into_iter().flat_map(tokens)));
    // A catalogue in one language has titles in many, so a title has no say about the attributes.
    let language_beside_text = |others: &[Token<'_>]| {
        let guess = || Language::guess(text.iter().chain(others).map(|token| token.plain.as_str()));
        fields.language.and_then(Language::named).unwrap_or_else(guess)
    };
    let (of_title, of_labels) = (language_beside_text(&title), language_beside_text(&attributes));
    let mut found = Vec::new();
    add_words(&title, of_title, TITLE_WEIGHT, &mut found);
    add_words(&text, of_title, 1.0, &mut found);
    fields.creators.iter().for_each(|name| add_name(name, &mut found));
    add_words(&attributes, of_labels, 1.0, &mut found);
    let first_of_topics = found.len();
    add_words(&topics, of_labels, TOPIC_WEIGHT, &mut found);
    // A topic's first level, such as "art" in `art/prints`, only says what kind of publication it is.
    let is_kind = |written: &str| {
        TopicPattern::reserved().iter().any(|reserved| reserved.fits(written))
            || record.topics.iter().any(|topic| topic.split_once('/').is_some_and(|(first, _)| first == written))
    };
    found[first_of_topics..].iter_mut().filter(|word| is_kind(word.written)).for_each(|word| word.reason = "");
    found.extend(fields.year.into_iter().flat_map(periods));
    found
}

fn add_words<'a>(tokens: &[Token<'a>], language: Language, weight: f32, found: &mut Vec<Word<'a>>) {
    for token in tokens {
        let is_slight = token.plain.is_ascii() && (token.plain.len() <= 2 || ARTICLES.contains(&token.plain.as_str()));
        add_terms(token, language, |written, term| {
            found.push(Word { written, reason: if is_slight { "" } else { written }, term, weight });
        });
    }
}

/// Adds a name, whose words match only the same whole name, since two Harveys have nothing in common. The start of its
/// last word still finds a text that mentions the person.
fn add_name<'a>(name: &'a str, found: &mut Vec<Word<'a>>) {
    let tokens = tokens(name);
    let whole = xxh3_64(String::from_iter(tokens.iter().map(|token| unaccented(&token.plain))).as_bytes());
    for (position, token) in tokens.iter().enumerate() {
        add_terms(token, Language::ENGLISH, |written, term| {
            let term = match term.kind() {
                Kind::Word => Term::new(&format!("{whole} {position}"), Kind::Word),
                Kind::Part if position + 1 == tokens.len() => term,
                Kind::Part | Kind::Faint => return,
            };
            found.push(Word { written, reason: name, term, weight: 1.0 });
        });
    }
}

/// The terms for a year: two periods that overlap by half, so that close years always share one.
fn periods<'a>(year: i64) -> [Word<'a>; 2] {
    let half = year.div_euclid(PERIOD_YEARS / 2);
    [half, half + 1].map(|number| {
        let term = Term::new(&format!("period {number}"), Kind::Faint);
        Word { written: "", reason: "", term, weight: PERIOD_WEIGHT }
    })
}

fn add_terms<'a>(token: &Token<'a>, language: Language, mut add: impl FnMut(&'a str, Term)) {
    let (plain, language) = (token.plain.as_str(), language.of_word(&token.plain));
    if plain.starts_with(is_unspaced) {
        let is_particle = |letter: char| is_hiragana(letter) || CHINESE_PARTICLES.contains(&letter);
        add(token.written, Term::new(plain, if plain.contains(is_particle) { Kind::Faint } else { Kind::Word }));
        // Many a Chinese or Japanese word is a single character.
        for (_, letter) in token.written.match_indices(|letter| is_han(letter) && !is_particle(letter)) {
            add(letter, Term::new(letter, Kind::Part));
        }
    } else if language.has_stop_word(plain) || plain.len() == 1 || !plain.contains(char::is_alphabetic) {
        add(token.written, Term::new(plain, Kind::Faint));
    } else {
        add(token.written, Term::new(&unaccented(&language.stem(plain)), Kind::Word));
        let is_korean = plain.starts_with(|letter| matches!(letter, '\u{ac00}'..='\u{d7a3}'));
        if let Some((last, letter)) =
            plain.char_indices().nth(if is_korean { PREFIX_SYLLABLES } else { PREFIX_LETTERS } - 1)
        {
            add(token.written, Term::new(&unaccented(&plain[..last + letter.len_utf8()]), Kind::Part));
        }
    }
}

fn unaccented(word: &str) -> std::borrow::Cow<'_, str> {
    if word.is_ascii() {
        return word.into();
    }
    word.nfd().filter(|letter| !matches!(letter, '\u{300}'..='\u{36f}')).collect()
}

/// A publication's weighted terms. The bag has a length of 1, and depends on no other publication.
pub fn bag_of(record: &PublicationRecord, roles: &AttributeRoles) -> Bag {
    let counted = Bag::summing(words(record, roles).iter().map(|word| (word.term, word.weight)));
    counted.reweighed(|term, count| term.kind().weight() * if count > 1.0 { 1.0 + count.ln() } else { count }).unit()
}

/// The words that weigh most, as each is first written. Of equal ones, the first in the text comes first.
pub fn keywords<'a>(record: &'a PublicationRecord, roles: &AttributeRoles) -> Vec<&'a str> {
    let (mut found, mut positions) = (Vec::new(), HashMap::default());
    for word in words(record, roles).into_iter().filter(|word| word.term.kind() == Kind::Word) {
        let position = *positions.entry(word.term).or_insert(found.len());
        found.resize(found.len().max(position + 1), (word.written, 0.0_f32));
        found[position].1 += word.weight;
    }
    found.sort_by(|one, other| other.1.total_cmp(&one.1));
    found.into_iter().take(MAX_KEYWORDS).map(|(written, _)| written).collect()
}

/// Drops the words that the record does not hold.
pub fn keep_written(words: &mut Vec<String>, record: &PublicationRecord, roles: &AttributeRoles) {
    let Fields { title, text, creators, attributes, topics, .. } = Fields::of(record, roles);
    let fields = [vec![title, text], creators, attributes, topics].concat();
    words.retain(|word| fields.iter().any(|field| field.contains(word)));
}
