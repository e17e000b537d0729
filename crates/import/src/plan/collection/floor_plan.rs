//! Finds each of a file's rooms among the places that a space already has.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::iter::successors;

use serde_json::Value;

use crate::collection::{Collection, is_private, is_private_kind, room_key};
use crate::files::text::{excerpt, listed};

/// The ids of the venue's places, by what a room may call them. Members' own places are left out.
pub struct FloorPlan<'a> {
    places: &'a BTreeMap<String, Value>,
    by_alias: HashMap<&'a str, &'a str>,
    /// By the [`room_key`] of the id, of an alias and of the name, in the order in which they are tried.
    by_key: [HashMap<String, BTreeSet<&'a str>>; 3],
}

impl<'a> FloorPlan<'a> {
    pub fn new(places: &'a BTreeMap<String, Value>) -> Self {
        let mut plan = Self { places, by_alias: HashMap::new(), by_key: Default::default() };
        for (id, place) in places.iter().filter(|(_, place)| place["owner"].is_null()) {
            let aliases = Vec::from_iter(place["aliases"].as_array().into_iter().flatten().filter_map(Value::as_str));
            plan.by_alias.extend(aliases.iter().map(|alias| (*alias, id.as_str())));
            let names = [vec![id.as_str()], aliases, Vec::from_iter(place["name"].as_str())];
            for (index, names) in plan.by_key.iter_mut().zip(names) {
                for name in names {
                    index.entry(room_key(name)).or_default().insert(id);
                }
            }
        }
        plan
    }

    /// The id of the room's place, which is the room's own text if there is none yet. An error fails the room's rows.
    pub fn place_of(&self, room: &'a str, collection: &Collection) -> Result<&'a str, String> {
        let key = room_key(room);
        let exact = self.places.contains_key(room).then_some(room).or_else(|| self.by_alias.get(room).copied());
        let id = match (exact, self.by_key.iter().find_map(|index| index.get(&key))) {
            (Some(id), _) => id,
            (None, Some(ids)) if ids.len() > 1 => {
                let (room, ids) = (excerpt(room), listed(ids.iter().copied()));
                return Err(format!("the room \"{room}\" could be any of the places {ids}; give one that alias"));
            }
            (None, ids) => ids.and_then(BTreeSet::first).copied().unwrap_or(room),
        };
        let outwards = successors(Some(id), |id| self.member(id, "parent")).take(self.places.len() + 1);
        // Visitors are shown a place's name, and not the file's code for it.
        let named = outwards.map(|id| (id, self.member(id, "name").unwrap_or(id)));
        // Confirming a place answers for all that it lies in.
        let is_confirmed = |name: &str| collection.confirmed_rooms.contains(&room_key(name));
        for (place, name) in named.take_while(|(_, name)| !is_confirmed(room) && !is_confirmed(name)) {
            let kind = self.member(place, "kind").filter(|kind| is_private_kind(kind));
            if kind.is_some() || is_private(name) {
                let (room, name, is) = (excerpt(room), excerpt(name), if place == id { "is" } else { "is in" });
                let kind = kind.map(|kind| format!(" of kind `{}`", excerpt(kind))).unwrap_or_default();
                return Err(format!(
                    "the room \"{room}\" {is} the place \"{name}\"{kind}, which reads as closed to the public; \
                     name it with --on-view or --off-view"
                ));
            }
        }
        Ok(id)
    }

    fn member(&self, id: &str, name: &str) -> Option<&'a str> {
        self.places.get(id)?[name].as_str()
    }

    /// A place with a shape that has this name, where the place with this id has no shape. An import that came before
    /// the floor plan leaves such a pair.
    pub fn namesake(&self, id: &str) -> Option<&'a str> {
        let has_shape = |id: &str| self.places.get(id).is_some_and(|place| !place["geometry"].is_null());
        let named = self.by_key[1..].iter().filter_map(|index| index.get(&room_key(id))).flatten();
        named.copied().find(|other| has_shape(other)).filter(|_| !has_shape(id))
    }
}
