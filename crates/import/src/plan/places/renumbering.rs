//! Finds a file whose ids are row numbers that changed since its last import. It would overwrite the wrong places.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde_json::{Map, Value};

use crate::files::text::excerpt;
use crate::geofiles::places::Place;
use crate::plan::patch;

/// One place that has another number in the file than in the space.
pub struct Renumbering<'a> {
    name: &'a str,
    old_id: &'a str,
    new_id: &'a str,
}

impl<'a> Renumbering<'a> {
    /// A name that moves to another number counts only if one of the two ids would get a new name and a new shape.
    pub fn find(places: &'a [Place], existing: &'a BTreeMap<String, Value>) -> Option<Self> {
        let old_ids: HashMap<_, _> =
            existing.iter().filter_map(|(id, old)| Some(((series(id)?, old["name"].as_str()?), id.as_str()))).collect();
        let in_file: HashMap<_, _> = places.iter().map(|place| (place.id.as_str(), place)).collect();
        let is_replaced = |id: &str| in_file.get(id).zip(existing.get(id)).is_some_and(|(new, old)| replaces(new, old));
        places.iter().find_map(|place| {
            let name = name(place).filter(|_| !keeps_name(place, existing.get(&place.id)))?;
            let (old_id, new_id) = (*old_ids.get(&(series(&place.id)?, name))?, place.id.as_str());
            (is_replaced(old_id) || is_replaced(new_id)).then_some(Self { name, old_id, new_id })
        })
    }

    /// Whether the place's id can't be trusted. `old` is what the space has under that id.
    pub fn affects(&self, place: &Place, old: Option<&Value>) -> bool {
        series(&place.id) == series(self.old_id) && !keeps_name(place, old)
    }
}

impl fmt::Display for Renumbering<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, old_id, new_id) = (excerpt(self.name), self.old_id, self.new_id);
        write!(
            out,
            "the file's ids seem to be row numbers that have changed: \"{name}\" was {old_id} and is now {new_id}. \
             Give each feature the id that it has in the space"
        )
    }
}

/// What an id has before the number at its end. `None` if it has no number there.
fn series(id: &str) -> Option<&str> {
    Some(id.trim_end_matches(|letter: char| letter.is_ascii_digit())).filter(|start| start.len() < id.len())
}

fn name(place: &Place) -> Option<&str> {
    place.fields.get("name")?.as_str()
}

fn keeps_name(place: &Place, old: Option<&Value>) -> bool {
    old.is_some_and(|old| old["name"].as_str() == name(place))
}

fn replaces(place: &Place, old: &Value) -> bool {
    let shape = |geometry: Option<&Value>| Map::from_iter(geometry.map(|it| ("geometry".to_owned(), it.clone())));
    !keeps_name(place, Some(old))
        && !patch::between(&shape(old.get("geometry")), &shape(place.fields.get("geometry"))).is_empty()
}
