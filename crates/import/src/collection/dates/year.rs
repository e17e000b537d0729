//! Reads a cell that should hold one year.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::{LATEST_YEAR, read_date};
use crate::files::text::pattern;

const EARLIEST_YEAR: i32 = -9_999_999;

/// Reads a number as a spreadsheet may have formatted it, an ISO date, or a date in words that names one year.
pub(crate) fn read_year(text: &str) -> Option<i32> {
    static ISO_DATE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^([-+]?[0-9]{3,7})-[01][0-9]-[0-3][0-9](?:[T ].*)?$"));
    static THOUSANDS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^-?[0-9]{1,3}(?:[,. '][0-9]{3})+$"));
    static LONE_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\W*[0-9]+\W*$"));

    let text = text.trim().nfkc().collect::<String>().replace(['−', '–'], "-");
    let year = if let Some(date) = ISO_DATE.captures(&text) {
        date[1].parse().ok()?
    } else if THOUSANDS.is_match(&text) {
        text.replace([',', '.', ' ', '\''], "").parse().ok()?
    } else if let Ok(number) = text.parse::<f64>() {
        (number.fract() == 0.0).then_some(number as i32)?
    } else if LONE_NUMBER.is_match(&text) {
        // "(500)" and "500-" are negative to an accountant and positive to a cataloguer.
        return None;
    } else {
        read_date(&text).filter(|years| years.from == years.to)?.from
    };
    (EARLIEST_YEAR..=LATEST_YEAR).contains(&year).then_some(year)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_year_however_it_was_formatted() {
        let ways =
            ["1901", "1901.0", "1.901E+03", "1,901", "1.901", "1\u{a0}901", "１９０１", "1901-12-22", "3/14/1901"];
        for text in ways {
            assert_eq!(read_year(text), Some(1901), "{text}");
        }
        for text in ["-500", "−500", "-0500-01-07", "-0500-01-07T00:00:00Z", "500 BC"] {
            assert_eq!(read_year(text), Some(-500), "{text}");
        }
    }

    #[test]
    fn does_not_guess() {
        for text in ["", "NaN", "inf", "1e99", "9999", "1901.5", "#VALUE!", "(500)", "500-", "1901-1905", "3/14/01"] {
            assert_eq!(read_year(text), None, "{text}");
        }
    }
}
