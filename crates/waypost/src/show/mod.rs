//! The server's answers, as people read them.

mod cluster;
mod notification;
mod table;

use serde_json::{Map, Value};

pub use cluster::print_cluster;
pub use notification::{NotificationText, presence_verb};
pub use table::{Column, MAKER, print_table};

/// A value without JSON's punctuation: text as it is, a list with commas, nothing for null.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// The elements of a list that the server may have left out for being empty.
pub fn elements(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// "battery: 80, ignition: true".
pub fn named_values(values: &Map<String, Value>) -> String {
    Vec::from_iter(values.iter().map(|(name, value)| format!("{name}: {}", plain(value)))).join(", ")
}

/// "40 s", "5 min", "2 h 1 min", rounded down.
pub fn length_of_time(duration_s: f64) -> String {
    let seconds = duration_s as u64;
    match (seconds / 3600, seconds / 60 % 60) {
        (0, 0) => format!("{seconds} s"),
        (0, minutes) => format!("{minutes} min"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    }
}

/// "1 item", "2 items".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Cuts text that would push everything after it off the screen.
fn shortened(text: &str, max_chars: usize) -> String {
    if text.chars().count() <= max_chars {
        return text.to_owned();
    }
    text.chars().take(max_chars - 1).chain(['…']).collect()
}
