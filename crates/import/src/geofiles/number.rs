//! Numbers as people and spreadsheets write them.

/// A finite number, with a decimal point or a decimal comma.
pub fn decimal(text: &str) -> Option<f64> {
    let plain = text.trim().trim_start_matches('\'').replace('\u{2212}', "-").replace(',', ".");
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Decimal degrees, such as `-0.12`, `0,12 W` or `51.5°N`. The letters are those of the positive and negative sides.
pub fn degrees(text: &str, [positive, negative]: [char; 2]) -> Option<f64> {
    let text = text.trim().to_uppercase();
    let beside = |letter| text.strip_suffix(letter).or_else(|| text.strip_prefix(letter));
    let number = |digits: &str| decimal(digits.trim().trim_end_matches('°'));
    let unsigned = |digits| number(digits).filter(|number| *number >= 0.0);
    match (beside(positive), beside(negative)) {
        (Some(digits), _) => unsigned(digits),
        (_, Some(digits)) => unsigned(digits).map(|number| -number),
        _ => number(&text),
    }
}

/// A length such as `50`, `50 m` or `1,5 km`, in metres. A bare number is in units of `unit_m`.
///
/// `1,500` is refused unless the file has decimal commas, and `1.500` if it has: each may be meant as thousands.
pub fn length_m(text: &str, unit_m: f64, has_decimal_commas: bool) -> Result<f64, &'static str> {
    let text = text.trim().to_lowercase();
    let (digits, unit_m) = match (text.strip_suffix("km"), text.strip_suffix('m')) {
        (Some(digits), _) => (digits, 1000.0),
        (_, Some(digits)) => (digits, 1.0),
        _ => (text.as_str(), unit_m),
    };
    let digits: String = digits.chars().filter(|letter| !letter.is_whitespace()).collect();
    let number = decimal(&digits).ok_or("is not a number of metres")?;
    match digits.split_once(if has_decimal_commas { '.' } else { ',' }) {
        Some((whole, rest)) if rest.len() == 3 && whole != "0" => {
            Err("may hold decimals or thousands; write it with no thousands separator")
        }
        _ => Ok(number * unit_m),
    }
}
