//! A zip archive, within a bound on all that is unpacked from it.

use std::io::{self, Cursor, Read, Write};

use zip::ZipArchive;

use super::{MAX_FILE_BYTES, ReadError};

const MAX_ENTRIES: usize = 10_000;

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The files' names, by their index in the archive.
    names: Vec<String>,
    spare_bytes: u64,
}

struct TagCounter(u64);

impl Write for TagCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.iter().filter(|&&byte| byte == b'<').count() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn damaged(error: impl ToString) -> ReadError {
    ReadError::BadArchive(error.to_string())
}

impl<'a> Archive<'a> {
    /// `None` if the bytes are not a zip archive.
    pub fn open(bytes: &'a [u8]) -> Result<Option<Self>, ReadError> {
        if !bytes.starts_with(b"PK\x03\x04") {
            return Ok(None);
        }
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let count = zip.len();
        if count > MAX_ENTRIES {
            return Err(damaged(format!("it has more than {MAX_ENTRIES} entries")));
        }
        let name = |index| Ok(String::from_utf8_lossy(zip.by_index_raw(index)?.name_raw()).replace('\\', "/"));
        let names = (0..count).map(name).collect::<zip::result::ZipResult<_>>().map_err(damaged)?;
        Ok(Some(Self { zip, names, spare_bytes: MAX_FILE_BYTES }))
    }

    /// The index and path of each file, bar hidden ones such as those that macOS adds.
    pub fn files(&self) -> impl Iterator<Item = (usize, &str)> {
        let is_shown =
            |path: &str| path.rsplit('/').next().is_some_and(|name| !name.is_empty() && !name.starts_with('.'));
        self.names.iter().map(String::as_str).enumerate().filter(move |(_, path)| is_shown(path))
    }

    pub fn is_workbook(&self) -> bool {
        self.has("xl/workbook.xml")
    }

    /// Refuses the office documents that are zip archives, and that no importer reads.
    pub fn refuse_document(&self) -> Result<(), ReadError> {
        let known = [
            ("xl/workbook.bin", "a binary Excel workbook (.xlsb)"),
            ("content.xml", "an OpenDocument file"),
            ("Index/Document.iwa", "a Numbers or Pages document"),
            ("word/document.xml", "a Word document"),
        ];
        let found = known.into_iter().find(|(path, _)| self.has(path));
        found.map_or(Ok(()), |(_, kind)| Err(ReadError::OtherFormat { kind, advice: "save it as .xlsx or CSV" }))
    }

    pub fn read(&mut self, index: usize) -> Result<Vec<u8>, ReadError> {
        let mut bytes = Vec::new();
        self.unpack(index, &mut bytes).map(|()| bytes)
    }

    /// Unpacks everything and keeps nothing, for a reader that has no bound of its own. `bytes_per_tag` is the memory
    /// that the reader takes for each XML tag in the file with that path, which counts as unpacked too.
    pub(super) fn check_size(&mut self, bytes_per_tag: fn(&str) -> u64) -> Result<(), ReadError> {
        for index in 0..self.names.len() {
            let held = match bytes_per_tag(&self.names[index]) {
                0 => self.unpack(index, &mut io::sink()).map(|()| 0)?,
                each => {
                    let mut counter = TagCounter(0);
                    self.unpack(index, &mut counter).map(|()| counter.0 * each)?
                }
            };
            self.spare_bytes = self.spare_bytes.checked_sub(held).ok_or(ReadError::UnpacksTooLarge)?;
        }
        Ok(())
    }

    fn has(&self, path: &str) -> bool {
        self.names.iter().any(|name| name.eq_ignore_ascii_case(path))
    }

    fn unpack(&mut self, index: usize, into: &mut impl Write) -> Result<(), ReadError> {
        let entry = self.zip.by_index(index).map_err(damaged)?;
        let size = entry.size();
        self.spare_bytes = self.spare_bytes.checked_sub(size).ok_or(ReadError::UnpacksTooLarge)?;
        if io::copy(&mut entry.take(size + 1), into).map_err(damaged)? > size {
            return Err(damaged("an entry is larger than it says"));
        }
        Ok(())
    }
}
