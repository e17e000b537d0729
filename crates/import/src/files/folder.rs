//! Folder trees: the rows of their JSON files, and the names of all their files.

use std::{collections::BTreeSet, path::Path};

use walkdir::{DirEntry, WalkDir};

use super::text::printable;
use super::{Fault, Hints, Layout, MAX_ROWS, Origin, ReadError, Row, Sink, decode, json, read_file};

const EXTENSIONS: [&str; 3] = ["json", "jsonl", "ndjson"];
/// Leaves room for an image or two beside every file of the largest collection.
const MAX_ENTRIES: usize = MAX_ROWS * 4;

pub(super) fn read(root: &Path, hints: Hints, sink: &mut Sink) -> Result<Layout, ReadError> {
    let name_of = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned();
    let whole_file =
        |path: &Path, cause: String| Fault::new(Origin { file: Some(name_of(path)), ..Origin::line(1) }, cause);
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let (mut files, mut encodings, mut doubts) = (0, BTreeSet::new(), Vec::new());
    for (index, entry) in entries.filter_entry(|entry| !is_hidden(entry)).enumerate() {
        if index == MAX_ENTRIES {
            return Err(ReadError::TooManyRows);
        }
        match entry {
            Ok(entry) if is_json(&entry) => {
                files += 1;
                match read_one(entry.path(), &name_of(entry.path()), hints, sink) {
                    Err(ReadError::TooManyRows) => return Err(ReadError::TooManyRows),
                    Err(error) => sink(Err(whole_file(entry.path(), error.to_string())))?,
                    Ok((encoding, doubt)) => {
                        let is_new = encodings.insert(encoding);
                        doubts.extend(doubt.filter(|_| is_new));
                    }
                }
            }
            Ok(_) => {}
            Err(error) => {
                let cause = error.io_error().map_or("it links to a folder that holds it".into(), ToString::to_string);
                sink(Err(whole_file(error.path().unwrap_or(root), cause)))?;
            }
        }
    }
    if files == 0 { Err(ReadError::NoFiles) } else { Ok(Layout::Folder { files, encodings, doubts }) }
}

/// The path of each file below `root`, with `/` between its parts, and a warning for each entry that can't be read.
pub fn list_folder(root: &Path) -> Result<(Vec<String>, Vec<String>), ReadError> {
    root.read_dir()?;
    let (mut paths, mut warnings) = (Vec::new(), Vec::new());
    let entries = WalkDir::new(root).follow_links(true).into_iter().filter_entry(|entry| !is_hidden(entry));
    for entry in entries.take(MAX_ENTRIES) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                let parts = entry.path().strip_prefix(root).unwrap_or(entry.path()).iter();
                paths.push(Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/"));
            }
            Ok(_) => {}
            Err(error) => warnings.push(printable(&error.to_string())),
        }
    }
    Ok((paths, warnings))
}

/// Returns the name of the file's encoding, and any doubt about it.
fn read_one(
    path: &Path,
    name: &str,
    hints: Hints,
    sink: &mut Sink,
) -> Result<(&'static str, Option<String>), ReadError> {
    let bytes = read_file(path)?;
    let decoded = decode(&bytes, hints.encoding)?;
    // An empty file may be a row that a failed export lost, so it is reported.
    if decoded.text.trim().is_empty() {
        return Err(ReadError::NoRows);
    }
    json::read(&decoded, hints, &mut |mut row| {
        let (Ok(Row { origin, .. }) | Err(Fault { origin, .. })) = &mut row;
        origin.file = Some(name.to_owned());
        sink(row)
    })?;
    Ok((decoded.encoding, decoded.doubt))
}

/// Whether an entry is hidden, as `.git` is, and the `._name.json` that macOS leaves on other file systems.
fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn is_json(entry: &DirEntry) -> bool {
    let extension = entry.path().extension().unwrap_or_default();
    entry.file_type().is_file() && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
