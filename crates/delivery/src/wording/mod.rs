//! Writes a notification as text for a person: a title and a line.

mod direction;
mod facts;
mod phrasebooks;
mod template;

use std::collections::BTreeMap;

use waypost_api::inbox::notification::NotificationRenderer;
use waypost_channels::balance_isolates;
use waypost_model::{Notification, Refusal, Template};

use self::{
    facts::Facts,
    phrasebooks::{KINDS, Phrasebook},
};

pub use self::facts::Vocabulary;

const MAX_TEMPLATE_BYTES: usize = 500;
const MAX_TITLE_CHARS: usize = 200;
const MAX_LINE_CHARS: usize = 2000;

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
    let (language, own) = (reader.viewer.language(), reader.catalog.space.record.templates.get(facts.kind));
    let translated = own.and_then(|own| own.translations.as_ref()?.best_for(language)).map(|(_, template)| template);
    let own = |part: fn(&Template) -> &Option<String>| {
        [translated, own].into_iter().flatten().find_map(|each| part(each).as_deref())
    };
    let phrasebook = Phrasebook::of(language);
    let (title, line) = phrasebook.template(facts.kind);
    let first_with_words = |templates: &[Option<&str>], max_chars| {
        let filled = templates.iter().flatten().map(|text| template::fill(text, |name| facts.get(name)));
        filled.map(|text| one_line(&text, max_chars)).find(|text| !text.is_empty()).unwrap_or_default()
    };
    let title = first_with_words(&[own(|each| &each.title), Some(title)], MAX_TITLE_CHARS);
    Some(MessageText {
        // No template may make a drill look real.
        title: if facts.is_drill { format!("{}: {title}", phrasebook.word("DRILL")) } else { title },
        line: first_with_words(&[own(|each| &each.line), Some(line), Some(phrasebook.plain_line)], MAX_LINE_CHARS),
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
        if !KINDS.contains(&kind.as_str()) {
            let kinds = KINDS.join(", ");
            return Err(Refusal::invalid("/templates", format!("the keys of `templates` are {kinds}")));
        }
        let translated = template.translations.iter().flat_map(|all| &all.others);
        let all = translated
            .map(|(language, each)| (format!("translations/{}/", language.as_str()), each))
            .chain([(String::new(), template)]);
        for (field, text) in
            all.flat_map(|(path, each)| [(format!("{path}title"), &each.title), (format!("{path}line"), &each.line)])
        {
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
        for kind in KINDS {
            for language in ["en", "es", "fr", "de", "ar"].map(waypost_model::Language::parse) {
                let (title, line) = Phrasebook::of(language.as_ref()).template(kind);
                assert_eq!([title, line].map(|text| template::check(text, Facts::is_name)), [Ok(()), Ok(())]);
            }
            assert!(manual.contains(&format!("| `{kind}` | `{}` |", Phrasebook::of(None).template(kind).0)), "{kind}");
        }
    }

    #[test]
    fn a_line_has_no_breaks_and_is_cut_between_characters() {
        assert_eq!(one_line(" a\r\nBcc: b\u{0}\tc ", 99), "a Bcc: b c");
        assert_eq!([one_line("ééé", 3), one_line("éééé", 3)], ["ééé", "ééé…"]);
    }
}
