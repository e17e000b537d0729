//! What has to be sent to make a space agree with some files.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use crate::files::Fault;
use crate::geofiles::places::{Place, depths, is_place_field, with_owner_in_audience};
use crate::plan::renumbering::Renumbering;
use crate::plan::{Put, Tally, by_field, patch};

pub const PLACES: &[&str] = &["places"];

#[derive(Default)]
pub struct Plan {
    /// The places to save, by their number of ancestors, so that each is saved after its parent.
    pub generations: BTreeMap<usize, Vec<Put>>,
    /// What is settled before anything is sent.
    pub tally: Tally,
    pub refused: Vec<Fault>,
}

impl Plan {
    pub fn draw_up(places: &[Place], existing: Vec<Value>, create_parents: bool) -> Self {
        let existing = by_field("id", existing);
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
        for place in places.iter().filter(|_| create_parents) {
            if let Some(parent) = place.parent().filter(|parent| !parents.contains_key(parent)) {
                parents.insert(parent, None);
                plan.add(0, Put::new(parent, json!({}), None, &place.origin));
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
            let cause = match (place.parent(), depths[place.id.as_str()]) {
                (Some(parent), _) if !parents.contains_key(parent) => {
                    format!("there is no place \"{parent}\" to be its parent; --create-parents makes one")
                }
                (_, None) => "its parents, with those in the space, would make a cycle".to_owned(),
                (_, Some(depth)) => {
                    match body(place, old) {
                        Some(body) => plan.add(depth, Put::new(&place.id, body, old, &place.origin)),
                        None => plan.tally.unchanged += 1,
                    }
                    continue;
                }
            };
            plan.refused.push(Fault::new(place.origin.clone(), cause));
        }
        plan
    }

    fn add(&mut self, depth: usize, put: Put) {
        self.generations.entry(depth).or_default().push(put);
    }
}

/// The body to send, or `None` if nothing would change. The file decides what it speaks of, and no more.
fn body(place: &Place, old: Option<&Value>) -> Option<Value> {
    let object = |value: Option<&Value>| value.and_then(Value::as_object).cloned().unwrap_or_default();
    let mut before = object(old.cloned().map(with_owner_in_audience).as_ref());
    before.retain(|name, _| is_place_field(name));

    let mut attrs = object(before.get("attrs"));
    for name in &place.blank_attrs {
        attrs.remove(name);
    }
    attrs.extend(object(place.fields.get("attrs")));

    let mut body = before.clone();
    body.extend(place.fields.clone());
    body.insert("attrs".to_owned(), if attrs.is_empty() { Value::Null } else { attrs.into() });
    body.retain(|_, value| !value.is_null());
    let changes = patch::between_records(&before, &body);
    (old.is_none() || !changes.is_empty()).then(|| changes.into())
}
