//! A row's artists, as a clean list.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value};
use waypost_files::text::{is_placeholder, pattern, single_spaced, tidy};
use waypost_files::{Cell, Row, column_key};

use crate::{Columns, Field, Life};

const MAX_ARTISTS: usize = 1000;
/// Where an object that describes an artist keeps the name.
const NAME_KEYS: [&str; 4] = ["fullname", "name", "displayname", "artist"];

pub(crate) struct Artist {
    pub name: String,
    pub life: Life,
}

/// The artists in the order listed, each once.
pub(crate) fn read(row: &Row, columns: &Columns) -> Result<Vec<Artist>, String> {
    let Some(cell) = columns.cell(row, Field::Artists) else { return Ok(Vec::new()) };
    let embedded = embedded_json(cell);
    let items = match embedded.as_ref().unwrap_or(&cell.value) {
        Value::Array(items) => items.as_slice(),
        single => std::slice::from_ref(single),
    };
    let mut listed = Vec::new();
    for item in items {
        match item {
            Value::Null => {}
            Value::String(text) => listed.extend(split(&tidy(text)).into_iter().map(|entry| (entry.to_owned(), None))),
            Value::Object(members) => {
                let name = member(members, &NAME_KEYS)
                    .ok_or_else(|| format!("an artist in `{}` has neither `full_name` nor `name`", cell.column))?;
                listed.push((name, Some(Life::read(|field| member(members, field.usual_keys())))));
            }
            _ => return Err(format!("`{}` holds something other than names", cell.column)),
        }
    }
    let count = listed.len();
    if count > MAX_ARTISTS {
        return Err(format!("`{}` lists more than {MAX_ARTISTS} artists", cell.column));
    }

    let mut artists: Vec<Artist> = Vec::new();
    for (index, (entry, life)) in listed.into_iter().enumerate() {
        if let Some(name) = clean_name(&entry).filter(|name| artists.iter().all(|known| known.name != *name)) {
            let life = life.unwrap_or_else(|| Life::read(|field| nth_of(columns.cell(row, field)?, index, count)));
            artists.push(Artist { name, life });
        }
    }
    Ok(artists)
}

/// A JSON list that was written into a CSV cell.
fn embedded_json(cell: &Cell) -> Option<Value> {
    let text = cell.value.as_str().filter(|text| text.trim_start().starts_with('['))?;
    waypost_json::from_str(text).ok()
}

fn member(members: &Map<String, Value>, keys: &[&str]) -> Option<String> {
    let value = keys.iter().find_map(|key| members.iter().find(|(name, _)| column_key(name) == *key))?.1;
    Some(match value {
        Value::String(text) => tidy(text),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    })
}

/// One artist's share of a column that lists a value for each. With too few values, whose they are is unknown.
fn nth_of(cell: &Cell, index: usize, count: usize) -> Option<String> {
    let text = cell.text()?;
    if count == 1 {
        return Some(text);
    }
    let values = split(&text);
    (values.len() == count).then(|| values[index].to_owned())
}

/// Commas and "and" belong to names, as in "McKim, Mead, and White", so they split nothing.
fn split(text: &str) -> Vec<&str> {
    let has_balanced_brackets = text.matches('(').count() == text.matches(')').count();
    let has_role_per_line = text.lines().all(|line| line.contains(':'));
    let mut depth = 0_usize;
    let is_separator = |letter| {
        match letter {
            '(' if has_balanced_brackets => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && (matches!(letter, ';' | '|') || letter == '\n' && has_role_per_line)
    };
    text.split(is_separator).collect()
}

fn clean_name(entry: &str) -> Option<String> {
    static UNKNOWN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\bunknown\b"));
    static ROLES: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:(?:[^:()0-9]|\([^:()]*\))+: ?)+"));
    let entry = single_spaced(entry);
    let name = ROLES.replace(&entry, "");
    (!is_placeholder(&name) && !UNKNOWN.is_match(&entry)).then(|| name.into_owned())
}
