//! The years that one phrase covers.

use super::{
    LATEST_YEAR, Years, is_slip,
    phrases::{Kind, Phrase, Term},
    tokens::Era,
};

const CIRCA_YEARS: i32 = 5;
/// How far "before" and "after" are taken to reach.
const OPEN_END_YEARS: i32 = 10;
/// "1998-02" is a range, but "1950-02" is a month.
const MAX_YEARS_OVER_CENTURY_END: i32 = 25;

/// Few ranges BCE that end in the last century start earlier than this.
const MAX_AMBIGUOUS_START: i32 = 800;

/// Whether nothing marks the phrase as a date, and its numbers are too small to be taken for years.
pub(super) fn is_small_number(phrase: &Phrase) -> bool {
    let is_unmarked = |term: &Term| term.qualifiers.era.is_none() && !term.qualifiers.is_circa;
    phrase.iter().all(|term| term.kind == Kind::Year && term.number < 100 && is_unmarked(term))
}

/// Whether a phrase with no era may mean something other than years CE. A word that we do not know may be another
/// language's "BC", another calendar or a unit, unless it is part of the name of a period.
pub(super) fn is_doubtful(phrase: &Phrase, names_period: bool) -> bool {
    let counts_down = |pair: &[Term]| match (pair[0], pair[1]) {
        (first, last) if first.kind != last.kind || last.number >= first.number => false,
        (Term { kind: Kind::Ordinal(_), .. }, _) => true,
        // "305–30" is as likely to end in 30 BCE as in 330.
        (first, last) if (100..MAX_AMBIGUOUS_START).contains(&first.number) && last.number < 100 => true,
        (first, last) => digits(first.number) == digits(last.number) && !is_slip(first.number, last.number),
    };
    // The end of "1798/99–02" is short, and so comes after its start.
    let is_backwards = phrase.get(..2).is_some_and(counts_down);
    let touches_word = !names_period && phrase.iter().any(|term| term.qualifiers.touches_word);
    phrase.iter().all(|term| term.qualifiers.era.is_none()) && (is_backwards || touches_word)
}

pub(super) fn of(phrase: Phrase) -> Option<Years> {
    let is_all_circa = phrase.first()?.qualifiers.is_circa;
    let mut previous: Option<Term> = None;
    let mut spans = Vec::new();
    for mut term in phrase {
        if let Some(previous) = previous {
            term.number = written_out(term, previous);
        }
        term.qualifiers.is_circa |= is_all_circa;
        spans.extend(plain_span(term).map(|span| qualified(span, term)));
        previous = Some(term);
    }
    spans.into_iter().reduce(Years::join)
}

fn is_bce(term: Term) -> bool {
    term.qualifiers.era == Some(Era::Bce)
}

/// An era is written once for a whole range, and sometimes not at all.
pub(super) fn share_eras(phrase: &mut Phrase, names_period: bool) {
    let mut following = None;
    for term in phrase.iter_mut().rev() {
        following = term.qualifiers.era.or(following);
        term.qualifiers.era = following;
    }
    // Years that count down are BCE if anything else points that way.
    if let [first, .., last] = phrase.as_mut_slice()
        && last.qualifiers.era.is_none()
        && last.number < first.number
    {
        let is_ancient = names_period || first.number > LATEST_YEAR;
        let is_unabbreviated = last.number >= 100 && digits(last.number) == digits(first.number);
        if is_bce(*first) || first.qualifiers.era.is_none() && is_ancient && is_unabbreviated {
            (first.qualifiers.era, last.qualifiers.era) = (Some(Era::Bce), Some(Era::Bce));
        }
    }
}

fn digits(number: i32) -> u32 {
    number.max(1).ilog10() + 1
}

/// The end of a short range in full: the "75" of "1570–75" is 1575.
fn written_out(term: Term, previous: Term) -> i32 {
    let has_ordinal = [term, previous].iter().any(|term| matches!(term.kind, Kind::Ordinal(_)));
    if has_ordinal || is_bce(term) != is_bce(previous) || digits(term.number) >= digits(previous.number) {
        return term.number;
    }
    let completed = |step: i32| previous.number - previous.number % step + term.number;
    if is_bce(term) {
        // "1479–25 BCE" is short, but "332–30 BCE" means what it says.
        let is_short = digits(previous.number) == 4 && term.number < 100 && completed(100) < previous.number;
        return if is_short { completed(100) } else { term.number };
    }
    let step = if term.qualifiers.is_padded { 100 } else { 10_i32.pow(digits(term.number)) };
    if completed(step) >= previous.number {
        return completed(step);
    }
    // The 2 of "1798–02" and of "1798–2" both mean 1802.
    let step = step.max(100);
    let next = completed(step) + step;
    let is_month = term.number <= 12 && next - previous.number > MAX_YEARS_OVER_CENTURY_END;
    if is_month { previous.number } else { next }
}

fn plain_span(term: Term) -> Option<Years> {
    let number = term.number;
    let span = match term.kind {
        Kind::Year if number > 0 && is_bce(term) => Years::between(-number, -number),
        Kind::Year if number > 0 => Years::between(number, number),
        Kind::Plural if number >= 100 && number % 10 == 0 => {
            // "1700s" is a century, but "1900s" and "2000s" are usually decades.
            let length = if number % 100 == 0 && (number < 1900 || is_bce(term)) { 100 } else { 10 };
            let last = number + length - 1;
            if is_bce(term) { Years::between(-last, -number) } else { Years::between(number, last) }
        }
        Kind::Ordinal(Some(length)) if number > 0 => {
            let from = if is_bce(term) { -number * length } else { (number - 1) * length };
            Years::between(from, from + length - 1)
        }
        _ => return None,
    };
    (span.from <= LATEST_YEAR).then_some(span)
}

fn qualified(Years { mut from, mut to }: Years, term: Term) -> Years {
    let qualifiers = term.qualifiers;
    if let Some(share) = qualifiers.share.filter(|_| term.kind != Kind::Year) {
        let year_at = |hundredths: i32| from + (to - from + 1) * hundredths / 100;
        (from, to) = (year_at(share.from), year_at(share.to) - 1);
    }
    // There is no year 0: the first century starts in 1.
    if from == 0 {
        from = 1;
    }
    if qualifiers.is_circa {
        (from, to) = (from - CIRCA_YEARS, to + CIRCA_YEARS);
    }
    if qualifiers.is_before && term.kind != Kind::Year {
        to = from;
    } else if qualifiers.is_after && term.kind != Kind::Year {
        from = to;
    }
    if qualifiers.is_before || qualifiers.reaches_earlier {
        from -= OPEN_END_YEARS;
    }
    if qualifiers.is_after || qualifiers.reaches_later {
        to += OPEN_END_YEARS;
    }
    Years::between(from, to)
}
