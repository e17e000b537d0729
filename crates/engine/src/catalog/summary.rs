//! `select`: a count of publications, or the values of one name with their counts.

use std::collections::BTreeMap;

use waypost_filter::Value;
use waypost_model::{Id, Name, Reads, Scalar, Select, ValueBounds, ValueCount};

use super::Scene;

#[derive(Clone, Debug, PartialEq)]
pub enum Summary {
    Count(u64),
    /// Highest count first, then by value.
    Values {
        of: Id,
        values: Vec<ValueCount>,
    },
}

impl Summary {
    /// `None` when the items themselves are selected.
    pub(crate) fn of<'a>(select: &Select, scenes: impl Iterator<Item = Scene<'a>>) -> Option<Self> {
        Some(match select {
            Select::Items => return None,
            Select::Count => Self::Count(scenes.count() as u64),
            Select::CountOf(name) => Self::Count(tally(name, scenes).len() as u64),
            Select::Values(name, bounds) => {
                Self::Values { of: name.clone(), values: rank(tally(name, scenes), bounds) }
            }
        })
    }

    pub(crate) fn differs_by_reader(select: &Select) -> bool {
        match select {
            Select::Items | Select::Count => false,
            Select::CountOf(name) | Select::Values(name, _) => {
                Name::parse(name).is_ok_and(|name| name.reads().intersects(Reads::READER))
            }
        }
    }
}

/// In how many publications each value occurs.
fn tally<'a>(name: &Id, scenes: impl Iterator<Item = Scene<'a>>) -> BTreeMap<Scalar, u64> {
    let mut counts = BTreeMap::new();
    let Ok(name) = Name::parse(name) else { return counts };
    for scene in scenes {
        let mut values: Vec<Scalar> = match scene.value(&name) {
            Value::List(values) => values.into_iter().filter_map(scalar).collect(),
            Value::JsonList(values) => values.iter().filter_map(Scalar::from_json).collect(),
            value => scalar(value).into_iter().collect(),
        };
        values.sort_unstable();
        values.dedup();
        for value in values {
            *counts.entry(value).or_default() += 1;
        }
    }
    counts
}

fn scalar(value: Value<'_>) -> Option<Scalar> {
    match value {
        Value::Bool(flag) => Some(Scalar::Bool(flag)),
        Value::Number(number) => Some(Scalar::Number(number)),
        Value::Text(text) => Some(Scalar::Text(text.into_owned())),
        _ => None,
    }
}

fn rank(counts: BTreeMap<Scalar, u64>, bounds: &ValueBounds) -> Vec<ValueCount> {
    let allowed = bounds.min.unwrap_or(0)..=bounds.max.unwrap_or(u64::MAX);
    let mut values: Vec<ValueCount> = counts
        .into_iter()
        .filter(|(_, count)| allowed.contains(count))
        .filter(|(value, _)| bounds.among.as_ref().is_none_or(|among| among.binary_search(value).is_ok()))
        .map(|(value, count)| ValueCount { value, count })
        .collect();
    // The sort is stable, so equal counts stay in order of value.
    values.sort_by_key(|value| std::cmp::Reverse(value.count));
    let last_kept = bounds.top.and_then(|top| values.get(usize::try_from(top).ok()?.checked_sub(1)?));
    if let Some(least) = last_kept.map(|value| value.count) {
        values.retain(|value| value.count >= least);
    }
    values
}
