//! What an import read and did.

use serde::Serialize;
use serde_json::json;
use waypost_collection::{Collection, Fault};
use waypost_import::collection::{Changes, missing_fields};

use crate::import::report::{print_faults, print_line};
use crate::show::counted;
use crate::terminal::{say_json, warn};

#[derive(Serialize)]
pub struct Summary {
    on_view: usize,
    not_on_view: usize,
    unreadable_dates: usize,
    without_date: usize,
    /// `None` in a dry run that asked no server.
    pub changes: Option<Changes>,
    failed: Vec<Fault>,
    warnings: Vec<String>,
}

impl Summary {
    pub fn of_reading(collection: &Collection) -> Self {
        let missing = missing_fields(collection)
            .map(|field| format!("no column gives the {field}; name one with --column {field}=COLUMN"));
        let unreadable_dates = collection.unreadable_dates().count();
        Self {
            on_view: collection.works.len(),
            not_on_view: collection.off_view_ids.len(),
            unreadable_dates,
            without_date: collection.works.iter().filter(|work| work.years.is_none()).count() - unreadable_dates,
            changes: None,
            failed: collection.bad_rows.clone(),
            warnings: missing.chain(collection.warnings.iter().map(Fault::to_string)).collect(),
        }
    }

    pub fn add(&mut self, mut changes: Changes) {
        self.failed.append(&mut changes.refused);
        self.failed.sort_by(|one, other| one.origin.cmp(&other.origin));
        self.changes = Some(changes);
    }

    pub fn has_failures(&self) -> bool {
        !self.failed.is_empty()
    }

    pub fn print_json(&self) -> anyhow::Result<()> {
        self.print_faults();
        say_json(&json!(self))
    }

    pub fn print(&self) -> anyhow::Result<()> {
        self.print_faults();
        print_line("on view", &counted(self.on_view as u64, "work"))?;
        print_line("not on view", &format!("{} skipped", self.not_on_view))?;
        print_line("dates", &format!("{} unreadable, {} missing", self.unreadable_dates, self.without_date))?;
        if let Some(changes) = &self.changes {
            print_line("works", &format!("{}, {} removed", changes.works, changes.removed.len()))?;
            print_line("rooms", &changes.rooms)?;
            print_line("artists", &changes.artists)?;
            if !changes.left_over.is_empty() {
                print_line(
                    "no longer shown",
                    &format!("{} kept; --prune removes such works", changes.left_over.len()),
                )?;
            }
        }
        print_line("failed", &counted(self.failed.len() as u64, "row"))
    }

    pub fn print_faults(&self) {
        print_faults(&self.warnings, &self.failed);
        if let Some(doubt) = self.changes.as_ref().and_then(|changes| changes.prune_withheld) {
            warn(format!("error: nothing was pruned: {doubt}"));
        }
    }
}
