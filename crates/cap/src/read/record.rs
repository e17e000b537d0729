//! Makes a publication, or an all-clear, of an info and its translations.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};
use waypost_model::{AllClear, Area, Attrs, Id, Priority, PublicationRecord, PublicationTexts, Time, Translations};

use super::Header;
use super::info::{Info, Pair, all_terms, pairs, prose};
use crate::area::Target;
use crate::document::field;
use crate::{terms, warnings::Warnings};

const DEFAULT_LIFE_HOURS: f64 = 24.0;
const MAX_TRANSLATIONS: usize = 50;
const MAX_PAIRS: usize = 100;
const MAX_PAIR_BYTES: usize = 1000;

/// The first of `versions` is the original. Where they disagree, the publication is the widest of them.
pub fn build(header: &Header, versions: &[&Info], target: &Target, warnings: &mut Warnings) -> PublicationRecord {
    let categories = BTreeSet::from_iter(versions.iter().flat_map(|info| &info.subject.categories));
    let topic = |category: &&str| Id::new(&format!("alerts/{}", category.to_lowercase())).ok();
    let priority = |info: &&Info| terms::priority(info.subject.severity, info.subject.urgency);
    let (starts_at, expires_at) = life(header.sent, versions, warnings);
    let (places, area) = match target {
        Target::Places(places) => (places.clone(), None),
        Target::Shape(shape) => (Vec::new(), Some(Area(shape.clone()))),
    };
    PublicationRecord {
        topics: categories.into_iter().filter_map(topic).collect(),
        title: versions[0].title.clone(),
        text: versions[0].text.clone(),
        translations: Some(translations(versions, warnings)),
        attrs: attrs(header, versions[0]),
        priority: versions.iter().map(priority).max().and_then(Priority::if_raised),
        starts_at,
        expires_at: Some(expires_at),
        places,
        area,
        track: true,
        ..PublicationRecord::default()
    }
}

/// The words of the first info in each language.
pub fn all_clear(infos: &[Info], warnings: &mut Warnings) -> AllClear {
    let mut seen = BTreeSet::new();
    let versions = Vec::from_iter(infos.iter().filter(|info| seen.insert(&info.language)));
    let Some(first) = versions.first() else { return AllClear::default() };
    AllClear {
        title: first.title.clone(),
        text: first.text.clone(),
        translations: Some(translations(&versions, warnings)),
    }
}

fn translations(versions: &[&Info], warnings: &mut Warnings) -> Box<Translations<PublicationTexts>> {
    if versions.len() - 1 > MAX_TRANSLATIONS {
        warnings.add(format!("only the first {MAX_TRANSLATIONS} translations were kept"));
    }
    let texts =
        |info: &Info| PublicationTexts { title: info.title.clone(), text: info.text.clone(), attachments: None };
    let others = versions[1..].iter().take(MAX_TRANSLATIONS).map(|info| (info.language.clone(), texts(info)));
    Box::new(Translations { original: Some(versions[0].language.clone()), others: others.collect() })
}

/// The start, if that is later than `sent`, and the expiry.
fn life(sent: Time, versions: &[&Info], warnings: &mut Warnings) -> (Option<Time>, Time) {
    let start = versions.iter().filter_map(|info| info.subject.effective).min().filter(|start| *start > sent);
    let expiry = versions.iter().filter_map(|info| info.subject.expires).max().unwrap_or_else(|| {
        let onset = versions.iter().filter_map(|info| info.subject.onset).max();
        let expiry = start.max(onset).unwrap_or(sent).max(sent).plus_seconds(DEFAULT_LIFE_HOURS * 3600.0);
        warnings.add(format!("the alert has no expiry, so it ends after {DEFAULT_LIFE_HOURS} hours, at {expiry}"));
        expiry
    });
    if expiry <= start.unwrap_or(sent) {
        warnings.add("the alert expires before it takes effect");
    }
    (start.filter(|start| *start < expiry), expiry)
}

fn attrs(header: &Header, info: &Info) -> Attrs {
    let Info { element, subject, .. } = info;
    let is_web = |url: &String| url::Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
    let attrs = [
        ("identifier", json!(header.identifier)),
        ("sender", json!(header.sender)),
        ("sent", json!(header.sent.to_string())),
        ("msg_type", json!(header.msg_type)),
        ("category", json!(subject.categories)),
        ("event", json!(prose(element, "event"))),
        ("urgency", json!(subject.urgency)),
        ("severity", json!(subject.severity)),
        ("certainty", json!(subject.certainty)),
        ("response_type", json!(all_terms(element, "responseType", terms::RESPONSE_TYPES))),
        ("onset", json!(subject.onset.map(|onset| onset.to_string()))),
        ("sender_name", json!(prose(element, "senderName"))),
        ("area_desc", json!(info.area_desc)),
        ("web", json!(field(element, "web").filter(is_web))),
        ("contact", json!(prose(element, "contact"))),
        ("instruction", json!(prose(element, "instruction"))),
        ("event_codes", by_name(&subject.event_codes)),
        ("parameters", by_name(&pairs(element, "parameter"))),
    ];
    let blanks = [Value::Null, json!(""), json!([]), json!({})];
    let given = attrs.into_iter().filter(|(_, value)| !blanks.contains(value));
    Map::from_iter(given.map(|(name, value)| (name.to_owned(), value))).into()
}

/// An object with a text for each name, or a list if the name comes several times.
fn by_name(pairs: &[Pair]) -> Value {
    // The JSON parser reserves some keys that start with `$`.
    let is_kept = |(name, value): &&Pair| {
        name.len() + value.len() <= MAX_PAIR_BYTES && !name.starts_with('$') && !name.to_lowercase().contains("polygon")
    };
    let mut named = BTreeMap::<&str, Vec<&str>>::new();
    for (name, value) in pairs.iter().filter(is_kept).take(MAX_PAIRS) {
        named.entry(name).or_default().push(value);
    }
    named.into_iter().map(|(name, all)| (name, if let [one] = all[..] { json!(one) } else { json!(all) })).collect()
}
