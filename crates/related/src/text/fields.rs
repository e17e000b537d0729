//! Which of a publication's texts are read, and how much of them.

use serde_json::Value;
use waypost_model::PublicationRecord;

const MAX_TITLE_BYTES: usize = 1 << 10;
const MAX_TEXT_BYTES: usize = 16 << 10;
const MAX_LABEL_BYTES: usize = 4 << 10;

/// The attributes that are read in a special way, by name. Every other text in `attrs` is read as plain words.
pub struct AttributeRoles {
    /// The names of those who made the thing. Each matches only as a whole.
    pub creators: &'static str,
    /// A line that credits them. It is read only if there are no `creators`.
    pub credit: &'static str,
    /// A year, as a number. Publications from close years are a little alike.
    pub year: &'static str,
    /// A language tag, such as `de-AT`.
    pub language: &'static str,
    /// The attributes that tell how a record is kept, and not what it is about. They are not read.
    pub ignored: &'static [&'static str],
}

pub struct Fields<'a> {
    pub title: &'a str,
    pub text: &'a str,
    pub creators: Vec<&'a str>,
    pub attributes: Vec<&'a str>,
    pub topics: Vec<&'a str>,
    pub year: Option<i64>,
    /// As the publication states it, such as `de-AT`.
    pub language: Option<&'a str>,
}

pub fn cut(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}

pub fn is_link(word: &str) -> bool {
    word.contains("://") || word.starts_with("www.")
}

impl<'a> Fields<'a> {
    pub fn of(record: &'a PublicationRecord, roles: &AttributeRoles) -> Self {
        let attrs = record.attrs.composed();
        let attr = |name: &str| attrs?.get(name);
        // Beside plain names, a credit would only add their parts and words such as "after".
        let has_creators = attr(roles.creators).is_some_and(|names| strings_in(names).next().is_some());
        let is_about_creators = |name: &str| name == roles.creators || name == roles.credit && has_creators;
        let is_telling =
            |name: &str| !is_about_creators(name) && name != roles.language && !roles.ignored.contains(&name);
        let telling = attrs.into_iter().flatten().filter(|(name, _)| is_telling(name));
        Self {
            title: cut(record.title.as_deref().unwrap_or_default(), MAX_TITLE_BYTES),
            text: cut(record.text.as_deref().unwrap_or_default(), MAX_TEXT_BYTES),
            creators: first_labels(attr(roles.creators).into_iter().flat_map(strings_in)),
            attributes: first_labels(telling.flat_map(|(_, value)| strings_in(value))),
            topics: first_labels(record.topics.iter().map(|topic| topic.as_str())),
            year: attr(roles.year).and_then(Value::as_i64),
            language: record.language().map(|tag| tag.as_str()).or(attr(roles.language).and_then(Value::as_str)),
        }
    }
}

fn first_labels<'a>(labels: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut room = MAX_LABEL_BYTES;
    let fit = |label| {
        let label = (room > 0).then(|| cut(label, room))?;
        room -= label.len().max(1);
        Some(label)
    };
    labels.map_while(fit).collect()
}

fn strings_in(value: &Value) -> Box<dyn Iterator<Item = &str> + '_> {
    match value {
        Value::String(text) => Box::new(std::iter::once(text.as_str())),
        Value::Array(items) => Box::new(items.iter().flat_map(strings_in)),
        Value::Object(members) => Box::new(members.values().flat_map(strings_in)),
        Value::Null | Value::Bool(_) | Value::Number(_) => Box::new(std::iter::empty()),
    }
}
