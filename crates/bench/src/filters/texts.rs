//! The work's numbers as the texts that Waypost is given.

use serde_json::{Map, Value, json};

use super::work::{Item, LABELS, MEASURES, Predicate, Subscription};

/// This many are within a member's quota.
pub const SUBSCRIPTIONS_PER_USER: usize = 100;

pub fn user(number: usize) -> String {
    format!("u{number}")
}

pub fn topic(number: u32) -> String {
    format!("market/category-{number}")
}

pub fn label(value: u32) -> String {
    format!("label-{value}")
}

pub fn word(number: u32) -> String {
    format!("word{number}")
}

pub fn filter(subscription: &Subscription) -> String {
    let text = |predicate: &Predicate| match *predicate {
        Predicate::Equals { label: name, value } => format!("{} = '{}'", LABELS[name], label(value)),
        Predicate::Between { measure, low, high } => format!("{} BETWEEN {low} AND {high}", MEASURES[measure]),
        Predicate::HasWord(number) => format!("HAS_WORDS(pub.title, '{}')", word(number)),
    };
    subscription.predicates.iter().map(text).collect::<Vec<_>>().join(" AND ")
}

pub fn title(item: &Item) -> String {
    item.words.iter().copied().map(word).collect::<Vec<_>>().join(" ")
}

pub fn attrs(item: &Item) -> Map<String, Value> {
    let labels = LABELS.into_iter().zip(item.labels.map(|value| json!(label(value))));
    let measures = MEASURES.into_iter().zip(item.measures.map(Value::from));
    labels.chain(measures).map(|(name, value)| (name.to_owned(), value)).collect()
}
