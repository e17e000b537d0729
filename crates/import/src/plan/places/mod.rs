//! What has to be sent to make a space agree with some files.

mod audience;
mod prune;
mod renumbering;

use std::collections::{BTreeMap, HashMap};

use serde_json::{Map, Value, json};

pub use self::audience::{Audience, STAFF_ONLY};
use self::renumbering::Renumbering;
use crate::files::Fault;
use crate::files::text::excerpt;
use crate::geofiles::places::{Error, Place, Places, depths, is_place_field, with_owner_in_audience};
use crate::plan::{MARK, Put, Tally, by_field, patch};

pub const PLACES: &[&str] = &["places"];

/// Why nothing is pruned after a row has failed.
pub const ROW_FAILED: &str = "a row failed, so the import is not complete";

#[derive(Default)]
pub struct Choices {
    pub create_parents: bool,
    pub audience: Audience,
    /// The name of the set that the places join. Only a set's places are ever deleted.
    pub set: Option<String>,
    pub prune: bool,
}

#[derive(Default)]
pub struct Plan {
    /// The places to save, by their number of ancestors, so that each is saved after its parent.
    pub generations: BTreeMap<usize, Vec<Put>>,
    /// The places to delete, once every other is saved.
    pub removals: Vec<String>,
    /// The set's places that have left the files, and that stay.
    pub left_over: Vec<String>,
    /// Why `--prune` removes nothing.
    pub prune_withheld: Option<&'static str>,
    /// Who will see the files' places, in words, with the number of places for each audience.
    pub visible_to: BTreeMap<String, usize>,
    /// What is settled before anything is sent.
    pub tally: Tally,
    pub refused: Vec<Fault>,
}

impl Plan {
    pub fn draw_up(read: &Places, existing: Vec<Value>, choices: &Choices) -> Result<Self, Error> {
        let (places, existing) = (&*choices.audience.respelled(&read.places), by_field("id", existing));
        choices.audience.check(places)?;
        // Each place's parent once the import is done.
        let mut parents: HashMap<_, _> =
            existing.iter().map(|(id, old)| (id.as_str(), old["parent"].as_str())).collect();
        for place in places {
            let parent = parents.entry(&place.id).or_default();
            if place.fields.contains_key("parent") {
                *parent = place.parent();
            }
        }

        let mut plan = Self::default();
        for place in places.iter().filter(|_| choices.create_parents) {
            if let Some(parent) = place.parent().filter(|parent| !parents.contains_key(parent)) {
                parents.insert(parent, None);
                let audience = choices.audience.of_new_parent();
                let body = Map::from_iter(audience.map(|audience| ("audience".to_owned(), audience)));
                plan.add(0, Put::new(parent, body.into(), None, &place.origin));
            }
        }
        let depths = depths(&parents);
        let renumbering = Renumbering::find(places, &existing);
        for place in places {
            let old = existing.get(&place.id);
            if let Some(renumbering) = renumbering.as_ref().filter(|found| found.affects(place, old)) {
                plan.refused.push(Fault::new(place.origin.clone(), renumbering.to_string()));
                continue;
            }
            let other_set =
                old.and_then(prune::set_of).filter(|other| choices.set.as_ref().is_some_and(|set| set != other));
            let cause = match (other_set, place.parent(), depths[place.id.as_str()]) {
                (Some(other), ..) => format!(
                    "the id \"{}\" belongs to the set \"{}\"; --id-prefix keeps two sets apart",
                    excerpt(&place.id),
                    excerpt(other)
                ),
                (_, Some(parent), _) if !parents.contains_key(parent) => {
                    format!("there is no place \"{parent}\" to be its parent; --create-parents makes one")
                }
                (.., None) => "its parents, with those in the space, would make a cycle".to_owned(),
                (.., Some(depth)) => {
                    let audience = choices.audience.of(place, old);
                    *plan.visible_to.entry(choices.audience.in_words(audience.as_ref(), place)).or_default() += 1;
                    match body(place, old, audience, choices.set.as_deref()) {
                        Some(body) => plan.add(depth, Put::new(&place.id, body, old, &place.origin)),
                        None => plan.tally.unchanged += 1,
                    }
                    continue;
                }
            };
            plan.refused.push(Fault::new(place.origin.clone(), cause));
        }
        plan.removals =
            choices.set.as_ref().map(|set| prune::stale(places, &existing, &parents, set)).unwrap_or_default();
        if !choices.prune {
            plan.left_over = std::mem::take(&mut plan.removals);
        } else if !read.bad_rows.is_empty() || !plan.refused.is_empty() {
            plan.withhold_prune(ROW_FAILED);
        } else if places.is_empty() || read.files.iter().any(|file| file.is_empty) {
            plan.withhold_prune("a file holds no places");
        }
        Ok(plan)
    }

    pub fn withhold_prune(&mut self, doubt: &'static str) {
        self.left_over.append(&mut self.removals);
        self.prune_withheld.get_or_insert(doubt);
    }

    fn add(&mut self, depth: usize, put: Put) {
        self.generations.entry(depth).or_default().push(put);
    }
}

/// The body to send, or `None` if nothing would change. The file decides what it speaks of, and no more.
fn body(place: &Place, old: Option<&Value>, audience: Option<Value>, set: Option<&str>) -> Option<Value> {
    let object = |value: Option<&Value>| value.and_then(Value::as_object).cloned().unwrap_or_default();
    let mut before = object(old.cloned().map(with_owner_in_audience).as_ref());
    before.retain(|name, _| is_place_field(name));

    let mut attrs = object(before.get("attrs"));
    for name in &place.blank_attrs {
        attrs.remove(name);
    }
    attrs.extend(object(place.fields.get("attrs")));
    attrs.extend(set.map(|set| (MARK.to_owned(), json!(set))));

    let mut body = before.clone();
    body.extend(place.fields.clone());
    body.insert("attrs".to_owned(), if attrs.is_empty() { Value::Null } else { attrs.into() });
    body.insert("audience".to_owned(), audience.into());
    body.retain(|_, value| !value.is_null());
    let changes = patch::between_records(&before, &body);
    (old.is_none() || !changes.is_empty()).then(|| changes.into())
}
