//! Settles a work's years from all that its row says of its date.

use std::collections::HashMap;

use super::eras::{Eras, is_bare_bce, may_hide_era, names_ancient_period};
use super::{Years, columns::years_of, read_date};

/// A cell that holds one year.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Year {
    pub number: i32,
    pub text: String,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Written {
    pub dated: Option<String>,
    pub from: Option<Year>,
    pub to: Option<Year>,
    /// The cells of columns such as "Era" and "Period".
    pub eras: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Dating {
    /// The date as written, with the "BC" of a column beside it.
    pub dated: Option<String>,
    pub years: Option<Years>,
}

/// Reads each distinct date once, since a collection repeats a few spellings many times.
#[derive(Default)]
pub(crate) struct Dates(HashMap<Written, Dating>);

impl Dates {
    pub fn read(&mut self, written: Written) -> Dating {
        self.0.entry(written).or_insert_with_key(Written::read).clone()
    }
}

impl Written {
    fn read(&self) -> Dating {
        let (mut from, mut to) = self.signed_ends();
        let mut dated = self.dated.clone();
        let names_ce = |text: &String| Eras::of(text).ce;
        let ends = [&self.from, &self.to].into_iter().flatten().map(|year| &year.text);
        let says_ce = || ends.clone().chain(&self.dated).any(names_ce);
        let bce = self.eras.iter().find(|era| is_bare_bce(era));
        if let Some(bce) = bce.filter(|_| !self.eras.iter().any(names_ce) && !says_ce()) {
            if from.is_none_or(|year| year >= 0) {
                (from, to) = (from.map(|year| -year), to.map(|year| -year.abs()));
            }
            let lacks_era = |text: &&mut String| text.contains(char::is_numeric) && !Eras::of(text).bce;
            if let Some(text) = dated.as_mut().filter(lacks_era) {
                text.extend([" ", bce]);
            }
        }
        let is_doubtful = |years: &Years| {
            let is_before_ce =
                |era: &String| names_ancient_period(era) || read_date(era).is_some_and(|span| span.to < 0);
            let hides_era =
                |text: &String| names_ancient_period(text) || read_date(text).is_none() && may_hide_era(text, *years);
            let is_ancient = || bce.is_some() || self.eras.iter().any(is_before_ce) || dated.iter().any(hides_era);
            years.from > 0 && is_ancient() && !says_ce()
        };
        let years = years_of(dated.as_deref(), from, to).filter(|years| !is_doubtful(years));
        Dating { dated, years }
    }

    /// The year columns, if it is clear on which side of year 1 each lies.
    fn signed_ends(&self) -> (Option<i32>, Option<i32>) {
        let (Some(from), Some(to)) = (&self.from, &self.to) else {
            return (self.from.as_ref().map(|year| year.number), self.to.as_ref().map(|year| year.number));
        };
        let is_bare = |year: &Year| year.number > 0 && !Eras::of(&year.text).ce;
        let says_bce = |year: &Year| !year.text.starts_with(['-', '−', '–']) && Eras::of(&year.text).bce;
        if to.number < 0 && is_bare(from) {
            // As in "500–450 BC", the era at the end serves both.
            let is_shared = says_bce(to) && from.number >= -to.number;
            return if is_shared { (Some(-from.number), Some(to.number)) } else { (None, None) };
        }
        // After "500 BC", 450 may be in either era.
        if to.number <= -from.number && is_bare(to) && says_bce(from) {
            return (None, None);
        }
        (Some(from.number), Some(to.number))
    }
}
