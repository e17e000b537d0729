//! Rows from CSV, with any separator.

use std::{
    io::{Cursor, SeekFrom},
    sync::Arc,
};

use csv::StringRecord;

use super::{
    Cell, Decoded, Fault, Layout, Origin, ReadError, Row, Sink, column_key,
    dialect::{self, Dialect},
    lines::{LineCounter, is_code_fence, next_line},
};
use crate::files::text::tidy;

/// The most unclosed quotes. Each can make the reader run to the end of the file before it goes back.
const MAX_OPEN_QUOTES: usize = 100;

pub(super) fn read(decoded: &Decoded, dialect: Dialect, sink: &mut Sink) -> Result<Layout, ReadError> {
    let table = dialect::close_up_quotes(&decoded.text[dialect.header_offset..], dialect.separator);
    let mut reader = dialect::reader(dialect.separator).from_reader(Cursor::new(table.as_bytes()));
    let mut record = StringRecord::new();
    reader.read_record(&mut record)?;
    let header = Header::new(&record);

    let mut lines = LineCounter::new(&table);
    let mut open_quotes = 0;
    let mut previous_end = reader.position().byte() as usize;
    while reader.read_record(&mut record)? {
        let end = reader.position().byte() as usize;
        let written = table.get(previous_end..end).unwrap_or_default().trim_start_matches('\n');
        let start = end - written.len();
        let origin = Origin::line(lines.line_at(start) + dialect.header_line - 1);
        previous_end = end;

        if leaves_quote_open(&record, written, &header) || stops_inside_quotes(&record, written, dialect.separator) {
            open_quotes += 1;
            if open_quotes > MAX_OPEN_QUOTES {
                return Err(ReadError::TooDamaged { line: origin.line });
            }
            sink(Err(Fault::new(origin, "a quote is opened and not closed")))?;
            // The quote swallowed the rows below it, so go back for them.
            previous_end = next_line(&table, start);
            let mut position = csv::Position::new();
            position.set_byte(previous_end as u64);
            reader.seek_raw(SeekFrom::Start(previous_end as u64), position)?;
        } else if filled_width(&record) > 0 && !is_code_fence(written) && !header.is_repeated_by(&record) {
            sink(header.row(&record, origin))?;
        }
    }
    Ok(Layout::Csv {
        encoding: decoded.encoding,
        separator: dialect.separator.into(),
        header_line: dialect.header_line,
        doubt: decoded.doubt.clone(),
    })
}

fn leaves_quote_open(record: &StringRecord, written: &str, header: &Header) -> bool {
    let spans_lines = record.as_slice().contains('\n');
    spans_lines && (written.matches('"').count() % 2 == 1 || !header.fits(record))
}

/// Whether a row ends inside quotes, as the last row of a file that was cut short may.
fn stops_inside_quotes(record: &StringRecord, written: &str, separator: u8) -> bool {
    let last = record.iter().next_back().unwrap_or_default().replace('"', "\"\"");
    !written.ends_with('\n') && written.ends_with(&format!("{}\"{last}", char::from(separator)))
}

/// The number of fields up to the last one that holds something.
fn filled_width(record: &StringRecord) -> usize {
    record.len() - record.iter().rev().take_while(|field| field.trim().is_empty()).count()
}

struct Header {
    /// Each column's name and key.
    columns: Vec<(Arc<str>, Arc<str>)>,
    /// The width without any nameless columns at the end.
    named_width: usize,
}

impl Header {
    fn new(record: &StringRecord) -> Self {
        let columns = record.iter().map(|name| (tidy(name).into(), column_key(name).into())).collect();
        Self { columns, named_width: filled_width(record) }
    }

    /// Exports that were joined end to end have a header for each.
    fn is_repeated_by(&self, record: &StringRecord) -> bool {
        self.fits(record) && record.iter().zip(&self.columns).all(|(field, (_, key))| column_key(field) == **key)
    }

    /// A row of another width has lost or gained a separator, so its values may be under the wrong columns.
    fn fits(&self, record: &StringRecord) -> bool {
        record.len() >= self.named_width && filled_width(record) <= self.columns.len()
    }

    fn row(&self, record: &StringRecord, origin: Origin) -> Result<Row, Fault> {
        if !self.fits(record) {
            let (found, expected) = (record.len(), self.named_width);
            let noun = if found == 1 { "field" } else { "fields" };
            let advice = if found > expected { "; put quotes around a value that holds the separator" } else { "" };
            return Err(Fault::new(origin, format!("it has {found} {noun} where the header has {expected}{advice}")));
        }
        let cell = |((column, key), field): (&(Arc<str>, Arc<str>), &str)| Cell {
            column: column.clone(),
            key: key.clone(),
            value: field.into(),
        };
        Ok(Row { origin, cells: self.columns.iter().zip(record).map(cell).collect() })
    }
}
