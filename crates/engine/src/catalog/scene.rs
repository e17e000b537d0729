//! What a filter's names stand for when a reader meets a publication.

use waypost_filter::Value;
use waypost_model::{Condition, Id, Name, PlaceRow, Selection, Source, Visit};

use super::{Catalog, Publication, Viewer};

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub catalog: &'a Catalog,
    pub viewer: Viewer<'a>,
    /// The viewer's.
    pub visits: &'a [Visit],
    pub publication: &'a Publication,
}

fn list<'a>(ids: impl IntoIterator<Item = &'a Id>) -> Value<'a> {
    Value::List(ids.into_iter().map(|id| id.as_str().into()).collect())
}

fn or_null<'a>(value: Option<impl Into<Value<'a>>>) -> Value<'a> {
    value.map_or(Value::Null, Into::into)
}

impl<'a> Scene<'a> {
    pub fn in_audience(self) -> bool {
        let audience = &self.publication.record.audience;
        self.viewer.user().is_none_or(|user| {
            (audience.listing.is_open() || user.standing().is_listed(&audience.listing))
                && self.holds(audience.policy.as_ref())
        })
    }

    /// The content side of a match.
    pub fn fits(self, selection: &'a Selection) -> bool {
        self.fits_topics(selection) && self.holds(selection.filter.as_ref())
    }

    pub fn fits_topics(self, selection: &Selection) -> bool {
        selection.topics.iter().any(|pattern| pattern.fits_any(&self.publication.record.topics))
    }

    pub fn holds(self, condition: Option<&'a Condition>) -> bool {
        condition.is_none_or(|condition| condition.holds(|name| self.value(name)))
    }

    pub fn value(self, name: &Name) -> Value<'a> {
        let (publication, me) = (self.publication, self.viewer.user());
        let record = &publication.row.record;
        match name {
            Name::Attribute(path) => or_null(record.attrs.at(path)),
            Name::PubId => publication.row.id.as_str().into(),
            Name::PubTitle => or_null(record.title.as_deref()),
            Name::PubText => or_null(record.text.as_deref()),
            Name::PubTopics => list(&record.topics),
            Name::PubPlaces if record.places.is_empty() => Value::Null,
            Name::PubPlaces => {
                let known = publication.places.iter().filter_map(|key| self.catalog.known_place(self.viewer, *key));
                list(known.map(|place| &place.id))
            }
            Name::PubCreatedAt => Value::Text(publication.created_at.to_string().into()),
            Name::SourceId => or_null(self.source().map(|source| source.id.as_str())),
            Name::SourceGroups => or_null(self.source().map(|source| list(source.groups.iter()))),
            Name::SourcePlaces => {
                let seen = |source| self.catalog.source_places(self.viewer, source, publication.created_at);
                or_null(self.source().and_then(seen).map(|places| list(places.into_iter().map(|place| &place.id))))
            }
            Name::MeId => or_null(me.map(|me| me.row.id.as_str())),
            Name::MeGroups => list(me.into_iter().flat_map(|me| me.row.record.groups.iter())),
            Name::MePlaces => list(self.my_places().map(|place| &place.id)),
            Name::MePlaceKinds => list(self.my_places().filter_map(|place| place.record.kind.as_ref())),
            Name::MeAttribute(path) => or_null(me.and_then(|me| me.row.record.attrs.at(path))),
        }
    }

    fn source(self) -> Option<&'a Source> {
        self.publication.row.source.as_ref().filter(|_| !self.publication.record.anonymous)
    }

    fn my_places(self) -> impl Iterator<Item = &'a PlaceRow> {
        self.visits.iter().filter_map(move |visit| Some(&**self.catalog.known_place(self.viewer, visit.place)?))
    }
}
