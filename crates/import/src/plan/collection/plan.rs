//! What has to be sent to make a space agree with a collection.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use serde_json::Value;

use super::floor_plan::FloorPlan;
use super::prune::{StaleWorks, WrongFile};
use super::records;
use crate::collection::{Collection, Work};
use crate::files::Fault;
use crate::files::text::excerpt;
use crate::plan::{Put, Tally, by_field};

pub const ROOMS: &[&str] = &["places"];
pub const ARTISTS: &[&str] = &["entities", "artists"];
pub const WORKS: &[&str] = &["publications"];

/// The space's records, by id.
#[derive(Default)]
pub struct Existing {
    places: BTreeMap<String, Value>,
    artists: BTreeMap<String, Value>,
    publications: BTreeMap<String, Value>,
}

impl Existing {
    pub fn new(places: Vec<Value>, artists: Vec<Value>, publications: Vec<Value>) -> Self {
        Self {
            places: by_field("id", places),
            artists: by_field("value", artists),
            publications: by_field("id", publications),
        }
    }

    pub(crate) fn publication(&self, id: &str) -> Option<&Value> {
        self.publications.get(id)
    }
}

#[derive(Default, Serialize)]
pub struct Changes {
    pub works: Tally,
    pub rooms: Tally,
    pub artists: Tally,
    /// The id of each room's place, where that is not the room's own text.
    pub joined: BTreeMap<String, String>,
    pub removed: Vec<String>,
    /// Works of earlier imports that the file no longer shows, and that stay.
    pub left_over: Vec<String>,
    /// Why `--prune` removed nothing.
    pub prune_withheld: Option<&'static str>,
    /// What the plan refuses. It is reported with the rows that could not be read.
    #[serde(skip)]
    pub refused: Vec<Fault>,
    /// The ids of the works that the plan refuses.
    #[serde(skip)]
    pub refused_ids: HashSet<String>,
    #[serde(skip)]
    pub warnings: Vec<Fault>,
}

#[derive(Default)]
pub struct Plan {
    pub rooms: Vec<Put>,
    pub artists: Vec<Put>,
    pub works: Vec<Put>,
    pub removals: Vec<String>,
    /// What is settled before anything is sent.
    pub changes: Changes,
}

impl Plan {
    /// Fails if `prune` is asked for with a file that seems to be the wrong one.
    pub fn draw_up(collection: &Collection, existing: &Existing, name: &str, prune: bool) -> Result<Self, WrongFile> {
        let mut plan = Self::default();
        let floor_plan = FloorPlan::new(&existing.places);
        let places: BTreeMap<_, _> =
            collection.rooms().into_iter().map(|room| (room, floor_plan.place_of(room, collection))).collect();
        let joined = places.iter().filter_map(|(room, place)| Some((*room, *place.as_ref().ok()?)));
        plan.changes.joined =
            joined.filter(|(room, id)| room != id).map(|(room, id)| (room.into(), id.into())).collect();

        let stale = StaleWorks::find(collection, &floor_plan, &existing.publications, name);
        if prune {
            stale.check_file()?;
            plan.changes.prune_withheld = stale.doubt();
        }
        if prune && plan.changes.prune_withheld.is_none() {
            plan.removals = stale.ids;
        } else {
            plan.changes.left_over = stale.ids;
        }

        let (mut rooms, mut artists) = (BTreeMap::new(), BTreeMap::new());
        for work in &collection.works {
            let old = existing.publications.get(&work.id);
            let conflict = old.and_then(|old| conflict(work, old, name));
            let place = match conflict.map_or_else(|| places[work.room.as_str()].clone(), Err) {
                Ok(place) => place,
                Err(cause) => {
                    plan.changes.refused.push(Fault::new(work.origin.clone(), cause));
                    plan.changes.refused_ids.insert(work.id.clone());
                    continue;
                }
            };
            match records::work(work, place, collection, name, old) {
                Some(body) => plan.works.push(Put::new(&work.id, body, old, &work.origin)),
                None => plan.changes.works.unchanged += 1,
            }
            let (_, names) = rooms.entry(place).or_insert((&work.origin, BTreeMap::new()));
            plan.changes.warnings.extend(add_room_names(names, work));
            for (artist, life) in work.artists.iter().filter_map(|artist| collection.artists.get_key_value(artist)) {
                artists.entry(artist).or_insert((life, &work.origin));
            }
        }
        for (room, (origin, names)) in rooms {
            if let Some(other) = floor_plan.namesake(room) {
                let (room, other) = (excerpt(room), excerpt(other));
                let cause = format!("the place \"{room}\" has no shape; delete it, and its works join \"{other}\"");
                plan.changes.warnings.push(Fault::new(origin.clone(), cause));
            }
            let old = existing.places.get(room);
            if old.is_some_and(|old| old["audience"].is_object()) {
                let cause = format!(
                    "the place \"{}\" has an audience, so other visitors can't see it; import its floor plan with --public",
                    excerpt(room)
                );
                plan.changes.warnings.push(Fault::new(origin.clone(), cause));
            }
            match records::room(&names, collection, old) {
                Some(body) => plan.rooms.push(Put::new(room, body, old, origin)),
                None => plan.changes.rooms.unchanged += 1,
            }
        }
        for (artist, (life, origin)) in artists {
            let old = existing.artists.get(artist);
            match records::artist(life, old) {
                Some(body) => plan.artists.push(Put::new(artist, body, old, origin)),
                None => plan.changes.artists.unchanged += 1,
            }
        }
        Ok(plan)
    }

    /// The changes, if the server were to accept every call.
    pub fn foresee(self) -> Changes {
        Changes {
            rooms: self.changes.rooms.after(&self.rooms),
            artists: self.changes.artists.after(&self.artists),
            works: self.changes.works.after(&self.works),
            removed: self.removals,
            ..self.changes
        }
    }
}

/// Adds the translations of the room's name from one of its rows. Warns of one that differs from an earlier row's.
fn add_room_names<'a>(names: &mut BTreeMap<&'a str, &'a str>, work: &'a Work) -> Vec<Fault> {
    let given = work.translations.iter().filter_map(|(language, texts)| Some((language, texts.room.as_deref()?)));
    let differing = given.filter_map(|(language, name)| {
        let first = *names.entry(language).or_insert(name);
        let cause =
            || format!("the room is already called \"{}\" in {language}, not \"{}\"", excerpt(first), excerpt(name));
        (first != name).then(|| Fault::new(work.origin.clone(), cause()))
    });
    differing.collect()
}

/// Why the publication that holds this work's id must not be replaced. One on the topic `art` that no import made
/// is taken to be the same work, entered by hand.
fn conflict(work: &Work, old: &Value, name: &str) -> Option<String> {
    let holder = match records::import_name(old) {
        Some(other) if other != name => format!("a work imported with --name \"{other}\""),
        None if !records::is_art(old) => "a publication that is not a work of art".to_owned(),
        _ => return None,
    };
    Some(format!("the id \"{}\" belongs to {holder}", work.id))
}
