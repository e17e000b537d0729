//! `DATE`, `TIMESTAMP` and `INTERVAL`. An error is a message, which the caller gives a position.

use super::cursor::quote;
use crate::Value;
use crate::ast::Expression;
use crate::time::{Instant, Interval};

pub(super) fn date(argument: &Expression) -> Result<Expression, String> {
    instant(argument, true, "a date such as '2031-05-04'")
}

pub(super) fn timestamp(argument: &Expression) -> Result<Expression, String> {
    instant(argument, false, "a timestamp such as '2031-05-04T10:00:00Z'")
}

fn instant(argument: &Expression, is_date: bool, expected: &str) -> Result<Expression, String> {
    let text = argument.as_constant().and_then(Value::as_text);
    match text.and_then(Instant::parse) {
        Some(instant) if instant.is_date() == is_date => Ok(Expression::Constant(Value::Instant(instant))),
        _ => Err(refusal(expected, text)),
    }
}

pub(super) fn interval(ends: [Expression; 2]) -> Result<Expression, String> {
    if let Some(bad) = ends.iter().filter_map(Expression::as_constant).find(|end| !Interval::can_end_at(end)) {
        return Err(refusal("a date, a timestamp or '..'", bad.as_text()));
    }
    let [Expression::Constant(start), Expression::Constant(end)] = &ends else {
        return Ok(Expression::Interval(Box::new(ends)));
    };
    let interval = Interval::between(start, end).ok_or("the interval ends before it starts")?;
    Ok(Expression::Constant(Value::Interval(Box::new(interval))))
}

fn refusal(expected: &str, found: Option<&str>) -> String {
    format!("expected {expected}, found {}", found.map_or("something other than a string".into(), quote))
}
