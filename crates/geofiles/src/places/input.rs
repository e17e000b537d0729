//! Opens the inputs, tells each one's format from its content, and joins an indoor map to its floors.

use std::fs;
use std::path::{Path, PathBuf};

use waypost_files::{Fault, ReadError, Source, json, read_file};

use super::feature::{Feature, Features};
use super::indoor::{Building, Floor};
use super::{Error, Input, Options, crs, geojson, kml, kmz, table};
use crate::xml;

/// The files of a folder that are read.
const EXTENSIONS: [&str; 10] =
    ["geojson", "geojsonl", "geojsons", "json", "jsonl", "ndjson", "kml", "kmz", "csv", "tsv"];
const SHAPEFILE_START: &[u8] = b"\0\0\x27\x0a";
const SQLITE_START: &[u8] = b"SQLite format 3";
const CONVERT: &str = "convert it, as `ogr2ogr -t_srs EPSG:4326 out.geojson FILE` does";

pub struct File {
    pub name: String,
    pub layout: String,
    pub features: Vec<Result<Feature, Fault>>,
    /// Set if an indoor map lists this file.
    pub floor: Option<Floor>,
    /// The floors that this file lists, if it is such a map.
    floors: Vec<Floor>,
    path: Option<PathBuf>,
}

struct Reader<'a> {
    options: &'a Options,
    on_feature: &'a mut dyn FnMut(),
    files: Vec<File>,
}

pub fn read_all(inputs: &[Input], options: &Options, on_feature: &mut dyn FnMut()) -> Result<Vec<File>, Error> {
    let mut reader = Reader { options, on_feature, files: Vec::new() };
    for input in inputs {
        match input.source {
            Source::Path(folder) if folder.is_dir() => {
                for path in files_in(folder).map_err(|cause| Error::File { file: input.name.to_owned(), cause })? {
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
    Ok(reader.files)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, crate::Error> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(ReadError::from)?;
    paths.retain(|path| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let extension = path.extension().unwrap_or_default();
        !is_hidden && path.is_file() && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    });
    paths.sort();
    if paths.is_empty() { Err(crate::Error::NoFiles) } else { Ok(paths) }
}

impl Reader<'_> {
    fn add(&mut self, name: &str, source: Source) -> Result<(), Error> {
        let file = match source {
            Source::Path(path) => read_file(path)
                .map_err(crate::Error::from)
                .and_then(|bytes| self.parse(name, &bytes))
                .map(|file| File { path: Some(path.to_owned()), ..file }),
            Source::Bytes(bytes) => self.parse(name, bytes),
        };
        self.files.push(file.map_err(|cause| Error::File { file: name.to_owned(), cause })?);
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
            (None, None) => {
                return Err(Error::File { file: map_name.clone(), cause: crate::Error::MissingFloor(floor.filename) });
            }
        };
        self.files[index].floor = Some(floor);
        Ok(())
    }

    fn parse(&mut self, name: &str, bytes: &[u8]) -> Result<File, crate::Error> {
        for (start, kind) in [(SHAPEFILE_START, "a shapefile"), (SQLITE_START, "a GeoPackage or another database")] {
            if bytes.starts_with(start) {
                return Err(crate::Error::OtherFormat { kind, advice: CONVERT });
            }
        }
        let unpacked = kmz::unpack(bytes)?;
        let decoded = xml::decode(unpacked.as_deref().unwrap_or(bytes), self.options.encoding)?;
        let (text, encoding) = (&*decoded.text, decoded.encoding);
        let mut features = Features { found: Vec::new(), on_feature: self.on_feature };
        let mut floors = Vec::new();
        let layout = if xml::opens(text) {
            kml::read(text, &mut features)?;
            format!("{} in {encoding}", if unpacked.is_some() { "KMZ" } else { "KML" })
        } else if !json::opens(text) && !opens_with_damaged_json(text) {
            table::read(&decoded, self.options, &mut features)?.to_string()
        } else if let Some(building) = Building::read(text)? {
            building.features().into_iter().try_for_each(|feature| features.push(Ok(feature)))?;
            floors.extend(building.floors());
            format!("an indoor map in {encoding}")
        } else {
            geojson::read(text, &mut features)?;
            format!("GeoJSON in {encoding}")
        };
        if features.found.is_empty() && !json::opens(text) {
            return Err(crate::Error::NoFeatures);
        }
        crs::check_range(features.found.iter().flatten())?;
        Ok(File { name: name.to_owned(), layout, features: features.found, floor: None, floors, path: None })
    }
}

/// Such as features one to a line below a title, or a script that sets a variable to a collection.
fn opens_with_damaged_json(text: &str) -> bool {
    // A table would have doubled the quotes.
    text.lines().take(json::MAX_DAMAGED_FIRST_LINES).any(|line| line.contains("\"type\":"))
}
