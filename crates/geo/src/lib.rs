//! Shapes on the globe, and indexes of shapes and of points. `docs/reference/shapes.md` describes what inside means.
//!
//! Edges are straight in longitude and latitude, and distances are metres on a sphere. The crate knows nothing of
//! users or publications.
//!
//! ```
//! use waypost_geo::{Point, Shape, ShapeIndex};
//!
//! let mut fences = ShapeIndex::default();
//! fences.insert("depot", Shape::circle(Point::new(179.99, -17.0)?, 5_000.0));
//! assert_eq!(fences.holding(Point::new(-179.99, -17.0)?), ["depot"]);
//! # Ok::<(), waypost_geo::ShapeError>(())
//! ```

mod bounding_box;
mod bounds;
mod box_grid;
mod box_tree;
mod bytes;
mod contact;
mod cost;
mod distance;
mod edge;
mod enclosure;
mod figure;
mod geojson;
mod nearest;
mod overlap;
mod point;
mod point_index;
mod shape;
mod shape_index;
mod sphere;
mod square;
mod tree;
mod work;

pub use bounding_box::BoundingBox;
pub use geojson::check_crs;
pub use nearest::nearest_first;
pub use point::Point;
pub use point_index::PointIndex;
pub use shape::Shape;
pub use shape_index::ShapeIndex;
pub use sphere::EARTH_RADIUS_M;

/// Why a point or a shape was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct ShapeError {
    /// A JSON pointer from the object that holds `geometry` and `radius_m`. Empty where there is no JSON.
    pub pointer: String,
    pub message: String,
}

impl ShapeError {
    fn new(pointer: impl Into<String>, message: impl Into<String>) -> Self {
        Self { pointer: pointer.into(), message: message.into() }
    }

    /// Adds the step that led to the fault, so that a good shape builds no pointers.
    fn under(mut self, step: impl std::fmt::Display) -> Self {
        self.pointer = format!("/{step}{}", self.pointer);
        self
    }
}
