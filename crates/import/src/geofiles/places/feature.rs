//! A feature, whatever format it came in.

use serde_json::{Map, Value};

use crate::files::{Fault, MAX_ROWS, Origin, ReadError};
use crate::geofiles::Error;

/// Whose conventions a feature's properties follow.
#[derive(Clone)]
pub enum Dialect {
    Plain,
    /// An IMDF feature, with its `feature_type`.
    Imdf(String),
    Traccar,
}

pub struct Feature {
    pub origin: Origin,
    /// The id that the format gives it, apart from its properties.
    pub id: Option<String>,
    /// An id that an editor may have made up, so that any in the properties comes first.
    pub markup_id: Option<String>,
    /// A blank cell is null.
    pub properties: Map<String, Value>,
    /// GeoJSON, not checked yet. Null if it has none.
    pub geometry: Value,
    pub has_decimal_commas: bool,
    pub dialect: Dialect,
}

impl Feature {
    pub fn new(origin: Origin, properties: Map<String, Value>, geometry: Value) -> Self {
        Self {
            origin,
            id: None,
            markup_id: None,
            properties,
            geometry,
            has_decimal_commas: false,
            dialect: Dialect::Plain,
        }
    }
}

/// The features of one file, as its reader finds them.
pub struct Features<'a> {
    pub found: Vec<Result<Feature, Fault>>,
    pub on_feature: &'a mut dyn FnMut(),
}

impl Features<'_> {
    pub fn push(&mut self, feature: Result<Feature, Fault>) -> Result<(), Error> {
        if self.found.len() == MAX_ROWS {
            return Err(ReadError::TooManyRows.into());
        }
        (self.on_feature)();
        self.found.push(feature);
        Ok(())
    }

    /// The origin of the next feature, which starts on this line.
    pub fn next_origin(&self, line: usize) -> Origin {
        Origin { feature: Some(self.found.len() + 1), ..Origin::line(line) }
    }
}
