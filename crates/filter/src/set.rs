//! Arrays as sets. Short ones are scanned, which allocates nothing; long ones are sorted, which avoids quadratic time.

use std::cmp::Ordering;
use std::sync::Arc;

use serde_json::{Map, Value as Json};

use crate::budget::{Meter, search_depth};
use crate::compare::{Truth, any, scalar_order};
use crate::footprint::Footprint;
use crate::value::Elements;
use crate::{Value, time};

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

    /// For a set of scalars, `element = member` for each element and member, joined by OR.
    pub fn any_equals_one_of(&self, elements: Elements, meter: &Meter) -> Truth {
        meter.charge_reading(elements, search_depth(self.0.len() as u64))?;
        any(elements.iter().map(|element| self.any_equals(&element, meter)))
    }

    fn any_equals(&self, value: &Value, meter: &Meter) -> Truth {
        // Many texts read as the same instant, so a search would miss them.
        if value.is_instant() {
            meter.charge(|| self.0.len() as u64 * time::PARSE_STEPS)?;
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

impl Footprint for Set<'_> {
    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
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
    fn some_search_gives(self, found: bool, others: Members, meter: &Meter) -> Truth {
        let others = others.elements();
        let search = |set: &Set| {
            meter.charge_reading(others, search_depth(set.0.len() as u64))?;
            Some(others.iter().any(|other| set.has(&other) == found))
        };
        match self {
            Self::Sorted(set) => search(set),
            Self::Unsorted(own) if own.len().min(others.len()) <= MAX_SCANNED_ELEMENTS => {
                let (shorter, longer) = if own.len() < others.len() { (own, others) } else { (others, own) };
                meter.charge_reading(longer, shorter.len() as u64)?;
                Some(others.iter().any(|other| own.iter().any(|element| same(&element, &other)) == found))
            }
            Self::Unsorted(own) => search(&sorted(own, meter)?),
        }
    }

    fn contains(self, others: Members, meter: &Meter) -> Truth {
        self.some_search_gives(false, others, meter).map(|is_any_missing| !is_any_missing)
    }
}

/// The most steps of looking for one operand's elements among another's. Each is given as its count and its weight.
pub(crate) fn most_steps_to_search((count, weight): (u64, u64), (other_count, other_weight): (u64, u64)) -> u64 {
    let scanned = count.min(other_count).clamp(1, MAX_SCANNED_ELEMENTS as u64) * weight.max(other_weight);
    let sorting = if count.min(other_count) > MAX_SCANNED_ELEMENTS as u64 { weight * search_depth(count) } else { 0 };
    scanned.max(sorting + other_weight * search_depth(count))
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Relation {
    Contains,
    ContainedBy,
    Equals,
    Overlaps,
}

impl Relation {
    pub fn truth(self, left: Members, right: Members, meter: &Meter) -> Truth {
        match self {
            Self::Contains => left.contains(right, meter),
            Self::ContainedBy => right.contains(left, meter),
            Self::Equals => Some(right.contains(left, meter)? && left.contains(right, meter)?),
            Self::Overlaps if matches!(left, Members::Sorted(_)) => left.some_search_gives(true, right, meter),
            Self::Overlaps => right.some_search_gives(true, left, meter),
        }
    }
}

fn sorted<'a>(elements: Elements<'a>, meter: &Meter) -> Option<Set<'a>> {
    meter.charge_reading(elements, search_depth(elements.len() as u64))?;
    Some(Set::new(elements.iter().collect()))
}

/// The most steps of [`count_distinct`].
pub(crate) fn most_steps_to_count(count: u64, weight: u64) -> u64 {
    weight * search_depth(count).max(count.min(MAX_SCANNED_ELEMENTS as u64) / 2)
}

/// `None` if the budget does not cover it.
pub(crate) fn count_distinct(elements: Elements, meter: &Meter) -> Option<usize> {
    if elements.len() > MAX_SCANNED_ELEMENTS {
        return Some(sorted(elements, meter)?.0.len());
    }
    meter.charge_reading(elements, elements.len() as u64 / 2)?;
    let is_new = |index, element: &Value| !elements.iter().take(index).any(|earlier| same(&earlier, element));
    Some(elements.iter().enumerate().filter(|(index, element)| is_new(*index, element)).count())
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

/// A map is in key order while no crate turns on serde_json's `preserve_order`, which a test checks.
fn object_order(left: &Map<String, Json>, right: &Map<String, Json>) -> Ordering {
    left.len().cmp(&right.len()).then_with(|| {
        let pairs = left.iter().zip(right);
        first_difference(pairs.map(|(a, b)| a.0.cmp(b.0).then_with(|| total_order(&a.1.into(), &b.1.into()))))
    })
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
