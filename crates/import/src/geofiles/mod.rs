//! Reads places from GeoJSON, KML, tables and shapefiles, and tracks from GPX.
//!
//! Every reader takes bytes as well as a path.

mod error;
pub(crate) mod number;
pub mod places;
pub mod track;
pub mod xml;

pub use error::Error;
