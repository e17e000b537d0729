//! Encodings, workbooks and the files that are refused.

mod text;
mod workbook;

use waypost_import::files::{Hints, Layout, ReadError, Source};

const HINTS: Hints = Hints { knows_column: &|key| ["id", "room", "title"].contains(&key), encoding: None, sheet: None };

/// Each row as its origin and its cells, or as its fault.
fn read_with(file: &[u8], hints: Hints) -> Result<(Layout, Vec<String>), ReadError> {
    let mut rows = Vec::new();
    let layout = waypost_import::files::read(Source::Bytes(file), hints, |row| {
        rows.push(match row {
            Ok(row) => {
                format!("{}: {}", row.origin, Vec::from_iter(row.cells.iter().flat_map(|it| it.text())).join("|"))
            }
            Err(fault) => fault.to_string(),
        });
    })?;
    Ok((layout, rows))
}

#[track_caller]
fn rows(file: &[u8]) -> Vec<String> {
    read_with(file, HINTS).unwrap().1
}

#[track_caller]
fn check_refusal(file: &[u8], cause: &str) {
    let refusal = read_with(file, HINTS).unwrap_err().to_string();
    assert!(refusal.contains(cause), "{refusal}");
}
