//! Reads dates as cataloguers write them.
//!
//! The text is put into English ([`languages`]) and cut into [`tokens`], which are grouped into [`phrases`] such as "c. 1570–75". Each phrase gives a
//! range of years ([`span`]), and the date runs from the earliest of them to the latest.

mod columns;
mod eras;
mod languages;
mod phrases;
mod row;
mod span;
mod tokens;
mod year;

use serde::Serialize;

pub(crate) use row::{Dates, Dating, Written, Year};
use tokens::{Era, Token};
pub(crate) use year::read_year;

/// Longer text is an essay, and the years in it are not the work's.
const MAX_DATE_BYTES: usize = 1000;
/// A larger number is a placeholder such as 9999, or no year at all.
const LATEST_YEAR: i32 = 2200;
/// Years that count down from less than this, or by more than a generation, are as likely BCE as a slip of the pen.
const EARLIEST_SLIP: i32 = 1700;
const MAX_SLIP_YEARS: i32 = 25;

/// A range that includes both ends. Years BCE are negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Years {
    pub from: i32,
    pub to: i32,
}

impl Years {
    /// The ends may come in either order.
    pub fn between(one: i32, other: i32) -> Self {
        Self { from: one.min(other), to: one.max(other) }
    }

    fn width(self) -> i32 {
        self.to - self.from
    }

    fn overlaps(self, other: Self) -> bool {
        self.from <= other.to && other.from <= self.to
    }

    fn join(self, other: Self) -> Self {
        Self { from: self.from.min(other.from), to: self.to.max(other.to) }
    }
}

/// The years that a free-text date covers, if it can be read.
pub fn read_date(text: &str) -> Option<Years> {
    if text.len() > MAX_DATE_BYTES {
        return None;
    }
    let tokens = tokens::cut(text);
    let names_period = tokens.contains(&Token::Period);
    let phrases = phrases::group(&tokens);
    // A small number beside words is a dynasty, an edition or a year of a reign.
    let has_words = tokens.iter().any(|token| matches!(token, Token::Word | Token::Remark));
    let is_bare = phrases.len() == 1 && !names_period && !has_words;
    let mut dates: Vec<_> = phrases.into_iter().filter(|phrase| is_bare || !span::is_small_number(phrase)).collect();
    dates.iter_mut().for_each(|phrase| span::share_eras(phrase, names_period));
    if dates.iter().any(|phrase| span::is_doubtful(phrase, names_period)) {
        return None;
    }
    let spans: Vec<Years> = dates.into_iter().filter_map(span::of).collect();
    // In "Ming dynasty (1368–1644), 16th century" the wider range is the period's, not the work's.
    let is_period =
        |span: &Years| names_period && spans.iter().any(|other| other.overlaps(*span) && other.width() < span.width());
    let years = spans.iter().copied().filter(|span| !is_period(span)).reduce(Years::join)?;
    // A "BC" that belongs to no number may still have been meant for one.
    let has_stray_era = tokens.contains(&Token::Era(Era::Bce)) && spans.iter().all(|span| span.from > 0);
    let lacks_era = years.from > 0 && !tokens.contains(&Token::Era(Era::Ce)) && eras::names_ancient_period(text);
    (!has_stray_era && !lacks_era).then_some(years)
}

/// Whether a range that runs backwards, with no era, was only written in the wrong order.
fn is_slip(first: i32, last: i32) -> bool {
    last >= EARLIEST_SLIP && first - last <= MAX_SLIP_YEARS
}
