//! An indoor map in WRLD's format: a `main.json` that lists a building's levels, and a GeoJSON file for each.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::feature::Feature;
use crate::files::Origin;
use crate::files::json::Members;
use crate::geofiles::Error;

const MAX_LEVELS: usize = 1000;

#[derive(Deserialize)]
pub struct Building {
    id: String,
    name: Option<String>,
    levels: Vec<Level>,
}

#[derive(Deserialize)]
struct Level {
    /// The short name, as on a lift's button.
    name: Option<String>,
    readable_name: Option<String>,
    z_order: i32,
    filename: String,
}

/// What a floor's file takes from the map that lists it.
#[derive(Clone)]
pub struct Floor {
    /// The floor's own place: the parent of its features, and the start of their ids.
    pub id: String,
    pub level: i32,
    pub filename: String,
}

impl Building {
    /// `None` if the text is some other JSON.
    pub fn read(text: &str, members: &Members) -> Result<Option<Self>, Error> {
        if members.contains_key("type") || !members.get("levels").is_some_and(|it| RawValue::get(it).starts_with('[')) {
            return Ok(None);
        }
        let building: Self = serde_json::from_str(text).map_err(|error| Error::BadLevels(error.to_string()))?;
        if building.levels.len() > MAX_LEVELS {
            return Err(Error::BadLevels(format!("there are more than {MAX_LEVELS}")));
        }
        // A map from someone else must not reach the user's other files.
        match building.levels.iter().find(|level| level.filename.contains(['/', '\\', ':'])) {
            Some(level) => Err(Error::BadLevels(format!("{:?} is not a file beside it", level.filename))),
            None => Ok(Some(building)),
        }
    }

    pub fn floors(&self) -> impl Iterator<Item = Floor> {
        self.levels.iter().map(|level| Floor {
            id: format!("{}/{}", self.id, level.name.clone().unwrap_or_else(|| level.z_order.to_string())),
            level: level.z_order,
            filename: level.filename.clone(),
        })
    }

    /// The building and its floors. They need no shapes, since whoever is in a room is in its ancestors.
    pub fn features(&self) -> Vec<Feature> {
        let feature = |id: String, properties: Value| {
            let properties: Map<_, _> = properties.as_object().cloned().unwrap_or_default();
            Feature { id: Some(id), ..Feature::new(Origin::line(1), properties, Value::Null) }
        };
        let floors = self.floors().zip(&self.levels).map(|(floor, level)| {
            let name = level.readable_name.as_ref().or(level.name.as_ref());
            feature(floor.id, json!({"name": name, "kind": "floor", "parent": self.id, "z_order": floor.level}))
        });
        [feature(self.id.clone(), json!({"name": self.name, "kind": "building"}))].into_iter().chain(floors).collect()
    }
}
