//! Saving and deleting places.

use std::rc::Rc;

use waypost_engine::Target;
use waypost_model::{Code, Id, PlaceRecord};

use super::{
    Model, Outcome,
    calls::saved,
    found, require, require_at,
    world::{Place, Serial, User, World},
};
use crate::harness::Answer;

const MAX_DEPTH: usize = 64;

impl Model {
    pub(super) fn save_place(&mut self, caller: &User, target: Target, record: PlaceRecord) -> Outcome {
        let (Target::Named(id) | Target::Picked(id)) = target.clone();
        let old = self.world.place_named(&id).cloned();
        let mut owner = old.as_ref().and_then(|old| old.owner);
        if let Target::Named(_) = target {
            require(!caller.is_member() || owner == Some(caller.serial), Code::Forbidden)?;
        } else if caller.is_member() {
            owner = Some(caller.serial);
            let owned = self.world.places.values().filter(|place| place.owner == owner).count();
            require(owned < self.quotas.places, Code::QuotaExceeded)?;
        }
        require_at(owner.is_none() || record.parent.is_none(), Code::Forbidden, "/parent")?;
        require_at(owner.is_none() || record.aliases.is_empty(), Code::Forbidden, "/aliases")?;
        if let Some(parent) = &record.parent {
            let parent = self.world.place_named(parent);
            require_at(parent.is_some(), Code::UnknownPlace, "/parent")?;
            let above = self.world.line(parent.unwrap().serial);
            require_at(old.iter().all(|old| !above.contains(&old.serial)), Code::ParentCycle, "/parent")?;
        }

        let serial = old.as_ref().map_or_else(|| self.new_serial(), |old| old.serial);
        let mut world = self.world.clone();
        world.places.insert(serial, Place { serial, id: id.clone(), record: record.clone(), owner }.into());
        require_at(world.places.keys().all(|place| world.depth(*place) <= MAX_DEPTH), Code::OverLimit, "/parent")?;
        let holders = |alias| world.places.values().filter(|place| place.record.aliases.contains(alias)).count();
        require_at(record.aliases.iter().all(|alias| holders(alias) == 1), Code::AliasTaken, "/aliases")?;
        self.world = world;
        Ok(saved(id, old.map(|old| old.record.clone()), &record))
    }

    pub(super) fn delete_place(&mut self, caller: &User, id: &Id) -> Outcome {
        let place = self.world.find_place(caller, id)?;
        require(!caller.is_member() || place.owner == Some(caller.serial), Code::Forbidden)?;
        self.world.remove_place(place.serial);
        Ok(Answer::Done)
    }
}

impl World {
    pub fn find_place(&self, reader: &User, id: &Id) -> Outcome<&Rc<Place>> {
        found(self.place_named(id).filter(|place| self.knows(reader, place.serial)))
    }

    pub fn name_places(&self, reader: &User, ids: &[Id], pointer: &str) -> Outcome<Vec<Serial>> {
        let unknown = |index| Answer::Refused(Code::UnknownPlace, Some(format!("{pointer}/{index}")));
        let places = ids.iter().map(|id| self.find_place(reader, id));
        places.enumerate().map(|(index, place)| place.map(|place| place.serial).map_err(|_| unknown(index))).collect()
    }

    pub fn remove_place(&mut self, serial: Serial) {
        let parent = self.line(serial).get(1).copied();
        let removed = self.places.remove(&serial).unwrap();
        for child in self.places.values_mut().filter(|place| place.record.parent.as_ref() == Some(&removed.id)) {
            Rc::make_mut(child).record.parent = removed.record.parent.clone();
        }
        for user in self.users.values_mut().filter(|user| user.named == Some(serial)) {
            Rc::make_mut(user).named = parent;
        }
    }

    /// From the place up. Empty for a deleted one.
    pub fn line(&self, place: Serial) -> Vec<Serial> {
        let line =
            std::iter::successors(self.places.get(&place), |place| self.place_named(place.record.parent.as_ref()?));
        line.map(|place| place.serial).collect()
    }

    pub fn depth(&self, place: Serial) -> usize {
        self.line(place).len()
    }

    /// Sorted.
    pub fn place_ids(&self, places: impl IntoIterator<Item = Serial>) -> Vec<Id> {
        let mut ids: Vec<Id> = places.into_iter().map(|place| self.places[&place].id.clone()).collect();
        ids.sort();
        ids
    }
}
