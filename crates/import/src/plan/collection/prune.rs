//! The works that an earlier import made and the file no longer shows, and whether it is safe to remove them.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::floor_plan::FloorPlan;
use super::records::import_name;
use crate::collection::{Collection, Work};

#[derive(Debug, thiserror::Error)]
#[error(
    "--prune would remove {count} {}, and this file shows none of the works imported before; nothing was changed\n\
     hint: give another collection its own --name. To replace this one, import once without --prune",
    if *count == 1 { "work" } else { "works" }
)]
pub struct WrongFile {
    count: usize,
}

pub struct StaleWorks<'a> {
    pub ids: Vec<String>,
    collection: &'a Collection,
    /// Whether the file shows some work that was imported before.
    is_familiar: bool,
}

impl<'a> StaleWorks<'a> {
    pub fn find(
        collection: &'a Collection,
        floor_plan: &FloorPlan<'a>,
        publications: &BTreeMap<String, Value>,
        name: &str,
    ) -> Self {
        let on_view: HashMap<&String, &Work> = collection.works.iter().map(|work| (&work.id, work)).collect();
        let mut stale = Self { ids: Vec::new(), collection, is_familiar: false };
        for (id, old) in publications.iter().filter(|(_, old)| import_name(old) == Some(name)) {
            let is_in =
                |room: &'a str| floor_plan.place_of(room, collection).is_ok_and(|place| old["places"][0] == place);
            match on_view.get(id) {
                // An id alone proves little, since many museums number their works from 1.
                Some(&work) if !stale.is_familiar => stale.is_familiar = has_title(work, old) || is_in(&work.room),
                Some(_) => {}
                // A forgotten `--on-view` must not empty a gallery.
                None if collection.unconfirmed.get(id).is_some_and(|room| is_in(room)) => stale.is_familiar = true,
                None if collection.bad_ids.contains(id) => {}
                None => stale.ids.push(id.clone()),
            }
        }
        stale
    }

    /// The caller must load nothing if this fails, or the wrong file would look familiar at the next try.
    pub fn check_file(&self) -> Result<(), WrongFile> {
        let accounts_for_all = self.ids.iter().all(|id| self.collection.off_view_ids.contains(id));
        if self.is_familiar || accounts_for_all { Ok(()) } else { Err(WrongFile { count: self.ids.len() }) }
    }

    /// Why it is not certain that these works have left.
    pub fn doubt(&self) -> Option<&'static str> {
        (self.collection.has_nameless_bad_row && !self.ids.is_empty())
            .then_some("a row failed whose id is unknown, so a work that seems to have left may be that row")
    }
}

fn has_title(work: &Work, old: &Value) -> bool {
    work.title.as_ref().is_some_and(|title| old["title"] == *title)
}
