//! What an import of places read and did.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::json;
use waypost_import::files::Fault;
use waypost_import::geofiles::places::Places;
use waypost_import::plan::Tally;

use crate::import::report::{print_faults, print_line};
use crate::show::counted;
use crate::terminal::say_json;

#[derive(Serialize)]
pub struct Summary {
    files: usize,
    encodings: BTreeSet<String>,
    read: usize,
    without_shape: usize,
    /// `None` in a dry run.
    pub changes: Option<Tally>,
    pub failed: Vec<Fault>,
    warnings: Vec<String>,
}

impl Summary {
    pub fn of_reading(read: &Places) -> Self {
        Self {
            files: read.files.len(),
            encodings: read.files.iter().filter_map(|file| file.encoding.clone()).collect(),
            read: read.places.len(),
            without_shape: read.places.iter().filter(|place| !place.has_shape()).count(),
            changes: None,
            failed: read.bad_rows.clone(),
            warnings: read.warnings.clone(),
        }
    }

    pub fn print_faults(&self) {
        print_faults(&self.warnings, &self.failed);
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
        print_line("failed", &counted(self.failed.len() as u64, "row"))
    }
}
