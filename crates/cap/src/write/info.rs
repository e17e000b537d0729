//! Writes one `<info>` for each language of a publication, in the order of elements that the schema demands.

use serde_json::Value;
use waypost_model::{CapFeed, Language, Priority, PublicationRecord};

use super::{OwnAlert, areas, markup::Markup};
use crate::dates;
use crate::terms::{self, Terms, term};

pub const UNTITLED: &str = "Alert";

struct Words<'a> {
    language: Option<&'a Language>,
    is_original: bool,
    title: Option<&'a str>,
    text: Option<&'a str>,
}

pub fn write_all(xml: &mut Markup, feed: &CapFeed, alert: &OwnAlert) {
    let record = &alert.row.record;
    let (title, text, translations) = match alert.row.cancellation() {
        Some(clear) if clear.has_words() => (&clear.title, &clear.text, &clear.translations),
        // With no words of its own, a Cancel names its event and repeats no instructions.
        Some(_) => (&None, &None, &record.translations),
        None => (&record.title, &record.text, &record.translations),
    };
    let is_wordless = alert.row.cancellation().is_some_and(|clear| !clear.has_words());
    let (title, text) = (title.as_deref(), text.as_deref());
    let others = Vec::from_iter(translations.iter().flat_map(|all| &all.others));
    // CAP reads no language as English, which would clash with an English translation.
    let unknown = Language::parse("und").filter(|_| !others.is_empty());
    let language = translations.as_ref().and_then(|all| all.original.as_ref()).or(record.language());
    let language = language.filter(|own| others.iter().all(|(other, _)| other != own)).or(unknown.as_ref());
    let translated = others.iter().map(|(language, texts)| Words {
        language: Some(language),
        is_original: false,
        title: texts.title.as_deref().filter(|_| !is_wordless).or(title),
        text: texts.text.as_deref().filter(|_| !is_wordless).or(text),
    });
    for words in std::iter::once(Words { language, is_original: true, title, text }).chain(translated) {
        xml.parent("info", |xml| write(xml, feed, alert, &words));
    }
}

fn write(xml: &mut Markup, feed: &CapFeed, alert: &OwnAlert, words: &Words) {
    let record = &alert.row.record;
    let attr = |name| texts(record, name).next();
    let is_cancelled = alert.row.cancellation().is_some();
    let (severity, urgency) = gravity(record);
    let event = attr("event").filter(|_| words.is_original).or(record.reading(words.language).title);
    let responses = if is_cancelled { vec!["AllClear"] } else { known(record, "response_type", terms::RESPONSE_TYPES) };

    xml.optional("language", words.language.map(Language::as_str));
    categories(record).iter().for_each(|category| xml.text("category", category));
    xml.text("event", event.unwrap_or(UNTITLED));
    responses.iter().for_each(|response| xml.text("responseType", response));
    xml.text("urgency", urgency);
    xml.text("severity", severity);
    xml.text("certainty", known(record, "certainty", terms::CERTAINTIES).first().unwrap_or(&"Unknown"));
    write_pairs(xml, "eventCode", record, "event_codes");
    let onset = attr("onset").and_then(dates::with_offset);
    for (name, time) in [("effective", record.starts_at), ("onset", onset), ("expires", record.expires_at)] {
        xml.optional(name, time.filter(|_| !is_cancelled).map(dates::for_cap).as_deref());
    }
    xml.optional("senderName", attr("sender_name").or(feed.name.as_deref()));
    xml.optional("headline", words.title);
    let parted = words.text.zip(attr("instruction")).and_then(|(text, instruction)| {
        let description = text.strip_suffix(instruction)?;
        Some((description.strip_suffix("\n\n").or(description.is_empty().then_some(""))?, instruction))
    });
    let (description, instruction) = parted.unzip();
    xml.optional("description", description.or(words.text));
    xml.optional("instruction", instruction);
    xml.optional("web", attr("web").and_then(web).as_deref());
    xml.optional("contact", attr("contact"));
    write_pairs(xml, "parameter", record, "parameters");
    areas::write_all(xml, alert, attr("area_desc"), words.language);
}

/// The severity and the urgency. The attributes count only if a reader would get the same priority from them.
fn gravity(record: &PublicationRecord) -> (&'static str, &'static str) {
    let (severity, urgency) = match record.priority() {
        Priority::Critical => ("Extreme", "Immediate"),
        Priority::High => ("Severe", "Expected"),
        Priority::Normal => ("Moderate", "Unknown"),
    };
    let own = |name, terms, usual| known(record, name, terms).first().copied().unwrap_or(usual);
    let own_severity = own("severity", terms::SEVERITIES, severity);
    let own_urgency = own("urgency", terms::URGENCIES, urgency);
    let choices = [(own_severity, own_urgency), (own_severity, urgency), (severity, own_urgency)];
    let fitting =
        choices.into_iter().find(|(severity, urgency)| terms::priority(severity, urgency) == record.priority());
    fitting.unwrap_or((severity, urgency))
}

fn categories(record: &PublicationRecord) -> Vec<&'static str> {
    let of_topics = record.topics.iter().filter_map(|topic| topic.strip_prefix("alerts/")?.split('/').next());
    let named = Vec::from_iter(texts(record, "category").chain(of_topics).filter_map(|it| term(terms::CATEGORIES, it)));
    if named.is_empty() {
        vec!["Other"]
    } else {
        terms::CATEGORIES.iter().copied().filter(|it| named.contains(it)).collect()
    }
}

/// The URL, if it is a web address that the schema takes for a URI.
fn web(text: &str) -> Option<String> {
    let url = String::from(url::Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?);
    let is_escape = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    let is_sound = url.split('%').skip(1).all(is_escape) && url.matches('#').count() <= 1;
    is_sound.then(|| url.replace('[', "%5B").replace(']', "%5D"))
}

fn write_pairs(xml: &mut Markup, element: &str, record: &PublicationRecord, name: &str) {
    let named = record.attrs.as_map().and_then(|attrs| attrs.get(name)?.as_object());
    for (name, values) in named.into_iter().flatten().filter(|(name, _)| !name.eq_ignore_ascii_case(terms::HOLE)) {
        one_or_many(values).for_each(|value| xml.pair(element, name, value));
    }
}

fn known(record: &PublicationRecord, name: &str, terms: Terms) -> Vec<&'static str> {
    texts(record, name).filter_map(|text| term(terms, text)).collect()
}

fn texts<'a>(record: &'a PublicationRecord, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    record.attrs.as_map().and_then(|attrs| attrs.get(name)).into_iter().flat_map(one_or_many)
}

fn one_or_many(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_str)
}
