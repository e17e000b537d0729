//! Works out the calls that make a space agree with a file.
//!
//! It is given the space's records as the API shows them, and makes no call itself: the command line or the console does.

pub mod collection;
pub mod media;
pub mod patch;
pub mod places;
pub mod users;

use std::{collections::BTreeMap, fmt};

use serde::Serialize;
use serde_json::Value;

use crate::files::Origin;

/// The attribute that names the import that a record belongs to.
const MARK: &str = "imported_as";

pub struct Put {
    pub id: String,
    /// The rest of the path, for a record that belongs to the one with this id.
    below: &'static [&'static str],
    /// The whole of a new record, or a merge patch of the old one.
    pub body: Value,
    /// The record that it changes.
    pub old: Option<Value>,
    /// The first row that needs this record, to name if the server refuses it.
    pub origin: Origin,
}

impl Put {
    fn new(id: &str, body: Value, old: Option<&Value>, origin: &Origin) -> Self {
        Self { id: id.to_owned(), below: &[], body, old: old.cloned(), origin: origin.clone() }
    }

    /// The segments of the record's path. `list` is the path of the list that has the id.
    pub fn path(&self, list: &[&str]) -> Vec<String> {
        [list, &[self.id.as_str()], self.below].concat().into_iter().map(str::to_owned).collect()
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub created: usize,
    pub updated: usize,
    pub unchanged: usize,
}

impl Tally {
    pub fn count(&mut self, is_new: bool) {
        *(if is_new { &mut self.created } else { &mut self.updated }) += 1;
    }

    /// If the server were to accept all of these.
    #[must_use]
    pub fn after<'a>(mut self, puts: impl IntoIterator<Item = &'a Put>) -> Self {
        puts.into_iter().for_each(|put| self.count(put.old.is_none()));
        self
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} created, {} updated, {} unchanged", self.created, self.updated, self.unchanged)
    }
}

fn by_field(field: &str, records: Vec<Value>) -> BTreeMap<String, Value> {
    records.into_iter().filter_map(|record| Some((record[field].as_str()?.to_owned(), record))).collect()
}
