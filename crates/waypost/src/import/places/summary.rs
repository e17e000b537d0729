//! What an import of places read and did.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::json;
use waypost_import::files::Fault;
use waypost_import::geofiles::places::Places;
use waypost_import::plan::Tally;
use waypost_import::plan::places::{Choices, Plan, STAFF_ONLY};

use crate::import::report::{print_faults, print_line};
use crate::show::counted;
use crate::terminal::{say_json, warn};

const AUDIENCES_SHOWN: usize = 10;

#[derive(Serialize)]
pub struct Summary {
    files: usize,
    encodings: BTreeSet<String>,
    read: usize,
    without_shape: usize,
    /// `None` if no server was asked.
    changes: Option<Tally>,
    /// The number of places for each audience. If no server was asked, they all count as new.
    pub visible_to: BTreeMap<String, usize>,
    #[serde(skip)]
    has_chosen_audience: bool,
    pub removed: Vec<String>,
    /// The set's places that have left the files, and that stay.
    left_over: Vec<String>,
    prune_withheld: Option<&'static str>,
    failed: Vec<Fault>,
    warnings: Vec<String>,
}

impl Summary {
    pub fn of_reading(read: &Places, choices: &Choices) -> Self {
        Self {
            files: read.files.len(),
            encodings: read.files.iter().filter_map(|file| file.encoding.clone()).collect(),
            read: read.places.len(),
            without_shape: read.places.iter().filter(|place| !place.has_shape()).count(),
            changes: None,
            visible_to: BTreeMap::new(),
            has_chosen_audience: choices.audience.is_public || choices.audience.lists_anyone(),
            removed: Vec::new(),
            left_over: Vec::new(),
            prune_withheld: None,
            failed: read.bad_rows.clone(),
            warnings: read.warnings.clone(),
        }
    }

    pub fn add(&mut self, plan: Plan) {
        self.failed.extend(plan.refused);
        self.failed.sort_by(|one, other| one.origin.cmp(&other.origin));
        (self.changes, self.visible_to) = (Some(plan.tally), plan.visible_to);
        (self.removed, self.left_over, self.prune_withheld) = (plan.removals, plan.left_over, plan.prune_withheld);
    }

    pub fn has_failures(&self) -> bool {
        !self.failed.is_empty() || self.prune_withheld.is_some()
    }

    pub fn print_faults(&self) {
        print_faults(&self.warnings, &self.failed);
        if let Some(doubt) = self.prune_withheld {
            warn(format!("error: --prune removed nothing: {doubt}"));
        }
    }

    pub fn print_json(&self) -> anyhow::Result<()> {
        say_json(&json!(self))
    }

    pub fn print(&self) -> anyhow::Result<()> {
        let (places, files) = (counted(self.read as u64, "place"), counted(self.files as u64, "file"));
        print_line("read", &format!("{places} in {files}, {} without a shape", self.without_shape))?;
        if !self.encodings.is_empty() {
            print_line("encoding", &Vec::from_iter(self.encodings.iter().map(String::as_str)).join(", "))?;
        }
        if let Some(changes) = &self.changes {
            print_line("places", changes)?;
        }
        for (label, ids) in [("removed", &self.removed), ("no longer listed", &self.left_over)] {
            if !ids.is_empty() {
                print_line(label, &counted(ids.len() as u64, "place"))?;
            }
        }
        for (audience, count) in self.visible_to.iter().take(AUDIENCES_SHOWN) {
            let is_default = audience == STAFF_ONLY && !self.has_chosen_audience;
            let advice = if is_default { "; --public or --to-group shows them to members" } else { "" };
            print_line("visible to", &format!("{audience} ({}){advice}", counted(*count as u64, "place")))?;
        }
        if let Some(more @ 1..) = self.visible_to.len().checked_sub(AUDIENCES_SHOWN) {
            print_line("visible to", &format!("{}, which --json lists", counted(more as u64, "more audience")))?;
        }
        print_line("failed", &counted(self.failed.len() as u64, "row"))
    }
}
