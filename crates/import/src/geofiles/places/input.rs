//! Opens the inputs, be they files, folders or archives, and joins the files that belong together.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::format::{self, File};
use super::indoor::Floor;
use super::{Error, Input, Options, imdf, shapefile};
use crate::files::{Archive, ReadError, Source, read_file};

/// The files of a folder or an archive that are read.
const EXTENSIONS: [&str; 12] =
    ["geojson", "geojsonl", "geojsons", "json", "jsonl", "ndjson", "kml", "kmz", "csv", "tsv", "xlsx", "shp"];

struct Reader<'a> {
    options: &'a Options,
    on_feature: &'a mut dyn FnMut(),
    files: Vec<File>,
}

pub fn read_all(inputs: &[Input], options: &Options, on_feature: &mut dyn FnMut()) -> Result<Vec<File>, Error> {
    let mut reader = Reader { options, on_feature, files: Vec::new() };
    // `zones.*` names every part of a shapefile.
    let shapefiles: HashSet<_> = inputs.iter().filter_map(|input| stem_with(input.name, "shp")).collect();
    let is_part = |name| shapefile::PARTS.iter().filter_map(|it| stem_with(name, it)).any(|it| shapefiles.contains(it));
    for input in inputs.iter().filter(|input| !is_part(input.name)) {
        match input.source {
            Source::Path(folder) if folder.is_dir() => {
                for path in files_in(folder).map_err(failed(input.name))? {
                    reader.add(&path.to_string_lossy(), Source::Path(&path))?;
                }
            }
            source => reader.add(input.name, source)?,
        }
    }
    for map in 0..reader.files.len() {
        for floor in std::mem::take(&mut reader.files[map].floors) {
            reader.join(map, floor)?;
        }
    }
    imdf::translate(&mut reader.files, options);
    Ok(reader.files)
}

fn failed<E: Into<crate::geofiles::Error>>(file: &str) -> impl FnOnce(E) -> Error {
    move |cause| Error::File { file: file.to_owned(), cause: cause.into() }
}

/// The name without this extension, if it has it in any case.
pub fn stem_with<'a>(name: &'a str, extension: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(extension.len())?)?;
    stem.strip_suffix('.').filter(|_| end.eq_ignore_ascii_case(extension))
}

fn is_read(name: &str) -> bool {
    EXTENSIONS.iter().any(|extension| stem_with(name, extension).is_some())
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, crate::geofiles::Error> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(ReadError::from)?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Excel keeps a lock file named `~$…` beside an open workbook.
        !name.starts_with('.') && !name.starts_with("~$") && path.is_file() && is_read(&name)
    });
    paths.sort();
    if paths.is_empty() { Err(crate::geofiles::Error::NoFiles) } else { Ok(paths) }
}

impl Reader<'_> {
    fn add(&mut self, name: &str, source: Source) -> Result<(), Error> {
        let (bytes, path) = match source {
            Source::Path(path) => (Cow::from(read_file(path).map_err(failed(name))?), Some(path)),
            Source::Bytes(bytes) => (bytes.into(), None),
        };
        if let Some(archive) = Archive::open(&bytes).map_err(failed(name))?.filter(|it| !it.is_workbook()) {
            return self.add_archive(name, archive);
        }
        let mut beside = |extension: &str| {
            let paths =
                path.iter().flat_map(|it| [extension, &extension.to_uppercase()].map(|end| it.with_extension(end)));
            paths.filter(|path| path.is_file()).map(|path| read_file(&path)).next().transpose()
        };
        let file = format::read(name, &bytes, &mut beside, self.options, self.on_feature).map_err(failed(name))?;
        self.files.push(File { path: path.map(Path::to_owned), ..file });
        Ok(())
    }

    /// A KMZ is one file, however many documents it has. Any other archive is like a folder.
    fn add_archive(&mut self, name: &str, mut archive: Archive) -> Result<(), Error> {
        archive.refuse_document().map_err(failed(name))?;
        let all: Vec<_> = archive.files().map(|(index, path)| (index, path.to_owned())).collect();
        let mut wanted: Vec<_> = all.iter().filter(|(_, path)| is_read(path)).collect();
        if wanted.is_empty() {
            return Err(failed(name)(crate::geofiles::Error::EmptyArchive));
        }
        let is_kml = |(_, path): &&(usize, String)| stem_with(path, "kml").is_some();
        if wanted.iter().all(is_kml) || wanted.iter().any(|(_, path)| path == "doc.kml") {
            wanted.retain(is_kml);
            let file = format::read_kmz(name, &mut archive, &wanted, self.options, self.on_feature);
            self.files.push(file.map_err(failed(name))?);
            return Ok(());
        }
        for (index, path) in wanted {
            let name = format!("{name}/{path}");
            let bytes = archive.read(*index).map_err(failed(&name))?;
            let stem = path.rsplit_once('.').map(|(stem, _)| stem);
            let mut beside = |extension: &str| {
                let found = all.iter().find(|(_, other)| stem_with(other, extension) == stem);
                found.map(|(index, _)| archive.read(*index)).transpose()
            };
            // Each would have a bound of its own on what it unpacks.
            if bytes.starts_with(b"PK\x03\x04") {
                return Err(failed(&name)(crate::geofiles::Error::NestedArchive));
            }
            let file = format::read(&name, &bytes, &mut beside, self.options, self.on_feature);
            self.files.push(file.map_err(failed(&name))?);
        }
        Ok(())
    }

    /// Finds a floor's file among the inputs, or else beside the map, if that is on a disk.
    fn join(&mut self, map: usize, floor: Floor) -> Result<(), Error> {
        let File { name: map_name, path: map_path, .. } = &self.files[map];
        let name = Path::new(map_name).with_file_name(&floor.filename);
        let given = self.files.iter().position(|file| file.floor.is_none() && Path::new(&file.name) == name);
        let index = match (given, map_path.as_ref().map(|path| path.with_file_name(&floor.filename))) {
            (Some(index), _) => index,
            (None, Some(path)) => {
                self.add(&name.to_string_lossy(), Source::Path(&path)).map(|()| self.files.len() - 1)?
            }
            (None, None) => return Err(failed(map_name)(crate::geofiles::Error::MissingFloor(floor.filename))),
        };
        self.files[index].floor = Some(floor);
        Ok(())
    }
}
