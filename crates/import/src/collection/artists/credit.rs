//! One credit, such as "Workshop of Ada Marsh (Welsh, 1851–1920)", to the plain names in it.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::words::{
    BARE_ROLES, CIRCLES, FIRMS, FORMER, NATIONALITIES, OTHER_ROLES, PLAIN_ROLES, QUALIFIERS, TITLES, TRADES, UNKNOWN,
};
use crate::files::text::{is_placeholder, pattern, single_spaced};

/// Longer text is an essay, and no name is taken from it.
const MAX_CREDIT_BYTES: usize = 2000;
/// "1851–1920", "born 1960", "active 17th century".
const LIFE_DATES: &str = r"(?:(?:born|died|active|est|founded|circa|about|ca|fl|b|c|d|um|geb|gest|née?)\.? ?|[*†] ?)*(?:[0-9]{3,4}\??(?:/[0-9]+)?(?: ?b\.?c\.?e?\.?)? ?[-–—].*|[0-9]{1,2}(?:st|nd|rd|th) .*)|(?:(?:born|died|active|est|founded|ca|fl|b|d|geb|gest|née?)\.? ?|[*†] ?)+[0-9]{3,4}.*";

pub(super) struct Named {
    pub name: String,
    /// False for a sitter, an owner or a former attribution.
    pub is_maker: bool,
    /// The artist's life, such as "Welsh, 1851–1920".
    pub life: Option<String>,
}

/// Whether these words around a name say that its bearer did not make the work.
pub(super) fn denies_making(words: &str) -> bool {
    static DENIAL: LazyLock<Regex> = LazyLock::new(|| {
        let whole_role = format!(r"(?:^|[:,/] ?)(?:(?:{BARE_ROLES}) ?(?:[:,/]|$)|(?:{TITLES}) ?:)");
        pattern(&format!(r"(?i)\b(?:{FORMER}|{OTHER_ROLES})\b|{whole_role}"))
    });
    static BOTH: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\bartist (?:and|&) sitter\b"));
    DENIAL.is_match(words) && !BOTH.is_match(words)
}

/// Whether a note takes an attribution back and names no one, so that it must mean the artist beside it.
pub(super) fn withdraws(note: &str) -> bool {
    static WITHDRAWAL: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?i)\b(?:{FORMER})\b")));
    let is_name = |name: &str| name.contains(char::is_uppercase) && !name.split(' ').any(is_plain_role);
    WITHDRAWAL.is_match(note) && !names_in(note).iter().any(|named| is_name(&named.name))
}

/// Whether the words belong before a name, as "attributed to" does and "designer" does not.
pub(super) fn is_qualifier(words: &str) -> bool {
    static ONLY: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?i)^(?:(?:{FORMER}|{QUALIFIERS})[ :,]*)+$")));
    ONLY.is_match(words)
}

pub(super) fn is_plain_role(role: &str) -> bool {
    static PLAIN: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?i)^(?:{PLAIN_ROLES})$")));
    PLAIN.is_match(role)
}

/// Whether the words qualify a name or give a role, and are no name themselves.
pub(super) fn is_remark(words: &str) -> bool {
    static REMARK: LazyLock<Regex> = LazyLock::new(|| {
        let remarks = [
            FORMER,
            QUALIFIERS,
            CIRCLES,
            OTHER_ROLES,
            BARE_ROLES,
            PLAIN_ROLES,
            TRADES,
            r"attribution|toeschrijving|\?",
        ];
        pattern(&format!(r"(?i)^(?:(?:{})(?:[ :,/?]+|$))+$", remarks.join("|")))
    });
    REMARK.is_match(words)
}

/// Whether a line or a bracket gives a nationality or life dates.
pub(super) fn is_life(words: &str) -> bool {
    static LIFE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(r"(?i)^(?:{NATIONALITIES}) ?(?:$|[,;/(-])|^[^(]*(?:[0-9]{{3}}|[0-9](?:st|nd|rd|th) c)"))
    });
    LIFE.is_match(words)
}

/// Everyone whom the credit names. "Ada Marsh after Bo Lind" names two, and "unknown Welsh" no one.
pub(super) fn names_in(credit: &str) -> Vec<Named> {
    static SECOND_NAME: LazyLock<Regex> = LazyLock::new(|| {
        let former = format!(r"(?i:{FORMER})\b");
        let after = r"(?:(?:probably|possibly|copy|[Aa]ttributed to|[Aa]fter|[Dd]['’]après|nach|naar|(?:workshop|circle|school|follower|manner|style) of):? )+\p{Lu}";
        pattern(&format!(r"(?:,? | ?\()(?<credit>{former}|{after})"))
    });
    static LATE_COLON: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^([^:]+?)(?:, | \()(?:formerly|previously|after)\b[^:]*:"));
    if credit.len() > MAX_CREDIT_BYTES {
        return Vec::new();
    }
    // In "Ada Marsh, after: Bo Lind", not all that stands before the colon is a role.
    let credit = match LATE_COLON.captures(credit) {
        Some(found) if !is_remark(&found[1]) => credit.replacen(':', "", 1),
        _ => credit.to_owned(),
    };
    let (mut names, mut rest, mut is_former) = (Vec::new(), credit.as_str(), false);
    loop {
        let (lead, after_lead) = split_lead(rest);
        let second = SECOND_NAME.captures_iter(after_lead).find_map(|found| {
            let (whole, start) = (found.get(0)?, found.name("credit")?.start());
            let second = &after_lead[start..];
            let second = if whole.as_str().contains('(') { second.strip_suffix(')').unwrap_or(second) } else { second };
            let first = &after_lead[..whole.start()];
            let is_in_brackets = first.matches('(').count() > first.matches(')').count();
            (!is_in_brackets && !is_remark(second.split(')').next()?)).then_some((first, second))
        });
        // In "formerly attributed to X after Y", Y is no longer thought of either.
        is_former |= denies_making(lead);
        names.extend(named(second.map_or(after_lead, |(first, _)| first), !is_former));
        match second {
            Some((_, second)) => rest = second,
            None => return names,
        }
    }
}

/// The roles and qualifiers that a credit starts with, and the rest.
fn split_lead(credit: &str) -> (&str, &str) {
    static LEAD: LazyLock<Regex> = LazyLock::new(|| {
        let role = r"(?:[^:()0-9]|\([^:()]*\))+: ?";
        let words = format!(r"(?:{FORMER}|{QUALIFIERS}|portrait of|sitter|depicted|thought to be|known as|called)");
        pattern(&format!(r"(?i)^(?:{role}|{words},? |(?:atelier|entourage|école|suiveur) d['’])*"))
    });
    credit.split_at(LEAD.find(credit).map_or(0, |lead| lead.end()))
}

fn named(text: &str, mut is_maker: bool) -> Option<Named> {
    static BRACKET: LazyLock<Regex> = LazyLock::new(|| pattern(r" ?(?:\(((?:[^()]|\([^()]*\))*)\)|\[([^\[\]]*)\])"));
    static TRAILING_LIFE: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"(?i)(?:, (?:{NATIONALITIES}))?,? (?:{LIFE_DATES})$")));
    static TRAILING_WORDS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?:, | [-–] )([^,]+)$| ((?:and|or|&|und|et|en|e|y) (?:his |her |son )?\p{L}+|zugeschrieben|attr\.|\?)$",
        )
    });
    let mut life = None;
    let bare = BRACKET.replace_all(text, |found: &Captures| {
        let inside = found.get(1).or(found.get(2)).map_or("", |inside| inside.as_str().trim());
        // A role may share its brackets with a life: "(sitter, 1800–1850)".
        let mut parts = inside.split(|letter: char| matches!(letter, ',' | ';') || letter.is_ascii_digit());
        if is_remark(inside) {
            is_maker &= !denies_making(inside);
        } else if parts.any(|part| is_remark(part.trim()) && denies_making(part.trim())) {
            is_maker = false;
        } else if is_life(inside) {
            life.get_or_insert_with(|| inside.to_owned());
        } else if !inside.is_empty() {
            return found[0].to_owned();
        }
        String::new()
    });
    let mut name = bare.trim();
    if let Some(found) = TRAILING_LIFE.find(name) {
        life.get_or_insert_with(|| found.as_str().trim_start_matches([',', ' ']).to_owned());
        name = &name[..found.start()];
    }
    if let Some(found) = TRAILING_WORDS.captures(name)
        && let Some(remark) = found.get(1).or(found.get(2)).filter(|remark| is_remark(remark.as_str()))
    {
        is_maker &= !denies_making(remark.as_str());
        name = &name[..name.len() - found[0].len()];
    }
    let name = single_spaced(name.trim_end_matches([',', '?', ' ']));
    (!is_placeholder(&name) && !is_remark(&name) && !is_unknown(&name)).then_some(Named { name, is_maker, life })
}

fn is_unknown(name: &str) -> bool {
    static UNNAMED: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?i)\b(?:{UNKNOWN})\b|^n\. ?n\.?$")));
    static FIRM: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^(?:\p{{Lu}}\S* ){{2,}}(?i:{FIRMS})\.?$")));
    UNNAMED.is_match(name) && !FIRM.is_match(name)
}
