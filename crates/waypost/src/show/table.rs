//! Records in aligned columns.

use std::io::Write;

use serde::Serialize;
use serde_json::Value;
use tabwriter::TabWriter;

use super::{elements, plain, shortened};
use crate::terminal::{printable, say};

const MAX_PROSE_CHARS: usize = 50;

/// A heading, and the JSON pointer to its field. Of several with `|` between them, the first that is there counts.
pub type Column = (&'static str, &'static str);

/// A work's maker, in the museum's own words if it has any.
pub const MAKER: Column = ("BY", "/attrs/attribution|/attrs/artists");

pub fn print_table(columns: &[Column], records: &[impl Serialize]) -> anyhow::Result<()> {
    if records.is_empty() {
        return say("none");
    }
    layout(columns, elements(&serde_json::to_value(records)?))?.lines().try_for_each(|line| say(line.trim_end()))
}

/// Columns that are empty in every record are left out.
fn layout(columns: &[Column], records: &[Value]) -> anyhow::Result<String> {
    let is_used = |pointer| records.iter().any(|record| !cell(record, pointer).is_empty());
    let (headings, pointers): (Vec<_>, Vec<_>) = columns.iter().copied().filter(|column| is_used(column.1)).unzip();
    let mut table = TabWriter::new(Vec::new());
    writeln!(table, "{}", headings.join("\t"))?;
    for record in records {
        let cells: Vec<_> = pointers.iter().map(|pointer| cell(record, pointer)).collect();
        writeln!(table, "{}", cells.join("\t"))?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

fn cell(record: &Value, pointer: &str) -> String {
    let value = pointer.split('|').find_map(|pointer| record.pointer(pointer));
    let text = printable(&value.map(plain).unwrap_or_default());
    // Everything else stays whole, because people paste ids and values into their next command.
    if ["/title", "/text", MAKER.1].contains(&pointer) { shortened(&text, MAX_PROSE_CHARS) } else { text }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn columns_align_by_width_and_unused_ones_go() {
        let records = [json!({"id": "展示室", "groups": ["a", "b"]}), json!({"id": "x\ty", "groups": ["c"]})];
        let table = layout(&[("ID", "/id"), ("NAME", "/name"), ("GROUPS", "/groups")], &records).unwrap();
        assert_eq!(table, "ID      GROUPS\n展示室  a, b\nx y     c\n");
    }

    #[test]
    fn prose_is_cut_and_ids_are_not() {
        let long = "é".repeat(80);
        let record = json!({"id": long, "text": long});
        assert_eq!(cell(&record, "/id"), long);
        assert_eq!(cell(&record, "/text"), "é".repeat(49) + "…");
    }
}
