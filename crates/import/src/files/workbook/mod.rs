//! Rows from an Excel workbook (.xlsx).

mod sheet;
mod shown;

use std::{
    cmp::{Ordering, Reverse},
    collections::BTreeSet,
    io::Cursor,
    sync::Arc,
};

use calamine::{Reader, SheetType, SheetVisible, Xlsx};

use self::sheet::{Budget, Kind, Sheet, SheetCell};
use super::{Cell, Fault, Hints, Layout, Origin, ReadError, Row, Sink, column_key, dialect};
use crate::files::text::{excerpt, listed, tidy};

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

struct Column {
    index: u32,
    name: Arc<str>,
    key: Arc<str>,
}

/// A sheet that has a header.
struct Table {
    sheet: Sheet,
    header_row: u32,
    columns: Vec<Column>,
    known_keys: BTreeSet<Arc<str>>,
}

/// The memory that `calamine` takes, at most, for each tag of a part that it holds whole.
pub(super) fn bytes_per_tag(path: &str) -> u64 {
    let parts = [("sharedstrings.xml", 16), ("styles.xml", 512), ("workbook.xml", 128), ("workbook.xml.rels", 128)];
    let path = path.to_ascii_lowercase();
    parts.into_iter().find(|(name, _)| path.ends_with(name)).map_or(0, |(_, bytes)| bytes)
}

pub(super) fn read(bytes: &[u8], hints: Hints, sink: &mut Sink) -> Result<Layout, ReadError> {
    let mut budget = Budget::default();
    let table = only_table(Xlsx::new(Cursor::new(bytes))?, hints, &mut budget)?;
    budget.spend(table.body().count() * table.columns.len(), 0)?;
    table.body().filter(|row| !table.is_repeated_by(row)).try_for_each(|row| sink(table.row(row)))?;
    Ok(Layout::Workbook { sheet: table.sheet.name })
}

/// The sheet that was asked for, or else all that are not hidden.
fn sheet_names(book: &Book, asked: Option<&str>) -> Result<Vec<String>, ReadError> {
    let all = || book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let Some(asked) = asked else {
        return Ok(all().filter(|sheet| sheet.visible == SheetVisible::Visible).map(|it| it.name.clone()).collect());
    };
    match all().find(|sheet| tidy(&sheet.name).to_lowercase() == tidy(asked).to_lowercase()) {
        Some(sheet) => Ok(vec![sheet.name.clone()]),
        None => Err(ReadError::MissingSheet { sheet: excerpt(asked), sheets: listed(all().map(|it| &*it.name)) }),
    }
}

/// Sheets without known columns are notes, unless there is no other. Tables are never joined, since a sheet's name may
/// be all that tells the works in store from those on view.
fn only_table(mut book: Book, hints: Hints, budget: &mut Budget) -> Result<Table, ReadError> {
    let (mut first, mut names) = (None::<Table>, Vec::new());
    for name in sheet_names(&book, hints.sheet)? {
        let Some(table) = Table::find(Sheet::read(&mut book, name, budget)?, hints) else { continue };
        match first.as_ref().map(|first| table.is_known().cmp(&first.is_known())) {
            None | Some(Ordering::Greater) => (names, first) = (vec![table.sheet.name.clone()], Some(table)),
            Some(Ordering::Equal) => names.push(table.sheet.name),
            Some(Ordering::Less) => {}
        }
    }
    if names.len() > 1 {
        return Err(ReadError::SeveralTables(listed(names.iter().map(String::as_str))));
    }
    first.ok_or(ReadError::NoRows)
}

impl Table {
    /// `None` if the sheet has no header, or only an unknown one with nothing below it.
    fn find(sheet: Sheet, hints: Hints) -> Option<Self> {
        let candidates = sheet.rows().take(dialect::MAX_HEADER_LINE).map(|row| {
            let column = |cell: &SheetCell| {
                let name = sheet.text(cell);
                Column { index: cell.column, name: tidy(name).into(), key: column_key(name).into() }
            };
            let columns: Vec<_> = row.iter().filter(|cell| cell.kind != Kind::Fault).map(column).collect();
            let keys = columns.iter().map(|column| column.key.clone());
            let known_keys: BTreeSet<_> = keys.filter(|key| (hints.knows_column)(key)).collect();
            (row[0].row, columns, known_keys)
        });
        let (header_row, columns, known_keys) = candidates
            .filter(|(_, columns, _)| columns.len() > 1)
            .min_by_key(|(_, columns, known)| Reverse(dialect::header_rank(known.len(), columns.len())))?;
        let table = Self { sheet, header_row, columns, known_keys };
        let is_table = table.is_known() || table.body().next().is_some();
        is_table.then_some(table)
    }

    fn is_known(&self) -> bool {
        self.known_keys.len() > 1
    }

    fn body(&self) -> impl Iterator<Item = &[SheetCell]> {
        self.sheet.rows().skip_while(|row| row[0].row <= self.header_row)
    }

    fn content(&self, row: &[SheetCell], column: &Column) -> (Kind, &str) {
        let found = row.binary_search_by_key(&column.index, |cell| cell.column);
        found.map_or((Kind::Value, ""), |index| (row[index].kind, self.sheet.text(&row[index])))
    }

    fn is_repeated_by(&self, row: &[SheetCell]) -> bool {
        self.columns.iter().all(|column| column_key(self.content(row, column).1) == *column.key)
    }

    /// A cell that has no sure value spoils its row only in a column that the caller looks for.
    fn row(&self, row: &[SheetCell]) -> Result<Row, Fault> {
        let origin = Origin::line(row[0].row as usize + 1);
        let cell = |column: &Column| {
            let Column { name, key, .. } = column;
            let fault = |cause: &str| Fault::new(origin.clone(), format!("its `{}` {cause}", excerpt(name)));
            let text = match self.content(row, column) {
                (Kind::Fault, cause) if self.known_keys.contains(key) => return Err(fault(cause)),
                // `year` is too common a word to tell a header by, and is read as a date all the same.
                (Kind::YearOrDay, both) if self.known_keys.contains(key) || &**key == "year" => {
                    return Err(fault(&format!("may be {both}; format the cell as text, and type it again")));
                }
                (Kind::Fault, _) => "",
                (_, text) => text,
            };
            Ok(Cell { column: name.clone(), key: key.clone(), value: text.into() })
        };
        let cells = self.columns.iter().map(cell).collect::<Result<_, _>>()?;
        Ok(Row { origin, cells })
    }
}
