//! The credits that a row lists, each put into words with the role and the qualifier that stand beside it.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value};

use super::credit::{denies_making, is_life, is_plain_role, is_qualifier, is_remark};
use crate::collection::columns::Cells;
use crate::collection::nested::{CHOSEN_NAME, member, parsed};
use crate::collection::work::without_markup;
use crate::collection::{Field, Life};
use crate::files::Cell;
use crate::files::text::{is_placeholder, pattern, single_spaced};

const MAX_ARTISTS: usize = 1000;
/// Where an object that describes an artist keeps each thing.
const NAME_KEYS: [&str; 6] = [CHOSEN_NAME, "fullname", "name", "displayname", "artist", "description"];
const PREFIX_KEYS: [&str; 4] = ["qualifier", "qualification", "prefix", "attribution"];
const ROLE_KEYS: [&str; 2] = ["role", "roles"];

/// A name, and the object that describes its bearer if there is one.
type Listed<'a> = (String, Option<&'a Map<String, Value>>);

pub(super) struct Credit {
    /// The name as it is written in its cell.
    pub written: String,
    prefix: String,
    role: String,
    suffix: String,
    pub life: Life,
}

impl Credit {
    pub fn wording(&self) -> String {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        // "Designed by" says what the role "Designer" does.
        let is_said = self.prefix.ends_with(" by") && !denies_making(&self.role);
        let role = if is_plain_role(&self.role) || is_said || self.role == self.prefix { "" } else { &self.role };
        for (words, is_prefix) in [(self.prefix.as_str(), true), (role, false)] {
            if is_placeholder(words) && words != "?" || is_plain_role(words) {
            } else if is_qualifier(words) || is_prefix && !is_remark(words) {
                before.push(words.to_owned());
            } else {
                after.push(format!("({words})"));
            }
        }
        let parts = [before, vec![self.written.clone(), self.suffix.clone()], after].concat();
        single_spaced(&parts.join(" ")).replace(" ,", ",")
    }

    /// Whether what stands beside the name makes its bearer a sitter, an owner or a former attribution.
    pub fn is_denied(&self) -> bool {
        [&self.prefix, &self.role, &self.suffix].into_iter().any(|words| denies_making(words))
    }
}

/// The credits in the order listed, and any roles or qualifiers that can't be matched with a name.
pub(super) fn read(cell: &Cell, cells: &Cells) -> Result<(Vec<Credit>, Vec<String>), String> {
    let value = parsed(cell);
    let items = match &*value {
        Value::Array(items) => items.as_slice(),
        single => std::slice::from_ref(single),
    };
    let mut listed = Vec::new();
    for item in items {
        match item {
            Value::Null => {}
            Value::String(text) => {
                let entries = split_at_commas(split(&without_markup(text)), cells);
                listed.extend(entries.into_iter().map(|entry| (entry, None)));
            }
            Value::Object(members) => {
                let name = text_in(members, &NAME_KEYS)
                    .ok_or_else(|| format!("an artist in `{}` has neither `full_name` nor `name`", cell.column))?;
                listed.push((name, Some(members)));
            }
            _ => return Err(format!("`{}` holds something other than names", cell.column)),
        }
    }
    let count = listed.len();
    if count > MAX_ARTISTS {
        return Err(format!("`{}` lists more than {MAX_ARTISTS} artists", cell.column));
    }

    const REMARKS: [Field; 3] = [Field::ArtistPrefix, Field::ArtistRole, Field::ArtistSuffix];
    let beside = REMARKS.into_iter().chain(Life::FIELDS);
    let beside: Vec<_> = beside.filter_map(|field| Some((field, shares(cells.get(field)?, count)))).collect();
    let unmatched = beside.iter().filter(|(field, values)| REMARKS.contains(field) && values.len() != count);
    let unmatched = unmatched.flat_map(|(_, values)| values).filter(|words| !is_placeholder(words));
    let unmatched = unmatched.filter(|words| !is_plain_role(words)).cloned().collect();

    let credit = |(index, (written, members)): (usize, Listed)| {
        // With too few or too many values in a column, whose they are is unknown.
        let share = |field| {
            let (_, values) = beside.iter().find(|(known, values)| *known == field && values.len() == count)?;
            Some(values[index].clone())
        };
        let remark = |field, keys: &[&str]| {
            members.and_then(|members| text_in(members, keys)).or_else(|| share(field)).unwrap_or_default()
        };
        Credit {
            written,
            prefix: remark(Field::ArtistPrefix, &PREFIX_KEYS),
            role: remark(Field::ArtistRole, &ROLE_KEYS),
            suffix: remark(Field::ArtistSuffix, &["suffix"]),
            life: Life::read(|field| {
                members.map_or_else(|| share(field), |members| text_in(members, field.usual_keys()))
            }),
        }
    };
    Ok((listed.into_iter().enumerate().map(credit).collect(), unmatched))
}

/// The text of the first of these members that has any. It is empty if all that are there are blank.
fn text_in(members: &Map<String, Value>, keys: &[impl AsRef<str>]) -> Option<String> {
    let texts: Vec<_> = keys.iter().filter_map(|key| member(members, key.as_ref())).map(plain).collect();
    texts.iter().find(|text| !text.is_empty()).or(texts.first()).cloned()
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => single_spaced(&without_markup(text)),
        Value::Number(number) => number.to_string(),
        Value::Array(items) => Vec::from_iter(items.iter().map(plain)).join(", "),
        // A term of a thesaurus, with its id.
        Value::Object(members) => text_in(members, &["value", "name"]).unwrap_or_default(),
        Value::Null | Value::Bool(_) => String::new(),
    }
}

/// The values of a column that lists one for each of `count` artists: "Welsh|Danish", or "(Welsh) (Danish)".
fn shares(cell: &Cell, count: usize) -> Vec<String> {
    if let Value::Array(items) = &cell.value {
        return items.iter().map(plain).collect();
    }
    let text = plain(&cell.value);
    let bracketed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    let values: Vec<_> = match bracketed {
        _ if count > 1 && text.contains('|') => text.split('|').collect(),
        Some(inside) => inside.split(") (").collect(),
        None if count == 1 => vec![text.as_str()],
        None => text.split(';').collect(),
    };
    values.into_iter().map(|value| value.trim().to_owned()).collect()
}

/// Commas and "and" belong to names, as in "McKim, Mead, and White", so they split nothing.
pub(super) fn split(text: &str) -> Vec<String> {
    let text = join_lines(text);
    let has_balanced_brackets = text.matches('(').count() == text.matches(')').count();
    let mut depth = 0_usize;
    let is_separator = |letter| {
        match letter {
            '(' if has_balanced_brackets => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && matches!(letter, ';' | '|')
    };
    text.split(is_separator).map(single_spaced).collect()
}

/// A line may start another credit, give the life of the artist above it, or go on with a name that was wrapped.
fn join_lines(text: &str) -> String {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut joined = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        let starts_with_qualifier = line.match_indices(' ').take(3).any(|(end, _)| is_qualifier(&line[..end]));
        let continues =
            joined.ends_with([';', '|', ':', ',']) || line.starts_with(['(', '&']) || line.starts_with("and ");
        if continues {
            joined.extend([" ", line]);
        } else if line.contains(':') || starts_with_qualifier || joined.ends_with(')') && !is_life(line) {
            joined.extend([";", line]);
        } else if is_life(line) {
            joined.extend([" (", line, ")"]);
        } else {
            joined.extend([" ", line]);
        }
    }
    joined
}

/// MoMA puts commas between artists. Its column of their ids tells how many there are.
fn split_at_commas(entries: Vec<String>, cells: &Cells) -> Vec<String> {
    static ENDING: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)^(?:jr|sr|ii|iii|inc|ltd|llc|co|s\.p\.a|s\.a)\.?$"));
    let count = cells.get(Field::ArtistIds).and_then(Cell::text).map_or(0, |ids| ids.split(", ").count());
    let [entry] = entries.as_slice() else { return entries };
    let mut names: Vec<String> = Vec::new();
    for part in entry.split(", ") {
        match names.last_mut() {
            Some(name) if ENDING.is_match(part) => name.extend([", ", part]),
            _ => names.push(part.to_owned()),
        }
    }
    if count > 1 && names.len() == count { names } else { entries }
}
