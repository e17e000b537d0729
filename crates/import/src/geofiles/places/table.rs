//! Features from a table of points, or of shapes as well-known text.

use serde_json::{Map, Value, json};

use super::feature::{Feature, Features};
use super::field::is_reserved;
use super::format::File;
use super::{Options, crs, traccar, wkt};
use crate::files::text::{excerpt, is_placeholder, listed};
use crate::files::{Cell, Fault, Hints, Layout, ReadError, Row, column_key};
use crate::geofiles::{Error, number};

const SHAPE_KEYS: [&str; 9] =
    ["wkt", "wktgeom", "wktgeometry", "geometrywkt", "geomwkt", "geometry", "geom", "thegeom", "shape"];
const TOTAL_KEYS: [&str; 4] = ["total", "totals", "grandtotal", "sum"];
const TOTAL_ROUNDING: f64 = 0.01;

struct Axis {
    what: &'static str,
    flag: &'static str,
    /// The preferred first.
    keys: Vec<String>,
    sides: [char; 2],
}

impl Axis {
    /// Eastings and northings are among the names so that such a file is refused for what it is.
    fn both(options: &Options) -> [Self; 2] {
        let keys = |chosen: &Option<String>, usual: &[&str]| match chosen {
            Some(column) => vec![column_key(column)],
            None => usual.iter().copied().map(str::to_owned).collect(),
        };
        let lon = keys(&options.lon_column, &["lon", "lng", "long", "longitude", "x", "easting"]);
        let lat = keys(&options.lat_column, &["lat", "latitude", "y", "northing"]);
        [
            Self { what: "longitude", flag: "--lon-from", keys: lon, sides: ['E', 'W'] },
            Self { what: "latitude", flag: "--lat-from", keys: lat, sides: ['N', 'S'] },
        ]
    }

    fn cell<'a>(&self, row: &'a Row) -> Option<&'a Cell> {
        self.keys.iter().find_map(|key| row.cells.iter().find(|cell| *cell.key == **key))
    }

    fn missing_from(&self, row: &Row) -> Error {
        let columns = listed(row.cells.iter().map(|cell| &*cell.column));
        Error::MissingColumn { what: self.what, flag: self.flag, columns }
    }

    fn degrees(&self, cell: &Cell) -> Result<f64, String> {
        let text = filled(cell).ok_or_else(|| format!("it has no {}", self.what))?;
        number::degrees(&text, self.sides)
            .ok_or_else(|| format!("the {} \"{}\" is not in decimal degrees", self.what, excerpt(&text)))
    }
}

pub type OnRow<'a> = dyn FnMut(Result<Row, Fault>) + 'a;

/// `read_rows` reads the file, which may be text or a workbook.
pub fn read(
    options: &Options,
    features: &mut Features,
    read_rows: impl FnOnce(Hints, &mut OnRow) -> Result<Layout, ReadError>,
) -> Result<File, Error> {
    let axes = Axis::both(options);
    let chosen: Vec<_> = options.properties.values().map(|property| column_key(property)).collect();
    let knows_column = |key: &str| {
        let mut wanted = axes.iter().flat_map(|axis| &axis.keys).chain(&chosen);
        is_reserved(key) || SHAPE_KEYS.contains(&key) || wanted.any(|it| it == key)
    };
    let hints = Hints { knows_column: &knows_column, encoding: None, sheet: options.sheet.as_deref() };
    let (mut outcome, mut missing, mut has_shapes) = (Ok(()), None, false);
    let mut take = |row: Row, features: &mut Features| {
        let feature = match feature(&row, &axes, options) {
            Ok(feature) => {
                has_shapes = true;
                feature
            }
            Err(axis) => {
                missing.get_or_insert_with(|| axis.missing_from(&row));
                Err("it has no shape".to_owned())
            }
        };
        feature.iter().try_for_each(|feature| crs::check_named(&feature.geometry["crs"]))?;
        features.push(feature.map_err(|cause| Fault::new(row.origin, cause)))
    };
    let layout = read_rows(hints, &mut |row| {
        if outcome.is_ok() {
            outcome = match row {
                Ok(row) => take(row, features),
                Err(fault) => features.push(Err(fault)),
            };
        }
    })?;
    outcome?;
    missing.filter(|_| !has_shapes).map_or(Ok(()), Err)?;
    if let [above @ .., Ok(last)] = features.found.as_slice()
        && is_total(last, above)
    {
        features.found.pop();
    }
    Ok(File { layout: layout.to_string(), encoding: layout.encoding(), ..File::default() })
}

/// Whether the row is a spreadsheet's sum of those above. The word alone might be a place's name.
fn is_total(row: &Feature, above: &[Result<Feature, Fault>]) -> bool {
    let is_label = |value: &Value| value.as_str().is_some_and(|text| TOTAL_KEYS.contains(&column_key(text).as_str()));
    let lat = |row: &Feature| row.geometry["coordinates"][1].as_f64().unwrap_or_default();
    let sum: f64 = above.iter().flatten().map(lat).sum();
    above.len() > 1 && row.properties.values().any(is_label) && (lat(row) - sum).abs() < TOTAL_ROUNDING
}

/// The outer error is the axis that has no column, in a row that has no other shape either.
fn feature<'a>(row: &Row, axes: &'a [Axis; 2], options: &Options) -> Result<Result<Feature, String>, &'a Axis> {
    let [lon, lat] = axes.each_ref().map(|axis| axis.cell(row).ok_or(axis));
    let point = lat.and_then(|lat| Ok([lon?, lat]));
    if options.lat_column.is_some() || options.lon_column.is_some() {
        return Ok(point_feature(row, axes, point?));
    }
    let usual = || SHAPE_KEYS.iter().flat_map(|key| row.cells.iter().filter(move |cell| *cell.key == **key));
    let is_shape = |cell: &&Cell| wkt::opens(written(cell));
    let shape = match point {
        // Beside a polygon, the two columns are its centre. Beside a point, they are the likelier to be in degrees.
        Ok(cells) => match usual().find(is_shape) {
            Some(cell) if !is_point(cell) || cells.into_iter().any(Cell::is_empty) => cell,
            _ => return Ok(point_feature(row, axes, cells)),
        },
        Err(_) if usual().next().is_none() && traccar::is_geofence(row.cells.iter().map(|cell| &*cell.key)) => {
            return Ok(traccar::feature(row.origin.clone(), properties(row, &[])));
        }
        Err(axis) => {
            let longest = || row.cells.iter().filter(is_shape).max_by_key(|cell| written(cell).len());
            usual().find(is_shape).or_else(longest).or_else(|| usual().next()).ok_or(axis)?
        }
    };
    Ok(shape_in(shape).map(|geometry| Feature::new(row.origin.clone(), properties(row, &[shape]), geometry)))
}

fn written(cell: &Cell) -> &str {
    cell.value.as_str().unwrap_or_default().trim()
}

fn is_point(cell: &Cell) -> bool {
    written(cell).split('(').next().is_some_and(|kind| kind.to_ascii_uppercase().contains("POINT"))
}

fn shape_in(cell: &Cell) -> Result<Value, String> {
    match filled(cell) {
        None => Ok(Value::Null),
        Some(_) if &*cell.key == "area" => Err("its `area` may be Traccar's, which has the latitude first; add a \
                                                column `attributes` if it is, and else rename it to `WKT`"
            .to_owned()),
        Some(text) if text.starts_with('{') => {
            waypost_json::from_str(&text).map_err(|_| format!("its `{}` is not valid JSON", excerpt(&cell.column)))
        }
        Some(text) => wkt::parse(&text),
    }
}

fn point_feature(row: &Row, [lon_axis, lat_axis]: &[Axis; 2], [lon, lat]: [&Cell; 2]) -> Result<Feature, String> {
    let position = lat_axis.degrees(lat).and_then(|lat| Ok([lon_axis.degrees(lon)?, lat]))?;
    if position == [0.0, 0.0] {
        return Err("it is at (0, 0), which a geocoder writes when it finds nothing".to_owned());
    }
    let geometry = json!({"type": "Point", "coordinates": position});
    Ok(Feature {
        has_decimal_commas: [lon, lat].into_iter().filter_map(filled).any(|text| text.contains(',')),
        ..Feature::new(row.origin.clone(), properties(row, &[lon, lat]), geometry)
    })
}

/// A row's properties, from every named column but those that gave the shape.
fn properties(row: &Row, used: &[&Cell]) -> Map<String, Value> {
    let mut properties = Map::new();
    for cell in row.cells.iter().filter(|cell| !cell.column.is_empty() && used.iter().all(|it| it.key != cell.key)) {
        let property = properties.entry(&*cell.column).or_insert(Value::Null);
        if property.is_null() {
            *property = filled(cell).into();
        }
    }
    properties
}

fn filled(cell: &Cell) -> Option<String> {
    cell.text().filter(|text| !is_placeholder(text))
}
