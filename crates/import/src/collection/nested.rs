//! Values inside a column's lists and objects, such as `creators.description`.

use std::borrow::Cow;

use serde_json::{Map, Value};

use crate::files::{Cell, Row, column_key};

/// The member under which [`Path::cell`] puts the chosen name of each artist.
pub(crate) const CHOSEN_NAME: &str = "chosenname";

/// A column's name with dots in it.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    written: String,
    /// Of the whole name. A column that has this very name, as in a flattened export, comes first.
    key: String,
    pub root: String,
    steps: Vec<String>,
    /// Whether the other members of the last object are kept, since an artist's role stands beside the name.
    keeps_siblings: bool,
}

impl Path {
    pub fn parse(name: &str, keeps_siblings: bool) -> Option<Self> {
        let (root, steps) = name.split_once('.')?;
        Some(Self {
            written: name.to_owned(),
            key: column_key(name),
            root: column_key(root),
            steps: steps.split('.').map(column_key).collect(),
            keeps_siblings,
        })
    }

    /// What the path leads to in this row, as a cell of its own.
    pub fn cell(&self, row: &Row) -> Option<Cell> {
        let root = parsed(row.get(&self.root)?);
        if row.cells.iter().any(|cell| *cell.key == self.key) {
            return None;
        }
        let (last, parents) = self.steps.split_last()?;
        let holders = parents.iter().fold(vec![&*root], |values, step| {
            values.into_iter().flat_map(|value| children(value, step)).map(|(_, child)| child).collect()
        });
        let shown = |(siblings, value): (Option<&Map<String, Value>>, &Value)| match siblings {
            Some(siblings) if self.keeps_siblings && value.is_string() => {
                Value::from_iter(siblings.clone().into_iter().chain([(CHOSEN_NAME.to_owned(), value.clone())]))
            }
            _ => value.clone(),
        };
        let mut found: Vec<_> = holders.into_iter().flat_map(|holder| children(holder, last)).map(shown).collect();
        let value = if found.len() > 1 { found.into() } else { found.pop()? };
        Some(Cell { column: self.written.as_str().into(), key: self.key.as_str().into(), value })
    }
}

/// Each value that one step leads to, with the object that holds it. A number picks from a list, counting from 0.
fn children<'a>(value: &'a Value, step: &str) -> Vec<(Option<&'a Map<String, Value>>, &'a Value)> {
    match (value, step.parse::<usize>()) {
        (Value::Array(items), Ok(index)) => Vec::from_iter(items.get(index).map(|item| (None, item))),
        (Value::Array(items), Err(_)) => items.iter().flat_map(|item| children(item, step)).collect(),
        (Value::Object(members), _) => Vec::from_iter(member(members, step).map(|child| (Some(members), child))),
        _ => Vec::new(),
    }
}

pub(crate) fn member<'a>(members: &'a Map<String, Value>, key: &str) -> Option<&'a Value> {
    members.iter().find(|(name, _)| column_key(name) == key).map(|(_, value)| value)
}

/// A cell's value, or the JSON list or object that was written into it as text.
pub(crate) fn parsed(cell: &Cell) -> Cow<'_, Value> {
    let text = cell.value.as_str().filter(|text| text.trim_start().starts_with(['[', '{']));
    text.and_then(|text| waypost_json::from_str(text).ok()).map_or(Cow::Borrowed(&cell.value), Cow::Owned)
}

/// Takes a work out of an API's envelope, such as `{"data": {…}, "info": {…}}`.
pub(crate) fn unwrap_envelope(row: &mut Row, is_id: impl Fn(&str) -> bool) {
    if row.cells.iter().any(|cell| is_id(&cell.key)) {
        return;
    }
    let objects = row.cells.iter().filter_map(|cell| cell.value.as_object());
    let mut works = objects.filter(|members| members.keys().any(|name| is_id(&column_key(name))));
    if let (Some(work), None) = (works.next(), works.next()) {
        let cell = |(name, value): (&String, &Value)| Cell {
            column: name.as_str().into(),
            key: column_key(name).into(),
            value: value.clone(),
        };
        let cells: Vec<_> = work.iter().map(cell).collect();
        // What stands beside the work may still say that it is not on view.
        row.cells.splice(0..0, cells);
    }
}
