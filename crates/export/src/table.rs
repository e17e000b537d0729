//! CSV that is safe to open in a spreadsheet.

use std::iter;

use serde::Serialize;
use waypost_model::{Code, Refusal};

use crate::{Lines, download::text_of};

/// The heading, and then the rows of each item. The byte order mark makes spreadsheets read the file as UTF-8.
pub fn lines<T, R: IntoIterator<Item: Serialize>>(
    heading: &str,
    items: impl Iterator<Item = Result<T, Refusal>> + Send + 'static,
    rows_of: impl Fn(T) -> R + Send + 'static,
) -> Lines {
    let rows = items.map(move |item| {
        let bytes = written(rows_of(item?)).map_err(|error| Refusal::new(Code::Internal, error.to_string()))?;
        Ok(text_of(&bytes))
    });
    Box::new(iter::once(Ok(text_of(format!("\u{feff}{heading}\n").as_bytes()))).chain(rows))
}

fn written(rows: impl IntoIterator<Item: Serialize>) -> csv::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = csv::WriterBuilder::new().has_headers(false).buffer_capacity(256).from_writer(&mut bytes);
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}

/// A spreadsheet would run a cell that starts like a formula, unless a `'` comes first.
pub fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '\'']);
    if is_formula { format!("'{cell}") } else { cell.to_owned() }
}
