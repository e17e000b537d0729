//! The flags of `import places`.

use std::path::PathBuf;

use jiff::Timestamp;
use serde_json::Value;
use waypost_import::files::Encoding;
use waypost_import::geofiles::places::{Field, Options};
use waypost_import::plan::places::{Audience, Choices};

use crate::commands::{fields::moment, timing::seconds};

#[derive(clap::Args)]
pub struct PlacesFlags {
    /// GeoJSON, KML, KMZ, CSV, .xlsx, a shapefile, an indoor map (IMDF, or WRLD's main.json), or a folder or zip of such
    #[arg(required = true, value_name = "FILE")]
    pub paths: Vec<PathBuf>,

    /// Show how the files are read, and change nothing. It needs no server, except with --prune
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
    create_parents: bool,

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

    /// Entering or leaving by a fix counts only once it has stood this long: 30s, 2m
    #[arg(long, value_name = "DURATION", value_parser = seconds)]
    settle: Option<f64>,
    /// A fix must be this far outside a place to leave it
    #[arg(long, value_name = "METRES", value_parser = crate::numbers::not_negative)]
    margin: Option<f64>,
    /// When the places are deleted: a time (2031-05-01T18:00:00Z), or how long from now (12h, 7d)
    #[arg(long, value_name = "TIME", value_parser = future_moment)]
    expires: Option<String>,

    /// Show the places to every member and guest. By default, only staff and services see new places
    #[arg(long, conflicts_with_all = ["to_user", "to_group", "to_user_from"])]
    public: bool,
    /// Show the places to this user. Repeatable
    #[arg(long, value_name = "USER")]
    to_user: Vec<String>,
    /// Show the places to this group. Repeatable
    #[arg(long, value_name = "GROUP")]
    to_group: Vec<String>,
    /// Show each place to the user whose id is in this property: van
    #[arg(long, value_name = "PROPERTY")]
    to_user_from: Option<String>,

    /// Put the places in the set of this name, so that a later import can prune it: stops
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    set: Option<String>,
    /// Delete the set's places that are no longer in the files. Nothing is deleted if a row fails or a file is empty
    #[arg(long, requires = "set")]
    prune: bool,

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

/// Saving a place that has already expired would delete it.
fn future_moment(text: &str) -> Result<String, &'static str> {
    let is_past = |time: &String| time.parse().is_ok_and(|time: Timestamp| time <= Timestamp::now());
    Some(moment(text)?).filter(|time| !is_past(time)).ok_or("it is in the past, so the places would be deleted")
}

impl PlacesFlags {
    pub fn choices(&self) -> Choices {
        let audience = Audience {
            is_public: self.public,
            users: self.to_user.clone(),
            groups: self.to_group.clone(),
            user_from: self.to_user_from.clone(),
        };
        Choices { create_parents: self.create_parents, audience, set: self.set.clone(), prune: self.prune }
    }

    pub fn options(&self) -> Options {
        let text = |text: &Option<String>| text.clone().map(Value::from);
        let choices = [
            (Field::Id, text(&self.id), &self.id_from),
            (Field::Name, text(&self.name), &self.name_from),
            (Field::Kind, text(&self.kind), &self.kind_from),
            (Field::Parent, text(&self.parent), &self.parent_from),
            (Field::Level, self.level.map(Value::from), &self.level_from),
            (Field::RadiusM, self.radius.map(Value::from), &self.radius_from),
            (Field::SettleS, self.settle.map(Value::from), &None),
            (Field::ExitMarginM, self.margin.map(Value::from), &None),
            (Field::ExpiresAt, text(&self.expires), &None),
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
