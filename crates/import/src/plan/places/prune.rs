//! The places that an earlier import put in a set, and that its files no longer hold.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde_json::Value;

use crate::geofiles::places::Place;
use crate::plan::MARK;

/// A member's place is in no set, whatever its attributes say.
pub fn set_of(place: &Value) -> Option<&str> {
    place["attrs"][MARK].as_str().filter(|_| place["owner"].is_null())
}

/// `parents` has each place's parent once the import is done. An ancestor of a place that stays is not stale.
pub fn stale(
    places: &[Place],
    existing: &BTreeMap<String, Value>,
    parents: &HashMap<&str, Option<&str>>,
    set: &str,
) -> Vec<String> {
    let in_files: HashSet<_> = places.iter().map(|place| place.id.as_str()).collect();
    let in_set = existing.iter().filter(|(_, old)| set_of(old) == Some(set)).map(|(id, _)| id.as_str());
    let mut stale: BTreeSet<_> = in_set.filter(|id| !in_files.contains(id)).collect();
    let mut staying = Vec::from_iter(parents.keys().copied().filter(|id| !stale.contains(id)));
    while let Some(id) = staying.pop() {
        staying.extend(parents[id].filter(|parent| stale.remove(parent)));
    }
    stale.into_iter().map(str::to_owned).collect()
}
