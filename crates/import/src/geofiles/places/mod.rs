//! Files to places, and places to GeoJSON.
//!
//! Each format's reader gives features, which are all alike. `draft` makes a place of each, and `gather` settles
//! what concerns several: ids, repeats and parents.

mod crs;
mod draft;
mod export;
mod feature;
mod field;
mod format;
mod gather;
mod geojson;
mod geometry;
mod ids;
mod imdf;
mod indoor;
mod input;
mod kml;
mod levels;
mod osm;
mod parents;
mod shapefile;
mod table;
mod traccar;
mod value;
mod wkt;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::{Map, Value};

use crate::files::text::excerpt;
use crate::files::{Encoding, Fault, Origin, Source};

pub use self::export::{to_feature, with_owner_in_audience};
pub use self::field::{Field, is_place_field};
pub use self::parents::depths;
pub(crate) use self::value::unquoted;

#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// The file's path or name. Messages use it, and an indoor map finds its floors by it.
    pub name: &'a str,
    /// A path may lead to a folder. Reading bytes never touches the disk.
    pub source: Source<'a>,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The property that gives a field, in place of the usual ones.
    pub properties: BTreeMap<Field, String>,
    /// A field's value where the property chosen for it has none. With none chosen, it overrules the file, unless
    /// the field's fixed value only fills gaps.
    pub fixed: BTreeMap<Field, Value>,
    /// Properties that stay attributes, although they are named like a field.
    pub attrs: Vec<String>,
    pub lat_column: Option<String>,
    pub lon_column: Option<String>,
    /// Goes before each id, and before each parent that is one of those ids.
    pub id_prefix: String,
    /// Whether polygons that share an id become one place, and not a bad row.
    pub merge_repeats: bool,
    pub encoding: Option<Encoding>,
    /// The sheet to read of a workbook.
    pub sheet: Option<String>,
}

/// What a file says of one place.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Place {
    pub id: String,
    /// Its fields as the API names them, `attrs` too. Null is one that the file leaves blank.
    #[serde(flatten)]
    pub fields: Map<String, Value>,
    /// The attributes that the file leaves blank.
    #[serde(skip)]
    pub blank_attrs: Vec<String>,
    #[serde(skip)]
    pub origin: Origin,
}

impl Place {
    pub fn parent(&self) -> Option<&str> {
        self.fields.get("parent")?.as_str()
    }

    pub fn has_shape(&self) -> bool {
        self.fields.get("geometry").is_some_and(Value::is_object)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct FileRead {
    pub name: String,
    /// How it turned out to be written, in words.
    pub layout: String,
    /// The file's encoding. A workbook has none.
    pub encoding: Option<String>,
    /// Whether it holds no feature at all.
    #[serde(skip)]
    pub is_empty: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Places {
    pub files: Vec<FileRead>,
    /// For each field, the properties that it was read from.
    pub field_properties: BTreeMap<Field, BTreeSet<String>>,
    /// In the files' order.
    pub places: Vec<Place>,
    pub bad_rows: Vec<Fault>,
    /// What is doubtful in what still loaded.
    pub warnings: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot import {file}: {cause}")]
    File { file: String, cause: crate::geofiles::Error },
    #[error("no feature has the property `{}`; the properties are {properties}", excerpt(property))]
    MissingProperty { property: String, properties: String },
    #[error("--id names one place, and there are {0}; to read ids from a property, use --id-from")]
    OneIdForMany(usize),
}

/// Reads all the files, or fails if one can't be read at all. `on_feature` is called once a feature, to show progress.
pub fn read(inputs: &[Input], options: &Options, mut on_feature: impl FnMut()) -> Result<Places, Error> {
    gather::gather(input::read_all(inputs, options, &mut on_feature)?, options)
}
