//! Features from a shapefile: shapes from its .shp and .shx, properties from its .dbf, and a check of its .prj.

mod attributes;
mod projection;
mod shapes;

use std::io::Cursor;

use shapefile::{Shape, ShapeReader};

use super::feature::{Feature, Features};
use super::format::{File, ReadSibling};
use crate::files::{Encoding, Fault};
use crate::geofiles::Error;

pub const START: &[u8] = b"\0\0\x27\x0a";
/// The extensions of the files that go with a .shp.
pub const PARTS: [&str; 10] = ["shx", "dbf", "prj", "cpg", "sbn", "sbx", "qix", "qpj", "qmd", "shp.xml"];

fn damaged(part: &'static str, error: impl ToString) -> Error {
    Error::BadShapefile { part, cause: error.to_string() }
}

pub fn read(
    bytes: &[u8],
    beside: &mut ReadSibling,
    named: Option<Encoding>,
    features: &mut Features,
) -> Result<File, Error> {
    let warning = projection::check(beside("prj")?.as_deref())?;
    let table = beside("dbf")?.ok_or(Error::MissingDbf)?;
    let attributes::Table { records, encoding, doubt } = attributes::read(&table, beside("cpg")?.as_deref(), named)?;
    let count = records.len();
    let mut records = records.into_iter();
    let mut spare_vertices = bytes.len() / size_of::<[f64; 2]>();
    let mut take = |shape: Result<Shape, shapefile::Error>| {
        let geometry = shapes::geometry(&shape.map_err(|error| damaged("shp", error))?, &mut spare_vertices)?;
        let record = records.next().ok_or_else(|| damaged("dbf", "it has fewer records than there are shapes"))?;
        let origin = crate::files::Origin::feature(count - records.len());
        let Some(properties) = record else { return Ok(()) };
        let feature = properties.and_then(|properties| Ok(Feature::new(origin.clone(), properties, geometry?)));
        features.push(feature.map_err(|cause| Fault::new(origin, cause)))
    };
    // An editor may leave gaps and old shapes in the .shp, which only the index tells from the rest.
    if let Some(index) = beside("shx")? {
        let reader = ShapeReader::with_shx(Cursor::new(bytes), index.as_slice());
        let mut reader = reader.map_err(|error| damaged("shp or .shx", error))?;
        (0..).map_while(|number| reader.read_nth_shape(number)).try_for_each(&mut take)?;
    } else {
        let mut reader = ShapeReader::new(Cursor::new(bytes)).map_err(|error| damaged("shp", error))?;
        reader.iter_shapes().try_for_each(&mut take)?;
    }
    if records.next().is_some() {
        return Err(damaged("dbf", "it has more records than there are shapes"));
    }
    Ok(File { warnings: warning.into_iter().chain(doubt).collect(), ..File::written_as("a shapefile", encoding) })
}
