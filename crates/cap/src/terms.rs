//! CAP's fixed values, and the priority that they give.

use waypost_model::Priority;

pub type Terms = &'static [&'static str];

pub const MESSAGE_TYPES: Terms = &["Alert", "Update", "Cancel", "Ack", "Error"];
pub const CATEGORIES: Terms =
    &["Geo", "Met", "Safety", "Security", "Rescue", "Fire", "Health", "Env", "Transport", "Infra", "CBRNE", "Other"];
pub const RESPONSE_TYPES: Terms =
    &["Shelter", "Evacuate", "Prepare", "Execute", "Avoid", "Monitor", "Assess", "AllClear", "None"];
pub const URGENCIES: Terms = &["Immediate", "Expected", "Future", "Past", "Unknown"];
pub const SEVERITIES: Terms = &["Extreme", "Severe", "Moderate", "Minor", "Unknown"];
pub const CERTAINTIES: Terms = &["Observed", "Likely", "Possible", "Unlikely", "Unknown"];

/// The name under which the German weather service gives a hole.
pub const HOLE: &str = "EXCLUDE_POLYGON";

/// The term as CAP spells it, whatever the capitals and spaces of `text`.
pub fn term(terms: Terms, text: &str) -> Option<&'static str> {
    let text = String::from_iter(text.split_whitespace());
    terms.iter().copied().find(|term| term.eq_ignore_ascii_case(&text))
}

pub fn priority(severity: &str, urgency: &str) -> Priority {
    match (severity, urgency) {
        ("Extreme", "Immediate" | "Expected") => Priority::Critical,
        ("Extreme", "Future" | "Unknown") | ("Severe", "Immediate" | "Expected") => Priority::High,
        _ => Priority::Normal,
    }
}
