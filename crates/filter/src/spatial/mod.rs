//! Geometries, and the relations between them in the plane of longitude and latitude.
//!
//! Whether two shapes meet is found here, exactly and whatever their flaws. Only those that do meet go on to `geo`'s
//! `Relate`, which needs valid shapes of one dimension each: see `layer`.

mod edges;
mod effort;
mod geojson;
mod layer;
mod path;
mod relation;
mod repair;
mod shape;

pub(crate) use geojson::read as read_geojson;
pub(crate) use path::{Path, position};
pub(crate) use relation::Relation;
pub use shape::Shape;

/// Why something is not a geometry, or can't be related to another.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum GeometryError {
    #[error("a longitude must be from -180 to 180")]
    Longitude,
    #[error("a latitude must be from -90 to 90, and comes after the longitude")]
    Latitude,
    #[error("a line needs at least 2 positions")]
    ShortLine,
    #[error("a ring needs at least 4 positions")]
    ShortRing,
    #[error("a ring must end where it starts")]
    OpenRing,
    #[error("the south of a BBOX must not exceed its north")]
    UpsideDownBox,
    #[error("the polygon encloses no area")]
    NoArea,
    #[error("the geometry is too intricate")]
    TooIntricate,
}
