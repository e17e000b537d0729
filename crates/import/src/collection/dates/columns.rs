//! Settles a work's years from its date in words and the museum's own year columns.

use super::{Years, eras::Eras, is_slip, read_date};

/// How far a museum's own range may lie from the one in its words, as it may for "c. 500 BC".
const SLACK_YEARS: i32 = 50;

/// The columns come first, but many hold years BCE with no sign.
pub(super) fn years_of(dated: Option<&str>, from: Option<i32>, to: Option<i32>) -> Option<Years> {
    let in_words = || dated.and_then(read_date);
    let is_bce = from.or(to).is_some() && dated.is_some_and(|text| Eras::of(text).bce);
    let (from, to) = match (from, to) {
        // Collection systems write zero for a year that was never entered.
        (Some(from), Some(to)) if to != 0 && (from != 0 || to < 1000) || from < 0 => (from, to),
        _ => {
            let only = [from, to].into_iter().flatten().find(|&year| year < 0 || year > 0 && !is_bce);
            return in_words().or(only.map(|year| Years::between(year, year)));
        }
    };
    let as_given = Years::between(from, to);
    if as_given.to <= 0 || !is_bce && (from <= to || to < 0) {
        return Some(as_given);
    }
    let Some(words) = in_words() else {
        return (as_given.from < 0 || !is_bce && is_slip(from, to)).then_some(as_given);
    };
    let signed = match words {
        Years { to: ..0, .. } => Years::between(-from.abs(), -to.abs()),
        Years { from: ..0, .. } if as_given.from >= 0 => {
            let distance = |years: &Years| (years.from - words.from).abs() + (years.to - words.to).abs();
            [Years::between(-from, to), Years::between(-to, from)].into_iter().min_by_key(distance)?
        }
        _ => as_given,
    };
    let near_words = Years { from: words.from - SLACK_YEARS, to: words.to + SLACK_YEARS };
    let is_half_signed = words.to < 0 && as_given.from < 0;
    Some(if signed.overlaps(near_words) && !is_half_signed { signed } else { words })
}
