//! From text to tree.

mod build;
mod cursor;
mod functions;
mod geometry;
mod grammar;
mod lexer;
mod times;

use crate::budget::Meter;
use crate::{Filter, Limits, SyntaxError};

/// Parsing, evaluating and dropping all recurse. This depth fits a 2 MiB stack even without optimisation.
const NESTING_CEILING: usize = 128;

pub(crate) fn filter(text: &str, limits: Limits, meter: &Meter) -> Result<Filter, SyntaxError> {
    if text.len() > limits.max_bytes {
        let position = text[..text.floor_char_boundary(limits.max_bytes)].chars().count() + 1;
        return Err(SyntaxError::new(position, format!("over the length limit of {} bytes", limits.max_bytes)));
    }
    let tokens = lexer::tokens(text, limits.max_nesting.min(NESTING_CEILING))?;
    grammar::Parser::new(cursor::Cursor::new(text, &tokens), meter).filter()
}
