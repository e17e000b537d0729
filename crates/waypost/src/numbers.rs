//! Parsers for flags that take a number. `f64` alone would let `NaN` and `inf` through.

pub fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("it is not a number")
}

pub fn not_negative(text: &str) -> Result<f64, &'static str> {
    Some(finite(text)?).filter(|number| *number >= 0.0).ok_or("it must be 0 or more")
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    Some(finite(text)?).filter(|number| *number > 0.0).ok_or("it must be more than 0")
}
