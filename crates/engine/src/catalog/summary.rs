//! `select`: a count of publications, or the values of one name with their counts.

use std::collections::BTreeMap;

use waypost_filter::{Value, composed};
use waypost_model::{FilterName, Id, Name, Reads, Scalar, Select, ValueBounds, ValueCount};

use super::FilterInputs;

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
    pub(crate) fn of<'a>(select: &Select, inputs: impl Iterator<Item = FilterInputs<'a>>) -> Option<Self> {
        Some(match select {
            Select::Items => return None,
            Select::Count => Self::Count(inputs.count() as u64),
            Select::CountOf(name) => Self::Count(Tally::of(name, inputs).len() as u64),
            Select::Values(name, bounds) => Tally::of(name, inputs).summary(name, bounds),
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

/// In how many publications each value occurs, in order of value.
#[derive(Debug, Default)]
pub(crate) struct Tally(Vec<ValueCount>);

impl Tally {
    pub fn of<'a>(name: &Id, inputs: impl Iterator<Item = FilterInputs<'a>>) -> Self {
        let Ok(name) = Name::parse(name) else { return Self::default() };
        let mut counts = BTreeMap::new();
        for each in inputs {
            let mut values: Vec<Scalar> = match each.value(&name) {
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
        Self(counts.into_iter().map(|(value, count)| ValueCount { value, count }).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn summary(&self, of: &Id, bounds: &ValueBounds) -> Summary {
        let allowed = bounds.min.unwrap_or(0)..=bounds.max.unwrap_or(u64::MAX);
        let find = |value: &Scalar| self.0.get(self.0.binary_search_by(|counted| counted.value.cmp(value)).ok()?);
        let mut values: Vec<ValueCount> = match &bounds.among {
            Some(among) => {
                let find_composed = |value: &Scalar| match value {
                    Scalar::Text(text) if !text.is_ascii() => find(&Scalar::Text(composed(text).into())),
                    _ => find(value),
                };
                let mut found = Vec::from_iter(among.iter().filter_map(find_composed).cloned());
                // Converting to NFC may have changed the order, or made two values equal.
                found.sort_by(|one, other| one.value.cmp(&other.value));
                found.dedup();
                found
            }
            None => self.0.clone(),
        };
        values.retain(|value| allowed.contains(&value.count));
        // The sort is stable, so equal counts stay in order of value.
        values.sort_by_key(|value| std::cmp::Reverse(value.count));
        let last_kept = bounds.top.and_then(|top| values.get(usize::try_from(top).ok()?.checked_sub(1)?));
        if let Some(least) = last_kept.map(|value| value.count) {
            values.retain(|value| value.count >= least);
        }
        Summary::Values { of: of.clone(), values }
    }
}

fn scalar(value: Value<'_>) -> Option<Scalar> {
    match value {
        Value::Bool(flag) => Some(Scalar::Bool(flag)),
        Value::Number(number) => Some(Scalar::Number(number)),
        Value::Text(text) => Some(Scalar::Text(text.into())),
        _ => None,
    }
}
