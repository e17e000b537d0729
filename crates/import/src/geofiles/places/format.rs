//! Tells a file's format from its content, and has that format's reader read it.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use super::feature::{Dialect, Feature, Features};
use super::indoor::{Building, Floor};
use super::input::stem_with;
use super::{Options, crs, geojson, imdf, kml, shapefile, table};
use crate::files::{Archive, Fault, ReadError, Source, json};
use crate::geofiles::{Error, xml};

const SQLITE_START: &[u8] = b"SQLite format 3";
const FLATGEOBUF_START: &[u8] = b"fgb\x03";
const CONVERT: &str = "convert it, as `ogr2ogr -t_srs EPSG:4326 out.geojson FILE` does";

/// Reads the file beside another that has its name and this extension, if there is one.
pub type ReadSibling<'a> = dyn FnMut(&str) -> Result<Option<Vec<u8>>, ReadError> + 'a;

#[derive(Default)]
pub struct File {
    pub name: String,
    pub layout: String,
    pub encoding: Option<String>,
    pub features: Vec<Result<Feature, Fault>>,
    pub warnings: Vec<String>,
    /// Set if an indoor map lists this file.
    pub floor: Option<Floor>,
    /// The floors that this file lists, if it is such a map.
    pub floors: Vec<Floor>,
    /// The venue's language, if this is an IMDF manifest.
    pub language: Option<String>,
    pub path: Option<PathBuf>,
}

impl File {
    pub fn written_as(format: &str, encoding: &str) -> Self {
        Self { layout: format!("{format} in {encoding}"), encoding: Some(encoding.to_owned()), ..Self::default() }
    }

    fn holding(self, name: &str, features: Features) -> Result<Self, Error> {
        crs::check_range(features.found.iter().flatten())?;
        Ok(Self { name: name.to_owned(), features: features.found, ..self })
    }
}

pub fn read(
    name: &str,
    bytes: &[u8],
    beside: &mut ReadSibling,
    options: &Options,
    on_feature: &mut dyn FnMut(),
) -> Result<File, Error> {
    for (start, kind) in [(SQLITE_START, "a GeoPackage or another database"), (FLATGEOBUF_START, "FlatGeobuf")] {
        if bytes.starts_with(start) {
            return Err(Error::OtherFormat { kind, advice: CONVERT });
        }
    }
    if shapefile::PARTS.iter().any(|extension| stem_with(name, extension).is_some()) {
        return Err(Error::OtherFormat {
            kind: "one part of a shapefile",
            advice: "give the .shp, or a zip of them all",
        });
    }
    let mut features = Features { found: Vec::new(), on_feature };
    let mut doubt = None;
    let mut file = if bytes.starts_with(shapefile::START) {
        shapefile::read(bytes, beside, options.encoding, &mut features)?
    } else if bytes.starts_with(b"PK\x03\x04") {
        table::read(options, &mut features, |hints, on_row| crate::files::read(Source::Bytes(bytes), hints, on_row))?
    } else {
        let decoded = xml::decode(bytes, options.encoding)?;
        let text = &*decoded.text;
        doubt.clone_from(&decoded.doubt);
        if xml::opens(text) {
            kml::read(text, &HashSet::new(), &mut features)?;
            File::written_as("KML", decoded.encoding)
        } else if json::opens(text) {
            // A valid collection may be empty, as the export of an empty space is.
            let mut file = read_json(text, decoded.encoding, &mut features)?;
            file.warnings.extend(doubt);
            return file.holding(name, features);
        } else if opens_with_damaged_json(text) {
            read_json(text, decoded.encoding, &mut features)?
        } else {
            table::read(options, &mut features, |hints, on_row| crate::files::read_decoded(&decoded, hints, on_row))?
        }
    };
    file.warnings.extend(doubt);
    if features.found.is_empty() { Err(Error::NoFeatures) } else { file.holding(name, features) }
}

/// `documents` has the index and path of each KML file in the archive.
pub fn read_kmz(
    name: &str,
    archive: &mut Archive,
    documents: &[&(usize, String)],
    options: &Options,
    on_feature: &mut dyn FnMut(),
) -> Result<File, Error> {
    let packed = documents.iter().map(|(_, path)| kml::link_key(path)).collect();
    let mut features = Features { found: Vec::new(), on_feature };
    let (mut encodings, mut warnings) = (BTreeSet::new(), Vec::new());
    for (index, path) in documents {
        let bytes = archive.read(*index)?;
        let decoded = xml::decode(&bytes, options.encoding)?;
        encodings.insert(decoded.encoding);
        warnings.extend(decoded.doubt);
        let first = features.found.len();
        kml::read(&decoded.text, &packed, &mut features)?;
        for feature in features.found[first..].iter_mut().filter(|_| documents.len() > 1) {
            let (Ok(Feature { origin, .. }) | Err(Fault { origin, .. })) = feature;
            origin.file = Some(path.clone());
        }
    }
    let file = File { warnings, ..File::written_as("KMZ", &Vec::from_iter(encodings).join(" and ")) };
    if features.found.is_empty() { Err(Error::NoFeatures) } else { file.holding(name, features) }
}

fn read_json(text: &str, encoding: &str, features: &mut Features) -> Result<File, Error> {
    // Parsed once, since a collection is one object too.
    let members = serde_json::from_str::<json::Members>(text).unwrap_or_default();
    if let Some(building) = Building::read(text, &members)? {
        building.features().into_iter().try_for_each(|feature| features.push(Ok(feature)))?;
        return Ok(File { floors: building.floors().collect(), ..File::written_as("an indoor map", encoding) });
    }
    if let Some(language) = imdf::manifest_language(&members) {
        return Ok(File { language: Some(language), ..File::written_as("an IMDF manifest", encoding) });
    }
    geojson::read(text, features)?;
    let format = match features.found.iter().flatten().next().map(|feature| &feature.dialect) {
        Some(Dialect::Imdf(_)) => "IMDF",
        Some(Dialect::Traccar) => "Traccar's geofences",
        Some(Dialect::Plain) | None => "GeoJSON",
    };
    Ok(File::written_as(format, encoding))
}

/// Such as features one to a line below a title, or a script that sets a variable to a collection.
fn opens_with_damaged_json(text: &str) -> bool {
    // A table would have doubled the quotes.
    text.lines().take(json::MAX_DAMAGED_FIRST_LINES).any(|line| line.contains("\"type\":"))
}
