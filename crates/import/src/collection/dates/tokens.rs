//! Cuts a date into the words that matter.

use std::{borrow::Cow, sync::LazyLock};

use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use super::languages::in_english;
use crate::files::text::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(i32),
    /// "05", which ends a short range otherwise than "5" does.
    Padded(i32),
    /// "1920s".
    Plural(i32),
    Ordinal(i32),
    /// A century or a millennium, as its length in years.
    Unit(i32),
    /// "Early", "second half".
    Part(Fraction),
    Era(Era),
    Circa,
    Before,
    After,
    OrEarlier,
    OrLater,
    /// A dash, "to", "or": joins two dates into one range.
    Link,
    /// "Dynasty", "period".
    Period,
    Punctuation,
    /// "Printed", "copy": a word that leaves the date beside it as it is.
    Remark,
    /// Any word that we do not know.
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Era {
    Bce,
    Ce,
}

/// A stretch of a decade, century or millennium, in hundredths of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fraction {
    pub from: i32,
    pub to: i32,
}

const ORDINALS: &str = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|\
    thirteenth|fourteenth|fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth";
const MONTH: &str = "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|\
    sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|spring|summer|autumn|fall|winter|januar[i]?|februar[i]?|\
    märz|mai|juni|juli|oktober|dezember|maart|mei|augustus|janvier|février|mars|avril|juin|juillet|août|septembre|\
    octobre|novembre|décembre|gennaio|febbraio|marzo|aprile|maggio|giugno|luglio|agosto|settembre|ottobre|dicembre|\
    enero|febrero|abril|mayo|junio|julio|septiembre|octubre|noviembre|diciembre)";
/// What happened to a work after it was made.
const LATER_EVENTS: &str = "acquired|acquisition|acq|accessioned|purchased|bought|donated|given|gift|bequeathed|bequest|\
    received|collected|found|excavated|discovered|restored|repaired|conserved|catalogued|exhibited|erworben|gefunden|\
    restauriert|acquise?|restaurée?|verworven|acquistat[oa]|adquirid[oa]";
const REMARKS: &str = "made|created|produced|manufactured|executed|built|constructed|completed|finished|begun|started|\
    designed|design|conceived|modeled|modelled|model|cast|recast|casting|carved|painted|repainted|retouched|overpainted|recarved|rebuilt|remade|drawn|engraved|etched|\
    printed|reprinted|print|printing|published|issued|reissued|negative|photograph|photographed|taken|woven|\
    embroidered|assembled|fabricated|refabricated|reworked|revised|altered|enlarged|decorated|decoration|mounted|mounts|\
    fired|struck|minted|hallmarked|patented|introduced|commissioned|installed|signed|inscribed|dated|date|year|\
    original|originally|copy|replica|version|example|this|later|likely|s|onwards|georgian|regency|victorian|edwardian|\
    roman|medieval|modern|datiert|entwurf|ausführung|guss|wohl|datée?|gedateerd";
const DAY: &str = "(?:3[01]|[12][0-9]|0?[1-9])(?:st|nd|rd|th)?";

/// Patterns and their replacements, which are applied in turn to lower-case text.
pub(super) type Rewrites = Vec<(Regex, &'static str)>;

pub(super) fn compiled(rewrites: &[(&str, &'static str)]) -> Rewrites {
    rewrites.iter().map(|(source, replacement)| (pattern(source), *replacement)).collect()
}

pub(super) fn rewritten(text: String, rewrites: &Rewrites) -> String {
    rewrites.iter().fold(text, |text, (from, to)| match from.replace_all(&text, *to) {
        Cow::Owned(changed) => changed,
        Cow::Borrowed(_) => text,
    })
}

/// Drops months, days, other calendars, and the dates of later events.
static WITHOUT_DAYS: LazyLock<Rewrites> = LazyLock::new(|| {
    let days = format!(r"{DAY}(?: ?- ?{DAY})?");
    let other_calendar = r"(?:a\.? ?h|b\.? ?p|hijri|hijra|hegira|samvat|saka(?: era)?|buddhist era)\b\.?";
    compiled(&[
        (r"[‐‑‒–—―−]", "-"),
        (r"\s+", " "),
        // What was added to a work afterwards does not date it.
        (r"([0-9].*?)\bwith (?:some )?(?:later|modern)\b.*", "$1"),
        // Librarians leave out the digits that they do not know.
        (r"\b(1[0-9])(?:--|xx|\?\?)([^0-9]|$)", "${1}00-${1}99$2"),
        (r"\b(1[0-9]{2}|20[0-9])(?:-[?\]]|-$|x\b)", "${1}0-${1}9"),
        (r"-+", "-"),
        (r"\b([0-9]{4})[-/.][01]?[0-9][-/.][0-3]?[0-9](?:t[0-9:.]+z?| [0-9]+:[0-9:]+)?\b", "$1"),
        (r"(^|[^0-9/.])(?:[0-3]?[0-9][-/.]){2}([0-9]{4})\b", "$1$2"),
        (r"(^|[^0-9/.])[01]?[0-9][/.]([0-9]{4})\b", "$1$2"),
        (r"(^|[^0-9/.-])(?:[0-9]{1,2}[-/.]){2}[0-9]{2}\b", "$1"),
        // A spreadsheet's "Dec-14" and "3 Dec 14" have lost their century.
        (&format!(r"\b(?:{DAY}[-/])?{MONTH}[-/](?:([0-9]{{4}})|[0-9]{{2}})\b"), " $1"),
        (&format!(r"\b(?:{DAY} {MONTH}\.?|{MONTH}\.? {DAY},) [0-9]{{2}}$"), " "),
        (&format!(r"\b{days}(?:\.|er)? (?:of |de )?{MONTH}\b\.?,?"), " "),
        (&format!(r"\b{MONTH}\b\.?(?: {days}\b)?,?"), " "),
        (
            &format!(r"\b[0-9]+(?:[,.][0-9]{{3}}| ?[-/±] ?[0-9]+)* ?(?:cal |years )?\(?{other_calendar}( ?[^ 0-9]|$)"),
            ",$1",
        ),
        (&format!(r"\b{other_calendar} ?[0-9]+(?:[-/][0-9]+)?"), ","),
        (&format!(r"\b(?:{LATER_EVENTS})\b[^0-9,;()]*[0-9][^,;()]*"), ","),
    ])
});

/// Leaves one spelling for each thing.
static SPELLINGS: LazyLock<Rewrites> = LazyLock::new(|| {
    compiled(&[
        (r"\b([0-9]{1,3}),([0-9]{3} *(?:-|bce|$)|000\b)", "$1$2"),
        (r"\b([0-9]{1,3})[.'’]([0-9]{3})\b", "$1$2"),
        (r"(^|circa |- ?)([0-9]{1,3}) ([0-9]{3})\b", "$1$2$3"),
        (r"\bc,", "c"),
        (r"^['’‘][0-9]{2}\b", ""),
        (r"['’]s\b", "s"),
        (r"\btwenty[- ]first\b", "21st"),
        (r"\bnot? (?:before|earlier than)\b", "after"),
        (r"\bnot? (?:after|later than)\b|\bprior to\b", "before"),
        (r"(^ ?|\bca?\.? ?|\b(?:to|circa|about|around|before|after|between|and|of) +|\()-([0-9]+)", "$1$2 bce "),
    ])
});

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let ordinal = format!("(?:[0-9]{{1,2}}(?:st|nd|rd|th|d)|{ORDINALS}|last|latter|final)");
    let alternatives = [
        &format!(
            r"(?<nth>{ordinal})(?: ?(?:-|/|or|to) ?(?<to_nth>{ordinal}))?[ -](?<slice>half|third|quarter|decade)\b"
        ),
        r"(?<ordinal>[0-9]{1,2})(?:st|nd|rd|th|d\b)",
        r"(?<number>[0-9]+)(?<plural>s\b)?",
        r"(?:or|and) (?:(?:slightly|shortly|soon) )?(?:(?<later>later|after)|(?<earlier>earlier|before)) *(?:$|[,;.)])",
        r"\p{L}+|[-/&~,;:()]",
    ];
    pattern(&alternatives.join("|"))
});

pub(super) fn cut(text: &str) -> Vec<Token> {
    let text = text.trim().nfkc().collect::<String>().to_lowercase();
    let text = rewritten(in_english(rewritten(text, &WITHOUT_DAYS)), &SPELLINGS);
    let mut tokens: Vec<Token> = Vec::new();
    for found in TOKEN.captures_iter(&text) {
        let follows_ordinal = matches!(tokens.last(), Some(Token::Ordinal(_)));
        tokens.extend(if follows_ordinal && &found[0] == "c" { Some(Token::Unit(100)) } else { token(&found) });
    }
    tokens
}

fn token(found: &Captures) -> Option<Token> {
    let part = |name| found.name(name).map(|part| part.as_str());
    if let (Some(nth), Some(slice)) = (part("nth"), part("slice")) {
        return Some(share(nth, part("to_nth").unwrap_or(nth), slice).map_or(Token::Word, Token::Part));
    }
    if let Some(digits) = part("ordinal") {
        return digits.parse().ok().map(Token::Ordinal);
    }
    if let Some(digits) = part("number") {
        let kind = match part("plural") {
            Some(_) => Token::Plural,
            None if digits.len() == 2 && digits.starts_with('0') => Token::Padded,
            None => Token::Number,
        };
        // Seven digits hold the oldest tools, and keep the sums that follow from overflowing.
        return Some(digits.parse().ok().filter(|_| digits.len() <= 7).map_or(Token::Word, kind));
    }
    part("later").map(|_| Token::OrLater).or(part("earlier").map(|_| Token::OrEarlier)).or_else(|| word(&found[0]))
}

/// `None` for a word that can stand inside a date without changing it.
fn word(word: &str) -> Option<Token> {
    let part = |from, to| Token::Part(Fraction { from, to });
    Some(match word {
        "the" | "of" | "in" | "very" | "probably" | "possibly" | "perhaps" | "between" | "from" => return None,
        "c" | "ca" | "circa" | "about" | "around" | "approx" | "approximately" | "~" => Token::Circa,
        "before" | "by" | "pre" | "ante" => Token::Before,
        "after" | "post" | "since" => Token::After,
        "-" | "/" | "&" | "to" | "or" | "and" | "through" | "until" => Token::Link,
        "century" | "centuries" | "cent" | "cen" => Token::Unit(100),
        "millennium" | "millenium" | "millennia" => Token::Unit(1000),
        "early" | "beginning" | "start" => part(0, 33),
        "mid" | "middle" => part(33, 67),
        "late" | "end" => part(67, 100),
        "turn" => part(-10, 10),
        "bce" => Token::Era(Era::Bce),
        "ce" => Token::Era(Era::Ce),
        "dynasty" | "dynasties" | "period" | "era" | "kingdom" | "reign" | "empire" => Token::Period,
        "," | ";" | ":" | "(" | ")" => Token::Punctuation,
        _ if REMARKS.split('|').any(|remark| remark == word) => Token::Remark,
        _ => ordinal_word(word).map_or(Token::Word, Token::Ordinal),
    })
}

fn ordinal_word(word: &str) -> Option<i32> {
    ORDINALS.split('|').zip(1..).find(|(ordinal, _)| *ordinal == word).map(|(_, number)| number)
}

fn share(first: &str, last: &str, slice: &str) -> Option<Fraction> {
    let slices = match slice {
        "half" => 2,
        "third" => 3,
        "quarter" => 4,
        _ => 10,
    };
    let position = |word: &str| match word {
        "last" | "latter" | "final" => Some(slices),
        _ => ordinal_word(word).or_else(|| word.trim_end_matches(char::is_alphabetic).parse().ok()),
    };
    let (first, last) = (position(first)?, position(last)?);
    (1 <= first && first <= last && last <= slices)
        .then(|| Fraction { from: (first - 1) * 100 / slices, to: last * 100 / slices })
}
