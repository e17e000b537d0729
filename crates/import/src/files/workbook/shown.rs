//! A cell's value as text: as the sheet shows it, unless that would lose something.

use std::collections::HashMap;

use calamine::{DataRef, ExcelDateTime, Style};
use ssfmt::ast::{DatePart, FormatPart};
use ssfmt::{FormatOptions, NumberFormat};

/// Excel's own limit.
const MAX_FORMAT_BYTES: usize = 255;
/// The greatest number that someone may have typed as a year.
const LAST_YEAR: f64 = 2200.0;

/// The number format of each style that was met. `None` is the general one.
#[derive(Default)]
pub struct Formats {
    parsed: HashMap<usize, Option<NumberFormat>>,
    options: FormatOptions,
}

impl Formats {
    pub fn text(&mut self, value: &DataRef, styles: &[Style], style: usize) -> String {
        let format = self.parsed.entry(style).or_insert_with(|| {
            let code = &styles.get(style)?.number_format.as_ref()?.format_code;
            let is_usable = code.len() <= MAX_FORMAT_BYTES && !code.eq_ignore_ascii_case("General");
            is_usable.then(|| NumberFormat::parse(code).ok())?
        });
        let shown = |value: f64| format.as_ref()?.try_format(value, &self.options).ok();
        match value {
            DataRef::Int(whole) => number(*whole as f64, shown),
            DataRef::Float(value) => number(*value, shown),
            DataRef::DateTime(time) if time.is_duration() => shown(time.as_f64()).unwrap_or_else(|| time.to_string()),
            DataRef::DateTime(time) => date(time, format.as_ref()),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
            DataRef::SharedString(text) => (*text).to_owned(),
            DataRef::Bool(value) => value.to_string(),
            DataRef::Error(error) => error.to_string(),
            DataRef::Empty => String::new(),
        }
    }
}

/// A format may add zeros or a unit: `1987.10`, `007`, `1.5 km`. One that rounds, scales or drops the sign is ignored.
fn number(value: f64, shown: impl Fn(f64) -> Option<String>) -> String {
    // Excel keeps 15 digits, and the rest are the noise of binary fractions.
    let value: f64 = format!("{value:.14e}").parse().unwrap_or(value);
    let is_exact = |text: &String| {
        let digits = text.trim_matches(|letter: char| !letter.is_ascii_digit());
        let is_grouped = !digits.contains('.') && digits.replace(['-', ' ', '/'], "").parse() == Ok(value);
        is_grouped || digits.parse() == Ok(value.abs()) && (value >= 0.0 || text.starts_with('-'))
    };
    // A comma between thousands could be taken for a decimal one.
    shown(value).map(|text| text.trim().replace(',', "")).filter(is_exact).unwrap_or_else(|| value.to_string())
}

/// Both readings of a small whole number under a date format. Excel stores a typed 1850 as it does 23 January 1905.
pub fn year_or_day(value: &DataRef) -> Option<String> {
    let DataRef::DateTime(time) = value else { return None };
    let number = time.as_f64();
    let may_be_year = !time.is_duration() && number.fract() == 0.0 && number != 0.0 && number <= LAST_YEAR;
    let day = || if number < 0.0 { "an early date".to_owned() } else { date(time, None) };
    may_be_year.then(|| format!("{number} or {}", day()))
}

/// In ISO 8601, since the order of day and month on the sheet depends on who looks at it.
fn date(time: &ExcelDateTime, format: Option<&NumberFormat>) -> String {
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let parts = || format.iter().flat_map(|format| format.sections()).flat_map(|section| &section.parts);
    let is_year = |part: &FormatPart| matches!(part, FormatPart::DatePart(DatePart::Year2 | DatePart::Year4));
    let clock = format!("{hour:02}:{minute:02}:{second:02}");
    if parts().any(is_year) && parts().filter(|part| part.is_date_part()).all(is_year) {
        year.to_string()
    } else if (0.0..1.0).contains(&time.as_f64()) {
        clock
    } else if (hour, minute, second) == (0, 0, 0) {
        format!("{year:04}-{month:02}-{day:02}")
    } else {
        format!("{year:04}-{month:02}-{day:02}T{clock}")
    }
}
