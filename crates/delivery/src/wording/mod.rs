//! Writes a notification as text for a person: a title and a line.

mod direction;
mod facts;
mod template;

use std::collections::BTreeMap;

use waypost_api::inbox::notification::NotificationRenderer;
use waypost_channels::balance_isolates;
use waypost_model::{Notification, Refusal, Template};

use self::facts::Facts;

pub use self::facts::Vocabulary;

const MAX_TEMPLATE_BYTES: usize = 500;
const MAX_TITLE_CHARS: usize = 200;
const MAX_LINE_CHARS: usize = 2000;

/// The default templates: the kind of notification, its title and its line.
const BUILT_IN: [(&str, &str, &str); 19] = [
    ("item", "{title}[ by {by}][ in {place}]", "{text}"),
    ("items", "{count} {things}[ by {by}][ in {place}]", "{titles}"),
    ("count", "{count} {things} in {place}", ""),
    ("values", "{count} {things}[ by {by}][ with {value}] in {place}", "{values}"),
    ("enter", "{user} arrived at {place}", ""),
    ("appeared", "{user} is at {place}", ""),
    ("exit", "{user} left {place}", "At {time}[, after {duration}]"),
    ("lost", "{user} is no longer seen at {place}", ""),
    ("dwell", "{user} is still at {place}", ""),
    ("cross", "{user} passed through {place}", ""),
    ("reached", "{count} {things} in {place}", ""),
    ("dropped", "Down to {count} {things} in {place}", ""),
    ("near", "{user} is near", "[{distance} away, ]at {time}"),
    ("far", "{user} is no longer near", ""),
    ("comment", "{user} commented on {title}", "{text}"),
    ("changed", "Changed: {title}", "{text}"),
    ("cancelled", "A notice was cancelled", "{publication}, at {time}"),
    ("related", "You may like {title}[ by {by}]", "[Because of: {because}]"),
    ("paused", "Your location sharing is paused", "The server was restored from a backup. Share again to resume."),
];
/// Replaces a line that would be empty. A message may arrive late, so the time is useful.
const PLAIN_LINE: &str = "At {time}";

#[derive(Clone, Default)]
pub struct MessageText {
    pub title: String,
    pub line: String,
}

/// Returns `None` if everything in the notification has expired or was withdrawn.
pub fn message_text(
    reader: &NotificationRenderer<'_>,
    vocabulary: &Vocabulary,
    notification: &Notification,
) -> Option<MessageText> {
    let facts = Facts::of(reader, vocabulary, notification)?;
    let (_, title, line) =
        BUILT_IN.into_iter().find(|(kind, ..)| *kind == facts.kind).expect("every kind has a built-in template");
    let own = reader.catalog.space.record.templates.get(facts.kind);
    let first_with_words = |templates: &[Option<&str>], max_chars| {
        let filled = templates.iter().flatten().map(|text| template::fill(text, |name| facts.get(name)));
        filled.map(|text| one_line(&text, max_chars)).find(|text| !text.is_empty()).unwrap_or_default()
    };
    Some(MessageText {
        title: first_with_words(&[own.and_then(|own| own.title.as_deref()), Some(title)], MAX_TITLE_CHARS),
        line: first_with_words(
            &[own.and_then(|own| own.line.as_deref()), Some(line), Some(PLAIN_LINE)],
            MAX_LINE_CHARS,
        ),
    })
}

fn one_line(text: &str, max_chars: usize) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut characters = words.flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let line = String::from_iter(characters.by_ref().take(max_chars));
    if characters.next().is_some() { balance_isolates(&(line + "…")) } else { line }
}

pub fn check_templates(templates: &BTreeMap<String, Template>) -> Result<(), Refusal> {
    for (kind, template) in templates {
        if !BUILT_IN.iter().any(|(known, ..)| known == kind) {
            let kinds = BUILT_IN.map(|(kind, ..)| kind).join(", ");
            return Err(Refusal::invalid("/templates", format!("the keys of `templates` are {kinds}")));
        }
        for (field, text) in [("title", &template.title), ("line", &template.line)] {
            let checked = match text {
                Some(text) if text.len() > MAX_TEMPLATE_BYTES => Err(format!("is over {MAX_TEMPLATE_BYTES} bytes")),
                Some(text) => template::check(text, Facts::is_name),
                None => Ok(()),
            };
            checked.map_err(|cause| {
                Refusal::invalid(format!("/templates/{kind}/{field}"), format!("the template {cause}"))
            })?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_templates_are_sound_and_in_the_manual() {
        let manual = include_str!("../../../../docs/guides/channels.md");
        for (kind, title, line) in BUILT_IN {
            assert_eq!([title, line].map(|text| template::check(text, Facts::is_name)), [Ok(()), Ok(())]);
            assert!(manual.contains(&format!("| `{kind}` | `{title}` |")), "{kind}");
        }
    }

    #[test]
    fn a_line_has_no_breaks_and_is_cut_between_characters() {
        assert_eq!(one_line(" a\r\nBcc: b\u{0}\tc ", 99), "a Bcc: b c");
        assert_eq!([one_line("ééé", 3), one_line("éééé", 3)], ["ééé", "ééé…"]);
    }
}
