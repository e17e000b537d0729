//! The filled cells of one sheet. A range would take memory for every cell between its corners.

use std::ops::Range;

use calamine::{CellErrorType, DataRef, Dimensions};

use super::{
    Book,
    shown::{Formats, year_or_day},
};
use crate::files::{MAX_FILE_BYTES, MAX_ROWS, ReadError};

const MAX_CELLS: usize = 50_000_000;
/// Excel's own limit.
const MAX_COLUMNS: u32 = 16_384;

/// What a cell's text is. Of two cells in one position, the lesser kind stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Why the cell has no value, to follow its name in a sentence.
    Fault,
    /// The two things that a number under a date format may mean.
    YearOrDay,
    Value,
    /// The value that a merged cell hides.
    Covered,
}

pub struct SheetCell {
    /// The row's number, from 0. Columns count from 0 too.
    pub row: u32,
    pub column: u32,
    pub kind: Kind,
    /// The cell's bytes in [`Sheet::texts`], which the budget keeps below 4 GiB.
    text: Range<u32>,
}

pub struct Sheet {
    pub name: String,
    /// By row, and then by column.
    cells: Vec<SheetCell>,
    texts: String,
}

/// Bounds what a workbook grows to, since a shared string or a merged cell is stored once and used many times.
#[derive(Default)]
pub struct Budget {
    cells: usize,
    bytes: u64,
}

impl Budget {
    pub fn spend(&mut self, cells: usize, bytes: usize) -> Result<(), ReadError> {
        self.cells += cells;
        self.bytes += bytes as u64;
        if self.cells > MAX_CELLS || self.bytes > MAX_FILE_BYTES { Err(ReadError::UnpacksTooLarge) } else { Ok(()) }
    }
}

impl Sheet {
    pub fn read(book: &mut Book, name: String, budget: &mut Budget) -> Result<Self, ReadError> {
        let mut sheet = Self { name, cells: Vec::new(), texts: String::new() };
        let mut cells = book.worksheet_cells_reader(&sheet.name)?;
        let mut formats = Formats::default();
        let mut has_empty_cells = false;
        while let Some((cell, style)) = cells.next_cell_with_style_id()? {
            let value = cell.get_value();
            has_empty_cells |= *value == DataRef::Empty;
            let (kind, text) = match (value, year_or_day(value)) {
                (DataRef::Error(error), _) if *error != CellErrorType::NA => {
                    (Kind::Fault, format!("holds the error {error}"))
                }
                (_, Some(both)) => (Kind::YearOrDay, both),
                _ => (Kind::Value, formats.text(value, cells.styles(), style)),
            };
            sheet.add(cell.get_position(), kind, &text, budget)?;
        }
        drop(cells);
        if has_empty_cells {
            sheet.mark_uncalculated(book, budget)?;
        }
        sheet.sort();
        let written = sheet.cells.len();
        for merged in book.merge_cells_by_sheet_name(&sheet.name)? {
            sheet.fill_down(merged, written, budget)?;
        }
        sheet.sort();
        Ok(sheet)
    }

    /// The cells of each row that has any.
    pub fn rows(&self) -> impl Iterator<Item = &[SheetCell]> {
        self.cells.chunk_by(|one, next| one.row == next.row)
    }

    pub fn text(&self, cell: &SheetCell) -> &str {
        &self.texts[cell.text.start as usize..cell.text.end as usize]
    }

    fn add(&mut self, (row, column): (u32, u32), kind: Kind, text: &str, budget: &mut Budget) -> Result<(), ReadError> {
        if row as usize > MAX_ROWS {
            return Err(ReadError::TooManyRows);
        }
        if column >= MAX_COLUMNS {
            return Err(ReadError::UnpacksTooLarge);
        }
        if text.trim().is_empty() {
            return budget.spend(1, text.len());
        }
        budget.spend(1, size_of::<SheetCell>() + text.len())?;
        let start = self.texts.len() as u32;
        self.texts.push_str(text);
        self.cells.push(SheetCell { row, column, kind, text: start..self.texts.len() as u32 });
        Ok(())
    }

    fn sort(&mut self) {
        self.cells.sort_unstable_by_key(|cell| (cell.row, cell.column, cell.kind));
        self.cells.dedup_by_key(|cell| (cell.row, cell.column));
    }

    /// A program that writes a formula may leave its result for Excel to work out.
    fn mark_uncalculated(&mut self, book: &mut Book, budget: &mut Budget) -> Result<(), ReadError> {
        let mut cells = book.worksheet_cells_reader(&self.name)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata()? {
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                let cause = "is a formula with no result; open the workbook and save it again";
                self.add(cell.pos, Kind::Fault, cause, budget)?;
            }
        }
        Ok(())
    }

    /// A cell that is merged over several rows speaks for each, and only the first holds its value. The first
    /// `written` cells are in order, and the copies go after them.
    fn fill_down(&mut self, merged: Dimensions, written: usize, budget: &mut Budget) -> Result<(), ReadError> {
        let ((mut row, column), (bottom, _)) = (merged.start, merged.end);
        let find = |cells: &[SheetCell], row| cells.binary_search_by_key(&(row, column), |it| (it.row, it.column));
        let Ok(first) = find(&self.cells[..written], row) else { return Ok(()) };
        let (kind, text) = (self.cells[first].kind, self.cells[first].text.clone());
        loop {
            let cells = &mut self.cells[..written];
            match cells.get(cells.partition_point(|cell| cell.row <= row)) {
                Some(below) if below.row <= bottom => row = below.row,
                _ => return Ok(()),
            }
            if let Ok(covered) = find(cells, row) {
                cells[covered].kind = Kind::Covered;
            }
            budget.spend(1, size_of::<SheetCell>() + text.len())?;
            self.cells.push(SheetCell { row, column, kind, text: text.clone() });
        }
    }
}
