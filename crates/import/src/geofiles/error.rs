use crate::files::{Fault, ReadError};

const REPROJECT: &str = "as `ogr2ogr -t_srs EPSG:4326 out.geojson FILE` does";

/// Why a file can't be read at all.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("it is {kind}; {advice}")]
    OtherFormat { kind: &'static str, advice: &'static str },
    #[error("it is not {0}")]
    NotFormat(&'static str),
    #[error("{0}")]
    Damaged(Fault),
    #[error("it is a zip archive with no GeoJSON, KML, CSV or shapefile in it")]
    EmptyArchive,
    #[error("it is a workbook or an archive inside another; unpack the outer one")]
    NestedArchive,
    #[error("it is a shapefile without its .dbf, which has the names and ids; keep its files together, or zip them")]
    MissingDbf,
    #[error("the shapefile's .{part} is damaged: {cause}")]
    BadShapefile { part: &'static str, cause: String },
    #[error("its code page \"{0}\" can't be read; name another with --encoding, or save it as UTF-8")]
    UnknownCodePage(String),
    #[error("{0}, {REPROJECT}")]
    OtherSystem(String),
    #[error(
        "coordinates such as ({x}, {y}) are not degrees, but look projected (UTM, Web Mercator, a national grid); \
         convert them to WGS 84 longitude and latitude, {REPROJECT}"
    )]
    Projected { x: f64, y: f64 },
    #[error("no column gives the {what}; name one with {flag}. The columns are {columns}")]
    MissingColumn { what: &'static str, flag: &'static str, columns: String },
    #[error("it holds no features")]
    NoFeatures,
    #[error("the folder holds no GeoJSON, KML, CSV, .xlsx or shapefile")]
    NoFiles,
    #[error("its list of levels can't be read: {0}")]
    BadLevels(String),
    #[error("it names the floor file `{0}`, which was not given with it")]
    MissingFloor(String),
    #[error("it holds no track or route with a point")]
    NoTrack,
}
