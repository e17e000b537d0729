//! `--dry-run`: how the files were read.

use std::collections::BTreeSet;

use serde_json::json;
use waypost_import::geofiles::places::{Place, Places};

use super::summary::Summary;
use crate::import::report::print_examples;
use crate::show::{Column, counted, print_table};
use crate::terminal::{say, say_json};

const PLACES_SHOWN: usize = 10;

const PLACE_COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("NAME", "/name"),
    ("KIND", "/kind"),
    ("PARENT", "/parent"),
    ("LEVEL", "/level"),
    ("SHAPE", "/geometry/type"),
    ("RADIUS", "/radius_m"),
];

pub fn print(read: &Places, summary: &Summary) -> anyhow::Result<()> {
    read.files.iter().try_for_each(|file| say(format!("Read {} as {}.", file.name, file.layout)))?;
    say("")?;
    if !read.field_properties.is_empty() {
        let sources = read.field_properties.iter().map(|(field, names)| json!({"field": field, "names": names}));
        print_table(&[("FIELD", "/field"), ("PROPERTY", "/names")], &sources.collect::<Vec<_>>())?;
        say("")?;
    }
    print_table(PLACE_COLUMNS, &read.places.iter().take(PLACES_SHOWN).map(|place| json!(place)).collect::<Vec<_>>())?;
    if let Some(more @ 1..) = read.places.len().checked_sub(PLACES_SHOWN) {
        say(format!("and {}, which --json lists", counted(more as u64, "more place")))?;
    }
    say("")?;
    let attrs = read.places.iter().filter_map(|place| place.fields.get("attrs")?.as_object());
    print_examples("Attributes", attrs.flat_map(|attrs| attrs.keys().map(String::as_str)).collect())?;
    let ids: BTreeSet<_> = read.places.iter().map(|place| place.id.as_str()).collect();
    let parents = read.places.iter().filter_map(Place::parent).filter(|parent| !ids.contains(parent));
    print_examples("Parents that the files do not hold", parents.collect())?;
    print_examples("Places to remove", summary.removed.iter().map(String::as_str).collect())?;
    summary.print()?;
    say("This was a dry run: nothing was changed.")
}

pub fn print_json(read: &Places, summary: &Summary) -> anyhow::Result<()> {
    say_json(&json!({
        "files": read.files,
        "properties": read.field_properties,
        "places": read.places,
        "summary": summary,
    }))
}
