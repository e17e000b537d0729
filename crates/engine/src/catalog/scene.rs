//! What a filter's names stand for when a reader meets a publication in a place.

use waypost_filter::Value;
use waypost_model::{Attrs, Condition, Id, Name, PlaceRow, Reads, Selection, Source, Visit};

use super::{Catalog, Publication, Viewer};

/// Where a reader is, and what they report.
#[derive(Clone, Copy, Default)]
pub struct Situation<'a> {
    pub visits: &'a [Visit],
    pub context: Option<&'a Attrs>,
}

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub catalog: &'a Catalog,
    pub viewer: Viewer<'a>,
    pub situation: Situation<'a>,
    /// A subscription to people has none.
    pub publication: Option<&'a Publication>,
    pub place: Option<&'a PlaceRow>,
}

fn list<'a>(ids: impl IntoIterator<Item = &'a Id>) -> Value<'a> {
    Value::List(ids.into_iter().map(|id| id.as_str().into()).collect())
}

fn or_null<'a>(value: Option<impl Into<Value<'a>>>) -> Value<'a> {
    value.map_or(Value::Null, Into::into)
}

impl<'a> Scene<'a> {
    pub fn new(catalog: &'a Catalog, viewer: Viewer<'a>) -> Self {
        Self { catalog, viewer, situation: Situation::default(), publication: None, place: None }
    }

    pub fn about(self, publication: &'a Publication) -> Self {
        Self { publication: Some(publication), ..self }
    }

    pub fn at(self, place: Option<&'a PlaceRow>) -> Self {
        Self { place, ..self }
    }

    pub fn in_audience(self) -> bool {
        let (Some(user), Some(publication)) = (self.viewer.user(), self.publication) else { return true };
        let audience = &publication.row.record.audience;
        (audience.listing.is_open() || user.standing().is_listed(&audience.listing))
            && self.holds(audience.policy.as_ref())
    }

    /// As much of the content side of a match as is the same for every reader.
    pub fn fits_anyone(self, selection: &'a Selection) -> bool {
        self.fits_topics(selection) && (filter_reads_reader(selection) || self.holds(selection.filter.as_ref()))
    }

    /// The rest of it.
    pub fn fits_reader(self, selection: &'a Selection) -> bool {
        !filter_reads_reader(selection) || self.holds(selection.filter.as_ref())
    }

    pub fn fits_topics(self, selection: &Selection) -> bool {
        let topics = self.publication.map_or(&[][..], |publication| &publication.row.record.topics);
        selection.topics.iter().any(|pattern| pattern.fits_any(topics))
    }

    pub fn holds(self, condition: Option<&'a Condition>) -> bool {
        condition.is_none_or(|condition| condition.holds(|name| self.value(name)))
    }

    pub fn value(self, name: &Name) -> Value<'a> {
        let (me, publication) = (self.viewer.user(), self.publication.map(|publication| &*publication.row));
        let record = publication.map(|publication| &publication.record);
        match name {
            Name::Attribute(path) => or_null(record.and_then(|record| record.attrs.at(path))),
            Name::PubId => or_null(publication.map(|publication| publication.id.as_str())),
            Name::PubTitle => or_null(record.and_then(|record| record.title.as_deref())),
            Name::PubText => or_null(record.and_then(|record| record.text.as_deref())),
            Name::PubTopics => or_null(record.map(|record| list(&record.topics))),
            Name::PubPlaces => or_null(publication.filter(|row| !row.places.is_empty()).map(|row| {
                let known = row.places.iter().filter_map(|key| self.catalog.known_place(self.viewer, *key));
                list(known.map(|place| &place.id))
            })),
            Name::PubCreatedAt => or_null(publication.map(|row| Value::Text(row.created_at.to_string().into()))),
            Name::SourceId => or_null(self.source().map(|source| source.id.as_str())),
            Name::SourceGroups => or_null(self.source().map(|source| list(source.groups.iter()))),
            Name::SourcePlaces => {
                let seen = |source| self.catalog.source_places(self.viewer, source, publication?.created_at);
                or_null(self.source().and_then(seen).map(|places| list(places.into_iter().map(|place| &place.id))))
            }
            Name::MeId => or_null(me.map(|me| me.row.id.as_str())),
            Name::MeGroups => list(me.into_iter().flat_map(|me| me.row.record.groups.iter())),
            Name::MePlaces => list(self.my_places().map(|place| &place.id)),
            Name::MePlaceKinds => list(self.my_places().filter_map(|place| place.record.kind.as_ref())),
            Name::MeAttribute(path) => or_null(me.and_then(|me| me.row.record.attrs.at(path))),
            Name::Context(path) => or_null(self.situation.context.and_then(|context| context.at(path))),
            Name::PlaceId => or_null(self.place.map(|place| place.id.as_str())),
            Name::PlaceKind => or_null(self.place.and_then(|place| place.record.kind.as_deref())),
            Name::PlaceAttribute(path) => or_null(self.place.and_then(|place| place.record.attrs.at(path))),
            Name::VisitCount => {
                let here = |visit: &&Visit| self.place.is_some_and(|place| place.key == visit.place);
                or_null(self.situation.visits.iter().find(here).map(|visit| Value::Number(visit.number as f64)))
            }
        }
    }

    fn source(self) -> Option<&'a Source> {
        self.publication.filter(|publication| !publication.record.anonymous)?.row.source.as_ref()
    }

    fn my_places(self) -> impl Iterator<Item = &'a PlaceRow> {
        let visits = self.situation.visits.iter();
        visits.filter_map(move |visit| Some(&**self.catalog.known_place(self.viewer, visit.place)?))
    }
}

fn filter_reads_reader(selection: &Selection) -> bool {
    Reads::of(&selection.filter).intersects(Reads::READER)
}
