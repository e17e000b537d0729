//! Puts the words of a date in other languages into English.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::tokens::{Rewrites, compiled, rewritten};
use crate::files::text::pattern;

/// In these lists, `_` stands for a dot, a space, both or neither, and a word's last dot is left out.
const BCE: &str = "b_c(?:_e)?|before (?:christ|the common era)|v(?:or|oor)?_chr(?:istus|isti geburt)?|v_[ud]_z(?:tr?)?|\
    vor (?:unserer|der) zeit(?:rechnung|enwende)?|v_c|v_kr|v_o_j|av(?:ant)?_j(?:[eé]sus)?_-?_c(?:hrist)?|av(?:ant)?_n_[eè]|av_[eè]_c|\
    avant (?:notre [eè]re|l['’][eè]re commune)|a_e_[cv]|a(?:\\. ?|_de |_j_)?c(?:hr(?:_n)?)?|a_n_e|\
    (?:avanti|antes de|abans de) cristo?|f(?:öre|ør)?_kr(?:istus)?|f_v_t|eaa|p_n_e|przed (?:chr\\w*|naszą erą)|\
    p[řr](?:ed)?_(?:n_l|kr(?:istem|istom|ista)?|n_e|n_št)|p_n_l|kr_e|^i_e|î_(?:hr|e_n)|π_χ|m_ö|i\u{307}?_ö|\
    до_н_[эе]|до наш(?:ей эры|ої ери)|до_р_х|пр_(?:хр|н_е)|п_н_е";
const CE: &str = "a_d|c\\. ?e|n(?:ach|a)?_chr(?:istus)?|(?:n_)?u_z|n_c|apr?(?:[eè]s)?_j(?:[eé]sus)?_-?_c(?:hrist)?|\
    de notre [eè]re|d_(?:de )?c|(?:dopo|después de|depois de) cristo|e\\. ?kr|j_kr|n_e|n_l|kr_u|i_sz|d_hr|μ_χ|m_s|н_[эе]";

const CENTURY: &str = "jahrhunderts?|jhd?t?s?|si[eè]cles?|secol[oi]|sec|siglos?|séculos?|séc|segle|eeuw|wieku?|\
    století|stol|század|århundrede|århundre|века?|вв|ст|в";
const MILLENNIUM: &str = "jahrtausends?|jts?d?|mill[eé]naire|millennio|milenio|тыс";

/// Whole words, and what each becomes.
const WORDS: [(&str, &str); 12] = [
    (
        "um|gegen|etwa|vers|v|env|environ|hacia|cerca|intorno al|omstreeks|rond|omkring|omkr|około|ok|kolem|около|ок",
        "circa",
    ),
    ("vor|voor|vóór|avant|av|prima del|antes de|före|før|przed|před|до", "before"),
    ("nach|na|après|dopo il|dopo|después de|depois de|efter|etter|po|после", "after"),
    ("bis|tot|à|und|et|en|y|oder|ou", "to"),
    ("zwischen|entre|tra|tussen|des|der|du|de|del|della|van|do|da|le|el|il|r|г|гг|года?|jahren?", "of"),
    ("anfang|frühes|début|inizio|inizi|principios|comienzos|início|begin|vroege?|początek|начало", "early"),
    ("mitte|milieu|mediados|meados|midden|середина", "mid"),
    ("ende|spätes|fin|fine|finales|eind|einde|koniec|конец", "late"),
    ("hälfte|moitié|metà|mitad|metade|helft|połowa|половина", "half"),
    ("viertel|quart|quarto|cuarto|kwart|четверть", "quarter"),
    ("erste[sr]?|premi[eè]re?|prim[ao]|primera?|primeira|eerste|pierwsza|первая", "first"),
    ("zweite[sr]?|seconde|deuxième|second[ao]|segund[ao]|tweede|druga|вторая", "second"),
];

fn abbreviations(list: &str) -> Regex {
    pattern(&format!(r"(^|[^\p{{L}}])(?:{})(?:\.|\b)", list.replace('_', r"\.? ?")))
}

static ERAS: LazyLock<Rewrites> = LazyLock::new(|| {
    vec![
        // Finnish "eKr." is before Christ, and Scandinavian "e.Kr." is after.
        (abbreviations("ekr"), "$1 bce "),
        (abbreviations(BCE), "$1 bce "),
        (pattern(r"(?:紀元|公元|西元)?前 ?([0-9])|기원전 ?([0-9])"), " bce $1$2"),
        (abbreviations(CE), "$1 ce "),
        // "500 (BC)" and "500, BC".
        (pattern(r"([0-9]) *[,(\[] *(bce|ce) +(?:[)\]]|$)"), "$1 $2 "),
    ]
});

static NUMBERS: LazyLock<Rewrites> = LazyLock::new(|| {
    let ending = r"(?:\.|-?(?:e|er|re|ère|[eè]me|de|ste|°|o|й))";
    let ordinals = format!(r"\b([0-9]{{1,2}}){ending}?(?: ?(?:[-/]|bis|et|oder) ?([0-9]{{1,2}}){ending}?)?");
    compiled(&[
        (
            r"\b(?:sec|secol[oi]|siglos?|séculos?|séc|segle|ss?)\b\.? ?([0-9]{1,2})(?: ?[-/] ?([0-9]{1,2}))?\b",
            "${1}th-${2}th century",
        ),
        (&format!(r"{ordinals}(?: ?(?:{CENTURY})| [sw])\b\.?"), "${1}th-${2}th century"),
        (&format!(r"{ordinals} ?(?:{MILLENNIUM})\b\.?"), "${1}th-${2}th millennium"),
        (r"th-th ", "th "),
        (r"^h\. ?([0-9])", "circa $1"),
        (r"\bc([0-9]{1,2})(?:st|nd|rd|th)\b|\bc(1[0-9]|2[01])\b|\b([0-9]{1,2})c\b", "$1$2${3}th century"),
        (r"([0-9]{1,2}) ?(?:世紀|世纪|세기)", "${1}th century "),
        (&format!(r"\b([1-4]){ending} ?(hälfte|moitié|helft|viertel|quart|kwart)\b"), "${1}th $2"),
        (r"\b([0-9]{2})00-(?:talet|tallet|luku)\b", "${1}00-${1}99"),
        (
            r"\b([0-9]{3}0)(?:er(?:ne)?\b|-(?:talet|tallet|luku|е|х)\b|年代)|\b(?:années|anni|años|anos|jaren) ([0-9]{3}0)\b",
            "$1${2}s ",
        ),
        (r"([0-9]+) ?年(?:頃|ごろ)", "circa $1"),
        (r"([0-9]) ?[年년]", "$1 "),
    ])
});

/// The text is in lower case.
pub(super) fn in_english(text: String) -> String {
    static TRANSLATIONS: LazyLock<Rewrites> = LazyLock::new(|| {
        WORDS.iter().map(|(words, english)| (pattern(&format!(r"\b(?:{words})\b")), *english)).collect()
    });
    let text = roman_centuries_in_digits(&rewritten(text, &ERAS));
    rewritten(rewritten(text, &NUMBERS), &TRANSLATIONS)
}

/// A Roman numeral is read only beside a word for "century": elsewhere it counts kings and dynasties.
fn roman_centuries_in_digits(text: &str) -> String {
    static NAMES_CENTURY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(
            r"(?:^| )(?:{CENTURY}|{MILLENNIUM}|ss?)\b\.? ?[ivx]+\b|\b[ivx]+\S* ?\b(?:{CENTURY}|{MILLENNIUM}|s|w)\b"
        ))
    });
    static NUMERAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(x{0,2})(ix|iv|vi{0,3}|i{1,3})?(?:e|er|[eè]me)?\b"));
    if !NAMES_CENTURY.is_match(text) {
        return text.to_owned();
    }
    let in_digits = |found: &Captures| {
        let units = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
        let unit = found.get(2).and_then(|unit| units.iter().position(|known| *known == unit.as_str()));
        match found[1].len() * 10 + unit.map_or(0, |index| index + 1) {
            0 => found[0].to_owned(),
            number => number.to_string(),
        }
    };
    NUMERAL.replace_all(text, in_digits).into_owned()
}
