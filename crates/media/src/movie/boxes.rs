//! The boxes of an MP4 or QuickTime file (ISO/IEC 14496-12), and the numbers in them.

use std::ops::Range;

use crate::FileError;

/// The most boxes in one box, or at the top of a file.
const MAX_CHILDREN: usize = 100_000;

pub(super) type Result<T> = std::result::Result<T, FileError>;

pub(super) const DAMAGED: FileError = FileError::Movie("it is damaged or cut short");

/// A box. Its offsets are from the start of the file.
#[derive(Clone, Copy)]
pub(super) struct Atom<'a> {
    file: &'a [u8],
    pub name: &'a [u8],
    pub start: usize,
    pub body_start: usize,
    pub end: usize,
}

impl<'a> Atom<'a> {
    /// The whole file as a box, whose children are the top-level boxes.
    pub fn root(file: &'a [u8]) -> Self {
        Self { file, name: b"", start: 0, body_start: 0, end: file.len() }
    }

    pub fn body(self) -> Range<usize> {
        self.body_start..self.end
    }

    pub fn fields(self) -> Fields<'a> {
        Fields(&self.file[self.body()])
    }

    /// The same box without this many bytes of fields, which come before its children.
    pub fn past(self, fields: usize) -> Result<Self> {
        Some(Self { body_start: self.body_start + fields, ..self })
            .filter(|rest| rest.body_start <= rest.end)
            .ok_or(DAMAGED)
    }

    /// The box's children. They end at the first thing that is not a box, such as a maker's trailer.
    pub fn children(self) -> Result<Vec<Self>> {
        let all = std::iter::successors(self.child_at(self.body_start), |child| self.child_at(child.end));
        let children = Vec::from_iter(all.take(MAX_CHILDREN + 1));
        if children.len() > MAX_CHILDREN { Err(FileError::Movie("it has too many parts")) } else { Ok(children) }
    }

    pub fn named(self, name: &[u8]) -> Result<Vec<Self>> {
        Ok(self.children()?.into_iter().filter(|child| child.name == name).collect())
    }

    /// The first child with this name.
    pub fn child(self, name: &[u8]) -> Result<Self> {
        self.named(name)?.first().copied().ok_or(DAMAGED)
    }

    fn child_at(self, start: usize) -> Option<Self> {
        let mut header = Fields(self.file.get(start..self.end)?);
        let (length, name) = (header.number(4).ok()?, header.take(4).ok()?);
        let (length, header_bytes) = match length {
            0 => (self.end - start, 8),
            1 => (header.number(8).ok()?, 16),
            length => (length, 8),
        };
        let fits = (header_bytes..=self.end - start).contains(&length);
        fits.then(|| Self { file: self.file, name, start, body_start: start + header_bytes, end: start + length })
    }
}

pub(super) struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or(DAMAGED)
    }

    pub fn skip(mut self, count: usize) -> Result<Self> {
        self.take(count).map(|_| self)
    }

    /// Reads a big-endian number of up to 8 bytes.
    pub fn number(&mut self, bytes: usize) -> Result<usize> {
        let number = self.take(bytes)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
        usize::try_from(number).map_err(|_| DAMAGED)
    }

    /// A field that is there only if `flags` has `flag`.
    pub fn optional(&mut self, flags: usize, flag: usize, bytes: usize) -> Result<Option<usize>> {
        (flags & flag != 0).then(|| self.number(bytes)).transpose()
    }
}
