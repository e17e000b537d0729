//! Bytes to rows: finds a file's encoding and format, and hands over each row or the reason why it is bad.
//! It knows nothing of what the rows mean.

mod alphabets;
mod archive;
mod decode;
mod delimited;
mod dialect;
mod error;
mod folder;
mod foreign;
pub mod html;
pub mod json;
mod lines;
mod row;
pub mod text;
mod workbook;

use std::{collections::BTreeSet, fmt, fs::File, io::Read, path::Path};

use serde::Serialize;

pub use archive::Archive;
pub use decode::{Decoded, Encoding, decode};
pub use error::ReadError;
pub use folder::list_folder;
pub use lines::LineCounter;
pub use row::{Cell, Fault, Origin, Row, column_key};

pub const MAX_FILE_BYTES: u64 = 512 << 20;
pub const MAX_ROWS: usize = 2_000_000;

#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    /// A file, or a folder tree of JSON files.
    Path(&'a Path),
    /// The contents of one file.
    Bytes(&'a [u8]),
}

/// What the reader can't tell from the bytes alone.
#[derive(Clone, Copy)]
pub struct Hints<'a> {
    /// Whether the caller looks for a column with this [`column_key`]. It tells a header from a title above it.
    pub knows_column: &'a dyn Fn(&str) -> bool,
    /// The encoding of a file with no byte-order mark, if the user named one.
    pub encoding: Option<Encoding>,
    /// The sheet of a workbook, if the user named one.
    pub sheet: Option<&'a str>,
}

/// How a source turned out to be written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "format", rename_all = "snake_case")]
pub enum Layout {
    Csv {
        encoding: &'static str,
        separator: char,
        header_line: usize,
        #[serde(skip)]
        doubt: Option<String>,
    },
    JsonLines {
        encoding: &'static str,
        #[serde(skip)]
        doubt: Option<String>,
    },
    JsonArray {
        encoding: &'static str,
        #[serde(skip)]
        doubt: Option<String>,
    },
    Workbook {
        sheet: String,
    },
    Folder {
        files: usize,
        encodings: BTreeSet<&'static str>,
        #[serde(skip)]
        doubts: Vec<String>,
    },
}

impl Layout {
    /// An [`Encoding::doubt`] for each encoding that was guessed.
    pub fn doubts(&self) -> &[String] {
        match self {
            Self::Csv { doubt, .. } | Self::JsonLines { doubt, .. } | Self::JsonArray { doubt, .. } => doubt.as_slice(),
            Self::Workbook { .. } => &[],
            Self::Folder { doubts, .. } => doubts,
        }
    }

    /// The name of the text's encoding, or of each that a folder has. A workbook has none to get wrong.
    pub fn encoding(&self) -> Option<String> {
        match self {
            Self::Csv { encoding, .. } | Self::JsonLines { encoding, .. } | Self::JsonArray { encoding, .. } => {
                Some((*encoding).to_owned())
            }
            Self::Workbook { .. } => None,
            Self::Folder { encodings, .. } => {
                Some(Vec::from_iter(encodings.iter().copied()).join(" and ")).filter(|names| !names.is_empty())
            }
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Csv { encoding, separator, header_line, .. } => {
                write!(out, "CSV in {encoding}, separated by {separator:?}, with its header on line {header_line}")
            }
            Self::JsonLines { encoding, .. } => write!(out, "JSON Lines in {encoding}"),
            Self::JsonArray { encoding, .. } => write!(out, "a JSON array in {encoding}"),
            Self::Workbook { sheet } => write!(out, "an Excel workbook, from its sheet `{}`", text::excerpt(sheet)),
            Self::Folder { files, .. } => {
                write!(out, "a folder with {files} JSON {}", if *files == 1 { "file" } else { "files" })?;
                self.encoding().map_or(Ok(()), |encoding| write!(out, " in {encoding}"))
            }
        }
    }
}

/// Takes each row as it is read. An error stops the reading.
type Sink<'a> = dyn FnMut(Result<Row, Fault>) -> Result<(), ReadError> + 'a;

/// Calls `on_row` with every row that is not empty, in order. A bad row spoils no other.
pub fn read(source: Source, hints: Hints, on_row: impl FnMut(Result<Row, Fault>)) -> Result<Layout, ReadError> {
    counting(on_row, |sink| match source {
        Source::Path(path) if path.is_dir() => folder::read(path, hints, sink),
        Source::Path(path) => read_bytes(&read_file(path)?, hints, sink),
        Source::Bytes(bytes) => read_bytes(bytes, hints, sink),
    })
}

/// As [`read`], for a caller who has looked at the text first.
pub fn read_decoded(
    decoded: &Decoded,
    hints: Hints,
    on_row: impl FnMut(Result<Row, Fault>),
) -> Result<Layout, ReadError> {
    counting(on_row, |sink| read_text(decoded, hints, sink))
}

fn counting(
    mut on_row: impl FnMut(Result<Row, Fault>),
    read: impl FnOnce(&mut Sink) -> Result<Layout, ReadError>,
) -> Result<Layout, ReadError> {
    let mut count = 0;
    let mut sink = |row: Result<Row, Fault>| {
        if row.as_ref().is_ok_and(Row::is_empty) {
            return Ok(());
        }
        if count == MAX_ROWS {
            return Err(ReadError::TooManyRows);
        }
        count += 1;
        on_row(row);
        Ok(())
    };
    let layout = read(&mut sink)?;
    if count == 0 { Err(ReadError::NoRows) } else { Ok(layout) }
}

/// Reads a whole file, but never much more than [`decode`] accepts.
pub fn read_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The format is told from the content, since pipes have no name and extensions mislead.
fn read_bytes(bytes: &[u8], hints: Hints, sink: &mut Sink) -> Result<Layout, ReadError> {
    if let Some(mut archive) = Archive::open(bytes)? {
        archive.refuse_document()?;
        if archive.is_workbook() {
            archive.check_size(workbook::bytes_per_tag)?;
            return workbook::read(bytes, hints, sink);
        }
    }
    read_text(&decode(bytes, hints.encoding)?, hints, sink)
}

fn read_text(decoded: &Decoded, hints: Hints, sink: &mut Sink) -> Result<Layout, ReadError> {
    if decoded.text.trim().is_empty() {
        return Err(ReadError::NoRows);
    }
    if json::opens(&decoded.text) {
        return json::read(decoded, hints, sink);
    }
    foreign::refuse_markup(&decoded.text)?;
    match dialect::find(&decoded.text, hints) {
        Some(dialect) if dialect.known_columns > 1 => delimited::read(decoded, dialect, sink),
        _ if json::opens_after_damage(&decoded.text) => json::read(decoded, hints, sink),
        Some(dialect) => delimited::read(decoded, dialect, sink),
        None => Err(ReadError::UnknownFormat),
    }
}
