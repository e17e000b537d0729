//! The flags of `import places`.

use std::path::PathBuf;

use serde_json::Value;
use waypost_import::files::Encoding;
use waypost_import::geofiles::places::{Field, Options};

#[derive(clap::Args)]
pub struct PlacesFlags {
    /// GeoJSON, KML, KMZ, CSV, .xlsx, a shapefile, an indoor map (IMDF, or WRLD's main.json), or a folder or zip of such
    #[arg(required = true, value_name = "FILE")]
    pub paths: Vec<PathBuf>,

    /// Show how the files are read, and change nothing. It needs no server
    #[arg(long)]
    pub dry_run: bool,

    /// The id, for a file that holds one place
    #[arg(long, conflicts_with = "id_from")]
    id: Option<String>,
    /// Read each id from this property or column
    #[arg(long, value_name = "PROPERTY")]
    id_from: Option<String>,
    /// Put this before every id, so that two sets that both count from 1 stay apart: 'taxi/'
    #[arg(long, value_name = "TEXT")]
    id_prefix: Option<String>,

    /// Give every place this name
    #[arg(long)]
    name: Option<String>,
    /// Read each name from this property
    #[arg(long, value_name = "PROPERTY")]
    name_from: Option<String>,

    /// Give every place this kind: depot
    #[arg(long)]
    kind: Option<String>,
    /// Read each kind from this property
    #[arg(long, value_name = "PROPERTY")]
    kind_from: Option<String>,

    /// The parent of every place that has none
    #[arg(long, value_name = "ID")]
    parent: Option<String>,
    /// Read each parent's id from this property. In KML, `folder` is one
    #[arg(long, value_name = "PROPERTY")]
    parent_from: Option<String>,
    /// Make the parents that are in neither the files nor the space, as places with no shape
    #[arg(long)]
    pub create_parents: bool,

    /// Put every place on this floor
    #[arg(long, allow_negative_numbers = true, value_parser = crate::numbers::finite)]
    level: Option<f64>,
    /// Read each floor from this property
    #[arg(long, value_name = "PROPERTY")]
    level_from: Option<String>,

    /// The radius of every point and line that has none
    #[arg(long, alias = "radius-m", value_name = "METRES", value_parser = crate::numbers::positive)]
    radius: Option<f64>,
    /// Read each radius from this property
    #[arg(long, value_name = "PROPERTY")]
    radius_from: Option<String>,

    /// A table's column of latitudes
    #[arg(long, value_name = "COLUMN")]
    lat_from: Option<String>,
    /// A table's column of longitudes
    #[arg(long, value_name = "COLUMN")]
    lon_from: Option<String>,

    /// Keep this property as an attribute, although it is named like a field: level. Repeatable
    #[arg(long = "attr", value_name = "PROPERTY")]
    attrs: Vec<String>,

    /// Join polygons that share an id into one place, with the first one's properties
    #[arg(long)]
    merge: bool,

    /// The sheet to read, if a workbook holds several tables
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// The files' encoding, if it is not detected rightly: windows-1250, utf-16le
    #[arg(long)]
    encoding: Option<Encoding>,
}

impl PlacesFlags {
    pub fn options(&self) -> Options {
        let text = |text: &Option<String>| text.clone().map(Value::from);
        let choices = [
            (Field::Id, text(&self.id), &self.id_from),
            (Field::Name, text(&self.name), &self.name_from),
            (Field::Kind, text(&self.kind), &self.kind_from),
            (Field::Parent, text(&self.parent), &self.parent_from),
            (Field::Level, self.level.map(Value::from), &self.level_from),
            (Field::RadiusM, self.radius.map(Value::from), &self.radius_from),
        ];
        Options {
            properties: choices.iter().filter_map(|(field, _, from)| Some((*field, (*from).clone()?))).collect(),
            fixed: choices.into_iter().filter_map(|(field, fixed, _)| Some((field, fixed?))).collect(),
            attrs: self.attrs.clone(),
            lat_column: self.lat_from.clone(),
            lon_column: self.lon_from.clone(),
            id_prefix: self.id_prefix.clone().unwrap_or_default(),
            merge_repeats: self.merge,
            encoding: self.encoding,
            sheet: self.sheet.clone(),
        }
    }
}
