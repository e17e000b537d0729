//! The sides of a match, the names in filters, and summaries.

use std::cmp::Reverse;

use serde_json::{Value as Json, json};
use waypost_model::{Attrs, Condition, FilterName, Id, Listing, Name, Scalar, Select, Selection, ValueCount};

use super::world::{Publication, Serial, Subscription, User, World};
use crate::harness::Answer;

/// Whether it uses a name whose value the reader controls.
pub fn reads_situation(condition: &Condition) -> bool {
    condition.text().contains("me.place")
}

impl World {
    pub fn is_live(&self, publication: &Publication) -> bool {
        publication.started && publication.record.expires_at.is_none_or(|expires_at| self.now < expires_at)
    }

    pub fn is_active(&self, subscription: &Subscription) -> bool {
        subscription.record.expires_at.is_none_or(|expires_at| self.now < expires_at)
    }

    pub fn in_audience(&self, reader: &User, publication: &Publication) -> bool {
        let audience = &publication.record.audience;
        (audience.listing == Listing::default() || reader.is_on(&audience.listing))
            && self.holds(audience.policy.as_ref(), reader, publication)
    }

    pub fn fits(&self, selection: &Selection, reader: &User, publication: &Publication) -> bool {
        selection.topics.iter().any(|pattern| pattern.fits_any(&publication.record.topics))
            && self.holds(selection.filter.as_ref(), reader, publication)
    }

    fn holds(&self, condition: Option<&Condition>, reader: &User, publication: &Publication) -> bool {
        condition.is_none_or(|condition| condition.holds(|name| owned(self.value(name, reader, publication))))
    }

    fn value(&self, name: &Name, reader: &User, publication: &Publication) -> Json {
        let record = &publication.record;
        let list = |ids: &[Id]| ids.iter().map(Id::as_str).collect::<Json>();
        let places = |places: Vec<Serial>| list(&self.place_ids(places));
        let author =
            publication.author.filter(|_| !record.anonymous).map(|author| &publication.published_in.users[&author]);
        let my_places = || self.known(reader, &self.places_of(reader));
        match name {
            Name::Attribute(path) => attribute(&record.attrs, path),
            Name::PubId => json!(*publication.id),
            Name::PubTitle => json!(record.title),
            Name::PubText => json!(record.text),
            Name::PubTopics => list(&record.topics),
            Name::PubPlaces => {
                json!((!record.places.is_empty()).then(|| places(self.known(reader, &publication.places))))
            }
            Name::PubAddressed | Name::PubRadius => unreachable!("no step of the model reads these"),
            Name::PubCreatedAt => json!(publication.published_in.now.to_string()),
            Name::SourceId => json!(author.map(|author| author.id.as_str())),
            Name::SourceGroups => json!(author.map(|author| list(&author.record.groups))),
            Name::SourcePlaces => json!(author.and_then(|_| self.source_places(reader, publication)).map(places)),
            Name::MeId => json!((!reader.is_administrator()).then_some(reader.id.as_str())),
            Name::MeGroups => list(&reader.record.groups),
            Name::MePlaces => places(my_places()),
            Name::MePlaceKinds => {
                my_places().iter().filter_map(|place| self.places[place].record.kind.as_deref()).collect()
            }
            Name::MeAttribute(path) => attribute(&reader.record.attrs, path),
            other => unreachable!("the model has no {other:?}"),
        }
    }

    /// A count or values, or `None` where the items themselves are selected.
    pub fn summary(&self, select: &Select, reader: &User, publications: &[&Publication]) -> Option<Answer> {
        Some(match select {
            Select::Items => return None,
            Select::Count => Answer::Count(publications.len() as u64),
            Select::CountOf(of) => Answer::Count(self.tally(of, reader, publications).len() as u64),
            Select::Values(of, bounds) => {
                let mut values = self.tally(of, reader, publications);
                values.retain(|each| bounds.among.iter().all(|among| among.contains(&each.value)));
                values.retain(|each| bounds.min <= Some(each.count) && bounds.max.is_none_or(|max| each.count <= max));
                let counts: Vec<u64> = values.iter().map(|each| each.count).collect();
                let ahead_of = |count| counts.iter().filter(|other| **other > count).count() as u64;
                values.retain(|each| bounds.top.is_none_or(|top| ahead_of(each.count) < top));
                Answer::Values(values)
            }
        })
    }

    fn tally(&self, of: &Id, reader: &User, publications: &[&Publication]) -> Vec<ValueCount> {
        let values_of = |publication| match self.value(&Name::parse(of).unwrap(), reader, publication) {
            Json::Array(values) => values.iter().filter_map(Scalar::from_json).collect(),
            lone => Vec::from_iter(Scalar::from_json(&lone)),
        };
        let lists: Vec<Vec<Scalar>> = publications.iter().copied().map(values_of).collect();
        let count = |value: &Scalar| lists.iter().filter(|list| list.contains(value)).count() as u64;
        let mut tally: Vec<_> =
            lists.iter().flatten().map(|value| ValueCount { value: value.clone(), count: count(value) }).collect();
        tally.sort_by_key(|each| (Reverse(each.count), each.value.clone()));
        tally.dedup();
        tally
    }
}

fn attribute(attrs: &Attrs, path: &[String]) -> Json {
    path.iter().fold(json!(attrs.as_map()), |value, key| value[key].clone())
}

fn owned(value: Json) -> waypost_filter::Value<'static> {
    use waypost_filter::Value;
    match value {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(flag),
        Json::Number(number) => Value::Number(number.as_f64().unwrap()),
        Json::String(text) => Value::Text(text.into()),
        Json::Array(values) => Value::List(values.into_iter().map(owned).collect()),
        Json::Object(_) => unreachable!("no step's filter reads a whole object"),
    }
}
