//! Signs that years with no "BC" of their own are not years CE.

use std::sync::LazyLock;

use regex::Regex;

use super::tokens::{Era, Token, cut};
use super::{EARLIEST_SLIP, MAX_DATE_BYTES, Years};
use crate::files::text::pattern;

/// Periods that ended before the common era, with Egypt's numbered dynasties.
const ANCIENT_PERIODS: &str = "(?:[0-9]{1,2}(?:st|nd|rd|th|\\.|e|ème)|[ivx]+e?|\\w+(?:teenth|tieth)|twenty-\\w+|\
    third|fourth|fifth|sixth|eleventh|twelfth) d[iy]nast\\w*|\
    d[iy]nast\\w* (?:[0-9]{1,2}|[ivx]+)(?:[-–/][0-9]{1,2})?(?:$|[,;:)]| \\(| [0-9]| ca?\\b)|\
    (?:old|middle|new) kingdom|(?:intermediate|late) period|(?:alte|mittlere|neue)[sn] reich|spätzeit|\
    (?:ancien|moyen|nouvel) empire|basse époque|(?:antico|medio|nuovo) regno|imperio (?:antiguo|medio|nuevo)|\
    p?tolem[aäe]\\w*|ptolém\\w*|(?:pre|early )dynastic|naqada|amarna|ramess\\w*|saite|hell[eé]nist\\w*|ellenistic\\w*|\
    archaic|(?:n[eé]o|meso|pala?eo|chalco)lith\\w*|bronze age|bronzezeit|âge du bronze|minoan|mycenaean|cycladic|\
    etruscan|sumerian|akkadian|assyrian|babylonian|hittite|achaemenid|seleucid|roman republic\\w*|hallstatt|la tène|\
    (?:shang|qin) dynasty|(?:western|eastern) zhou|j[oō]mon|olmec";
/// A work that only looks ancient, or that reproduces one that is.
const IMITATIONS: &str =
    "style|revival|manner|after (?:an?|the)|copy|cast|replica|reproduction|facsimile|forgery|modern";

/// The eras that a text names.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Eras {
    pub bce: bool,
    pub ce: bool,
}

impl Eras {
    pub fn of(text: &str) -> Self {
        let tokens = if text.len() <= MAX_DATE_BYTES { cut(text) } else { Vec::new() };
        Self { bce: tokens.contains(&Token::Era(Era::Bce)), ce: tokens.contains(&Token::Era(Era::Ce)) }
    }
}

/// Whether the text is "BC" or the like, and nothing more.
pub(super) fn is_bare_bce(text: &str) -> bool {
    text.len() <= MAX_DATE_BYTES
        && cut(text).into_iter().filter(|token| *token != Token::Punctuation).eq([Token::Era(Era::Bce)])
}

pub(super) fn names_ancient_period(text: &str) -> bool {
    static ANCIENT: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"\b(?:{ANCIENT_PERIODS})")));
    static IMITATION: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"\b(?:{IMITATIONS})\b")));
    let text = text.to_lowercase();
    ANCIENT.is_match(&text) && !IMITATION.is_match(&text)
}

/// Whether year columns with no sign may have left out an era that stands in a date which we can't read.
pub(super) fn may_hide_era(unreadable: &str, columns: Years) -> bool {
    static ABBREVIATION: LazyLock<Regex> = LazyLock::new(|| pattern(r"[0-9] ?\p{Lu}[\p{Lu}.]{1,5}(?:$|\W)"));
    if unreadable.len() > MAX_DATE_BYTES || columns.from >= EARLIEST_SLIP && !ABBREVIATION.is_match(unreadable) {
        return false;
    }
    let tokens = cut(unreadable);
    let has_number =
        tokens.iter().any(|token| matches!(token, Token::Number(_) | Token::Plural(_) | Token::Ordinal(_)));
    // Columns of 527 and 565 tell how "527–65" was meant.
    let is_written_out = tokens.contains(&Token::Number(columns.from))
        && !tokens.contains(&Token::Number(columns.to))
        && !tokens.contains(&Token::Word);
    has_number && !is_written_out
}
