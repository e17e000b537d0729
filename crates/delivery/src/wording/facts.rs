//! Facts: the values that a template can use, taken from a notification and limited to what its reader may see.

use jiff::{Timestamp, tz::TimeZone};
use serde_json::Value;
use waypost_api::{fields::selection::scalar, inbox::notification::NotificationRenderer};
use waypost_engine::Publication;
use waypost_model::{
    AlertBody, Body, Cause, Id, Language, Notification, OccupancyEvent, PassingEvent, PresenceEvent, ProximityEvent,
    PublicationKey, Select, SourceEvent, StateEvent, SubscriptionKind, Time, UpdateEvent, ValueCount,
};

use super::{
    direction::{entry, list},
    phrasebooks::Phrasebook,
};

const NAMES: [&str; 20] = [
    "address",
    "source",
    "because",
    "by",
    "count",
    "distance",
    "duration",
    "group",
    "place",
    "publication",
    "space",
    "subscription",
    "text",
    "things",
    "time",
    "title",
    "titles",
    "user",
    "value",
    "values",
];
const ATTRIBUTE: &str = "attrs.";

const MAX_LISTED: usize = 20;
/// A text of up to this size fits in an SMS beside its title.
const SHORT_TEXT_BYTES: usize = 120;
const MAX_FACT_CHARS: usize = 2001;

/// Names the attributes that say who made the subject of a publication. Templates show them as `{by}`.
#[derive(Clone, Copy)]
pub struct Vocabulary {
    /// The attribute that lists the makers' names.
    pub makers: &'static str,
    /// The attribute whose text is shown in place of those names, if a publication has it.
    pub credit: &'static str,
    /// What publications that have makers are called, in the singular and the plural.
    pub noun: (&'static str, &'static str),
}

pub struct Facts<'a> {
    vocabulary: Vocabulary,
    language: Option<&'a Language>,
    pub kind: &'static str,
    pub is_drill: bool,
    known: Vec<(&'static str, String)>,
    publications: Vec<&'a Publication>,
}

impl<'a> Facts<'a> {
    pub fn is_name(name: &str) -> bool {
        NAMES.contains(&name) || name.starts_with(ATTRIBUTE)
    }

    pub fn get(&self, name: &str) -> Option<String> {
        let value = match name.strip_prefix(ATTRIBUTE) {
            Some(path) => self.common_value(&[path]),
            None => self.known.iter().rfind(|(known, _)| *known == name).map(|(_, value)| value.clone()),
        };
        value.map(|value| value.chars().take(MAX_FACT_CHARS).collect())
    }

    /// Returns `None` if everything in the notification has expired or was withdrawn.
    pub fn of(reader: &NotificationRenderer<'a>, vocabulary: &Vocabulary, notification: &Notification) -> Option<Self> {
        let mut facts = Self {
            kind: "",
            is_drill: false,
            vocabulary: *vocabulary,
            language: reader.viewer.language(),
            known: Vec::new(),
            publications: Vec::new(),
        };
        facts.set("space", &reader.catalog.space.id);
        facts.set_time(reader, notification.at);
        notification.subscription.iter().for_each(|id| facts.set("subscription", id));
        facts.kind = match &*notification.body {
            Body::Items { place, total, items } => {
                place.iter().for_each(|place| facts.set_place(reader, place));
                facts.set_items(reader, items, total - items.len() as u64)?
            }
            Body::Related(likeness) => {
                facts.set_items(reader, &[likeness.publication], 0)?;
                facts.set("because", list(&reader.recommendation(likeness)?.because, ", "));
                "related"
            }
            Body::Count { place, count } => {
                facts.set_place(reader, place);
                facts.set_count(*count, "item", "items");
                counted_name(reader, notification).into_iter().for_each(|name| facts.set("things", name));
                "count"
            }
            Body::Values { place, of, values, .. } => {
                facts.set_place(reader, place);
                facts.set_values(of, values)?
            }
            Body::Presence { event, user, place, cause, occurred_at, duration_us, .. } => {
                facts.set_sighting(reader, user, place, *occurred_at);
                duration_us.iter().for_each(|micros| facts.set("duration", duration(micros / 1_000_000)));
                match (event, cause) {
                    (PresenceEvent::Enter, Cause::Moved) => "enter",
                    (PresenceEvent::Enter, _) => "appeared",
                    (PresenceEvent::Exit, Cause::Moved) => "exit",
                    (PresenceEvent::Exit, _) => "lost",
                }
            }
            Body::State { event, user, occurred_at, duration_us, .. } => {
                facts.set_user(reader, user);
                facts.set_time(reader, *occurred_at);
                duration_us.iter().for_each(|micros| facts.set("duration", duration(micros / 1_000_000)));
                match event {
                    StateEvent::Began => "began",
                    StateEvent::Ended => "ended",
                    StateEvent::Lost => "unseen",
                }
            }
            Body::Passing { event, user, place, occurred_at, .. } => {
                facts.set_sighting(reader, user, place, *occurred_at);
                if *event == PassingEvent::Dwell { "dwell" } else { "cross" }
            }
            Body::Occupancy { event, place, count } => {
                facts.set_place(reader, place);
                facts.set_count(*count, "person", "people");
                if *event == OccupancyEvent::Reached { "reached" } else { "dropped" }
            }
            Body::Proximity { event, user, distance_m } => {
                facts.set_user(reader, user);
                distance_m.iter().for_each(|metres| facts.set("distance", format_args!("{metres:.0} m")));
                if *event == ProximityEvent::Near { "near" } else { "far" }
            }
            Body::Comment { publication, comment, .. } => {
                let (publication, comment) = reader.comment(*publication, *comment)?;
                facts.set_publication(publication);
                facts.set("text", &comment.text);
                facts.set("user", Phrasebook::of(facts.language).word("Someone"));
                let writer = comment.writer.and_then(|writer| reader.catalog.users.get(writer));
                writer.iter().for_each(|writer| facts.set_user(reader, &writer.id));
                "comment"
            }
            Body::Update { event: UpdateEvent::Changed, publication, .. } => {
                facts.set_publication(reader.publication(*publication)?);
                "changed"
            }
            Body::Update { event: UpdateEvent::Cancelled, publication, publication_id } => {
                facts.set("publication", publication_id);
                facts.set("title", reader.cancelled_title(*publication).unwrap_or(publication_id));
                "cancelled"
            }
            Body::Alert(alert) => facts.set_alert(reader, alert)?,
            Body::Source { event, source } => {
                facts.set("source", source);
                let failure = reader.catalog.sources.get(source).and_then(|row| row.health.failure.as_ref());
                failure.iter().for_each(|(_, cause)| facts.set("text", cause));
                if *event == SourceEvent::Stale { "stale" } else { "recovered" }
            }
            Body::SharesPaused(_) => "paused",
            Body::Joined { group, user } => {
                facts.set_user(reader, user);
                reader
                    .catalog
                    .find_group(reader.viewer, group)
                    .ok()?
                    .name
                    .iter()
                    .for_each(|name| facts.set("group", name));
                "joined"
            }
        };
        Some(facts)
    }

    /// Sets a fact, replacing any earlier value.
    fn set(&mut self, name: &'static str, value: impl ToString) {
        self.known.push((name, value.to_string()));
    }

    fn set_count(&mut self, count: u64, one: &str, many: &str) {
        self.set("count", count);
        self.set("things", Phrasebook::of(self.language).word(if count == 1 { one } else { many }));
    }

    fn set_time(&mut self, reader: &NotificationRenderer<'_>, time: Time) {
        let zone = TimeZone::get(reader.catalog.zone_of(reader.viewer.key())).unwrap_or(TimeZone::UTC);
        let local = zone.to_datetime(Timestamp::from_microsecond(time.0).unwrap_or_default());
        self.set("time", format_args!("{:02}:{:02}", local.hour(), local.minute()));
    }

    fn set_place(&mut self, reader: &NotificationRenderer<'_>, id: &Id) {
        let place = reader.catalog.find_place(reader.viewer, id).ok();
        self.set("place", place.and_then(|place| place.record.name_for(self.language)).unwrap_or(id));
    }

    fn set_user(&mut self, reader: &NotificationRenderer<'_>, id: &Id) {
        let name = reader.catalog.users.named(id).and_then(|user| reader.catalog.name_of(reader.viewer, user));
        self.set("user", name.unwrap_or(id));
    }

    fn set_sighting(&mut self, reader: &NotificationRenderer<'_>, user: &Id, place: &Id, occurred_at: Time) {
        self.set_user(reader, user);
        self.set_place(reader, place);
        self.set_time(reader, occurred_at);
    }

    fn set_publication(&mut self, publication: &'a Publication) {
        self.set("publication", &publication.id);
        self.set("title", title_of(publication, self.language));
        let text = publication.record.reading(self.language).text.unwrap_or_default();
        self.set("text", instruction_first(publication, text).as_deref().unwrap_or(text));
        self.publications = vec![publication];
    }

    fn set_alert(&mut self, reader: &NotificationRenderer<'a>, alert: &AlertBody) -> Option<&'static str> {
        let Some(publication) = reader.revision(alert) else {
            self.set("publication", &alert.publication_id);
            self.set("title", reader.cancelled_title(alert.publication).unwrap_or(&alert.publication_id));
            return (alert.update == Some(UpdateEvent::Cancelled)).then_some("cancelled");
        };
        self.set_publication(publication);
        self.is_drill = publication.record.is_drill();
        alert.place.iter().for_each(|place| self.set_place(reader, place));
        if let Some(id) = &alert.address {
            let address = reader.viewer.user().and_then(|user| user.addresses.get(id));
            self.set("address", address.and_then(|row| row.record.name.as_deref()).unwrap_or(id));
        }
        Some(match alert.update {
            None => "item",
            Some(UpdateEvent::Changed) => "changed",
            Some(UpdateEvent::Cancelled) => {
                let all_clear = publication.as_all_clear();
                let words = all_clear.iter().map(|each| each.record.reading(self.language));
                let words = Vec::from_iter(words.flat_map(|words| [words.title, words.text]).flatten());
                self.set("text", words.join(" – "));
                "cancelled"
            }
        })
    }

    /// Leaves out the publications that expired while the notification waited.
    fn set_items(
        &mut self,
        reader: &NotificationRenderer<'a>,
        keys: &[PublicationKey],
        unlisted: u64,
    ) -> Option<&'static str> {
        let publications = Vec::from_iter(keys.iter().filter_map(|key| reader.unexpired_publication(*key)));
        self.set_publication(publications.first()?);
        let titles = Vec::from_iter(publications.iter().take(MAX_LISTED).map(|each| title_of(each, self.language)));
        self.set("titles", list(&titles, "; "));
        let count = publications.len() as u64 + unlisted;
        let Vocabulary { makers, credit, noun: (one, many) } = self.vocabulary;
        let have_makers = publications.iter().all(|each| each.record.attrs.at(&[makers.to_owned()]).is_some());
        if have_makers {
            self.set_count(count, one, many)
        } else {
            self.set_count(count, "item", "items")
        }
        self.publications = publications;
        self.common_value(&[credit, makers]).into_iter().for_each(|makers| self.set("by", makers));
        Some(if count == 1 { "item" } else { "items" })
    }

    fn set_values(&mut self, of: &Id, values: &[ValueCount]) -> Option<&'static str> {
        let (top, name) = (values.first()?, |counted: &ValueCount| plain(&scalar(&counted.value)));
        let Vocabulary { makers, noun: (one, many), .. } = self.vocabulary;
        if of.as_str() == makers {
            self.set_count(top.count, one, many);
            self.set("by", name(top));
        } else {
            self.set_count(top.count, "item", "items");
            self.set("value", format_args!("{} {}", entry(of), entry(&name(top))));
        }
        let listed =
            values.iter().take(MAX_LISTED).map(|counted| format!("{} ({})", entry(&name(counted)), counted.count));
        self.set("values", Vec::from_iter(listed).join(", "));
        Some("values")
    }

    /// Takes the first of these attributes that each publication has. Returns the value if it is the same for all of
    /// them.
    fn common_value(&self, paths: &[&str]) -> Option<String> {
        let paths = Vec::from_iter(
            paths
                .iter()
                .map(|path| Vec::from_iter(path.split('.').map(|key| waypost_filter::composed(key).into_owned()))),
        );
        let mut values = self.publications.iter().map(|each| paths.iter().find_map(|path| each.record.attrs.at(path)));
        let first = values.next()??;
        values.all(|value| value == Some(first)).then(|| plain(first))
    }
}

/// A CAP alert's text ends with its instruction. If a message may be cut short, the instruction comes first instead.
fn instruction_first(publication: &Publication, text: &str) -> Option<String> {
    let own =
        publication.record.attrs.as_map()?.get("instruction")?.as_str().filter(|_| text.len() > SHORT_TEXT_BYTES)?;
    let in_original = text.strip_suffix(own).map(|description| (description, own));
    let (description, instruction) = in_original.or_else(|| text.rsplit_once("\n\n"))?;
    Some(format!("{instruction}\n\n{description}"))
}

fn title_of<'a>(publication: &'a Publication, language: Option<&Language>) -> &'a str {
    let record = &publication.record;
    let title = record.reading(language).title.filter(|title| !title.trim().is_empty());
    title.or(record.topics.first().map(Id::as_str)).unwrap_or(&publication.id)
}

/// The attribute whose distinct values were counted, if the subscription still selects such a count.
fn counted_name(reader: &NotificationRenderer<'_>, notification: &Notification) -> Option<Id> {
    let id = notification.subscription.as_ref()?;
    let record = match id.strip_prefix('@') {
        Some(shared) => &reader.catalog.shared.get(shared)?.record,
        None => &reader.viewer.user()?.subscriptions.get(id)?.record,
    };
    let SubscriptionKind::Content(selection) = &record.kind else { return None };
    if let Select::CountOf(name) = &selection.select { Some(name.clone()) } else { None }
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => list(&Vec::from_iter(items.iter().map(plain)), ", "),
        Value::Null | Value::Object(_) => String::new(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}

fn duration(seconds: u64) -> String {
    match seconds {
        ..60 => format!("{seconds} s"),
        60..3600 => format!("{} min", seconds / 60),
        _ => format!("{} h {} min", seconds / 3600, seconds % 3600 / 60),
    }
}
