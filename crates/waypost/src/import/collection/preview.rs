//! `--dry-run`: how the file was read.

use serde_json::{Value, json};
use waypost_import::collection::Collection;
use waypost_import::plan::collection::sources;
use waypost_import::plan::media::Matches;

use super::summary::Summary;
use crate::import::report::print_examples;
use crate::show::{Column, counted, print_table};
use crate::terminal::{say, say_json};

const WORKS_SHOWN: usize = 10;
const FILES_SHOWN: usize = 40;

const WORK_COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("ROOM", "/room"),
    ("TITLE", "/title"),
    ("ARTISTS", "/artists"),
    ("ATTRIBUTION", "/attribution"),
    ("DATED", "/dated"),
    ("FROM", "/years/from"),
    ("TO", "/years/to"),
];

pub fn print(collection: &Collection, matches: Option<&Matches>, summary: &Summary) -> anyhow::Result<()> {
    say(format!("Read as {}.", collection.layout))?;
    say("")?;
    let sources = sources(collection).map(|(name, columns)| json!({"name": name, "columns": columns}));
    print_table(&[("FIELD", "/name"), ("COLUMN", "/columns")], &sources.collect::<Vec<_>>())?;
    say("")?;
    let works = collection.works.iter().take(WORKS_SHOWN).map(|work| {
        let mut shown = json!(work);
        // Names hold commas, so commas would hide where the list was split.
        shown["artists"] = work.artists.join("; ").into();
        shown
    });
    print_table(WORK_COLUMNS, &works.collect::<Vec<_>>())?;
    if collection.works.len() > WORKS_SHOWN {
        say(format!(
            "and {}, which --json lists",
            counted((collection.works.len() - WORKS_SHOWN) as u64, "more work")
        ))?;
    }
    say("")?;
    matches.filter(|matches| !matches.works.is_empty()).map(print_matches).transpose()?;
    print_examples("Columns not read", collection.unused_columns.iter().map(String::as_str).collect())?;
    print_examples("Rooms", collection.rooms())?;
    print_examples("Dates not read", collection.unreadable_dates().collect())?;
    if let Some(changes) = &summary.changes {
        print_examples("Works to remove", changes.removed.iter().map(String::as_str).collect())?;
    }
    say("")?;
    summary.print()?;
    say("This was a dry run: nothing was changed.")
}

fn print_matches(matches: &Matches) -> anyhow::Result<()> {
    let files = matches.works.iter().flat_map(|work| {
        work.files.iter().map(|file| json!({"id": work.id, "slot": file.slot, "from": file.source.name()}))
    });
    print_table(&[("ID", "/id"), ("MEDIA", "/slot"), ("FROM", "/from")], &Vec::from_iter(files.take(FILES_SHOWN)))?;
    if matches.file_count() > FILES_SHOWN {
        say(format!("and {}, which --json lists", counted((matches.file_count() - FILES_SHOWN) as u64, "more file")))?;
    }
    say("")
}

pub fn print_json(collection: &Collection, matches: Option<&Matches>, summary: &Summary) -> anyhow::Result<()> {
    summary.print_faults();
    say_json(&json!({
        "layout": collection.layout,
        "columns": Value::from_iter(sources(collection)),
        "unused_columns": collection.unused_columns,
        "works": collection.works,
        "artists": collection.artists,
        "language": collection.language,
        "media": matches.map(|matches| &matches.works),
        "summary": summary,
    }))
}
