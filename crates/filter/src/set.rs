//! Arrays as sets. Short ones are scanned, which allocates nothing; long ones are sorted, which avoids quadratic time.

use std::cmp::Ordering;
use std::sync::Arc;

use serde_json::{Map, Value as Json};

use crate::Value;
use crate::compare::{Truth, any, scalar_order};
use crate::value::Elements;

const MAX_SCANNED_ELEMENTS: usize = 16;

/// Sorted, distinct values. NULLs, objects and geometries equal nothing, so every one of them is distinct.
#[derive(Debug)]
pub(crate) struct Set<'a>(Vec<Value<'a>>);

impl<'a> Set<'a> {
    pub fn new(mut values: Vec<Value<'a>>) -> Self {
        values.sort_unstable_by(total_order);
        values.dedup_by(|a, b| same(a, b));
        Self(values)
    }

    pub fn members(&self) -> &[Value<'a>] {
        &self.0
    }

    fn has(&self, value: &Value) -> bool {
        can_be_equal(value) && self.0.binary_search_by(|member| total_order(member, value)).is_ok()
    }

    /// For a set of scalars, `value = member` for each member, joined by OR.
    pub fn any_equals(&self, value: &Value) -> Truth {
        // Many texts read as the same instant, so a search would miss them.
        if matches!(value, Value::Instant(_)) {
            return any(self.0.iter().map(|member| scalar_order(member, value).map(Ordering::is_eq)));
        }
        if self.has(value) {
            return Some(true);
        }
        // Members are sorted by type first, so one of another type would be at an end.
        let mut ends = self.0.first().into_iter().chain(self.0.last());
        ends.all(|member| scalar_order(member, value).is_some()).then_some(false)
    }
}

/// An operand of an array function.
#[derive(Clone, Copy)]
pub(crate) enum Members<'a> {
    Sorted(&'a Set<'a>),
    Unsorted(Elements<'a>),
}

impl<'a> Members<'a> {
    fn elements(self) -> Elements<'a> {
        match self {
            Self::Sorted(set) => Elements::Values(&set.0),
            Self::Unsorted(elements) => elements,
        }
    }

    /// Whether looking for some element of `others` among these gives the answer `found`.
    fn some_search_gives(self, found: bool, others: Members) -> bool {
        let others = others.elements();
        let search = |set: &Set| others.iter().any(|other| set.has(&other) == found);
        match self {
            Self::Sorted(set) => search(set),
            Self::Unsorted(own) if own.len().min(others.len()) <= MAX_SCANNED_ELEMENTS => {
                others.iter().any(|other| own.iter().any(|element| same(&element, &other)) == found)
            }
            Self::Unsorted(own) => search(&Set::new(own.iter().collect())),
        }
    }

    fn contains(self, others: Members) -> bool {
        !self.some_search_gives(false, others)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Relation {
    Contains,
    ContainedBy,
    Equals,
    Overlaps,
}

impl Relation {
    pub fn holds(self, left: Members, right: Members) -> bool {
        match self {
            Self::Contains => left.contains(right),
            Self::ContainedBy => right.contains(left),
            Self::Equals => right.contains(left) && left.contains(right),
            Self::Overlaps if matches!(left, Members::Sorted(_)) => left.some_search_gives(true, right),
            Self::Overlaps => right.some_search_gives(true, left),
        }
    }
}

pub(crate) fn count_distinct(elements: Elements) -> usize {
    if elements.len() > MAX_SCANNED_ELEMENTS {
        return Set::new(elements.iter().collect()).0.len();
    }
    let is_new = |index, element: &Value| !elements.iter().take(index).any(|earlier| same(&earlier, element));
    elements.iter().enumerate().filter(|(index, element)| is_new(*index, element)).count()
}

fn can_be_equal(value: &Value) -> bool {
    !matches!(value, Value::Null | Value::Object(_) | Value::Geometry(_))
}

fn same(left: &Value, right: &Value) -> bool {
    can_be_equal(left) && total_order(left, right).is_eq()
}

/// By type, then by content. An array within an array is compared element by element, in order.
fn total_order(left: &Value, right: &Value) -> Ordering {
    match (left, right) {
        (Value::Bool(left), Value::Bool(right)) => left.cmp(right),
        // Adding zero turns -0 into 0, which `total_cmp` would tell apart.
        (Value::Number(left), Value::Number(right)) => (left + 0.0).total_cmp(&(right + 0.0)),
        (Value::Text(left), Value::Text(right)) => left.cmp(right),
        (Value::Object(left), Value::Object(right)) => object_order(left, right),
        (Value::Instant(left), Value::Instant(right)) => left.cmp(right),
        (Value::Interval(left), Value::Interval(right)) => left.cmp(right),
        (Value::Geometry(left), Value::Geometry(right)) => Arc::as_ptr(left).cmp(&Arc::as_ptr(right)),
        _ if left.is_list() && right.is_list() => list_order(left.elements(), right.elements()),
        _ => type_rank(left).cmp(&type_rank(right)),
    }
}

fn list_order(left: Elements, right: Elements) -> Ordering {
    let by_element = || first_difference(left.iter().zip(right.iter()).map(|(a, b)| total_order(&a, &b)));
    left.len().cmp(&right.len()).then_with(by_element)
}

fn object_order(left: &Map<String, Json>, right: &Map<String, Json>) -> Ordering {
    left.len().cmp(&right.len()).then_with(|| {
        let pairs = sorted_fields(left).into_iter().zip(sorted_fields(right));
        first_difference(pairs.map(|(a, b)| a.0.cmp(b.0).then_with(|| total_order(&a.1.into(), &b.1.into()))))
    })
}

/// A map is not in key order if any crate in the build turns on serde_json's `preserve_order`.
fn sorted_fields(object: &Map<String, Json>) -> Vec<(&String, &Json)> {
    let mut fields: Vec<_> = object.iter().collect();
    fields.sort_unstable_by_key(|(key, _)| *key);
    fields
}

fn first_difference(mut orders: impl Iterator<Item = Ordering>) -> Ordering {
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

fn type_rank(value: &Value) -> u8 {
    match value {
        Value::Null => 0,
        Value::Bool(_) => 1,
        Value::Number(_) => 2,
        Value::Text(_) => 3,
        Value::List(_) | Value::BorrowedList(_) | Value::JsonList(_) => 4,
        Value::Object(_) => 5,
        Value::Instant(_) => 6,
        Value::Interval(_) => 7,
        Value::Geometry(_) => 8,
    }
}
