//! What a filter's names stand for when a reader meets a publication in a place.

use waypost_filter::{Budget, OverBudget, Value};
use waypost_model::{Attrs, Condition, Id, Name, PlaceRow, Reads, Selection, Source, Visit};

use super::{AUTHOR_STEPS, Account, Author, Catalog, Publication, User, Viewer};

/// The steps charged for testing one of a selection's topics against one of a publication's.
const TOPIC_STEPS: u64 = 30;

/// Where a reader is, and what they report.
#[derive(Clone, Copy, Default)]
pub struct ReaderState<'a> {
    pub visits: &'a [Visit],
    pub context: Option<&'a Attrs>,
    /// The steps that the reader's own filters may take. `None` for no limit.
    pub account: Option<&'a Account>,
}

/// All that a filter can read: a reader, and perhaps a publication and a place. Start with `new`, and narrow it with
/// `about` and `at`.
#[derive(Clone, Copy)]
pub(crate) struct FilterInputs<'a> {
    pub catalog: &'a Catalog,
    pub viewer: Viewer<'a>,
    pub reader: ReaderState<'a>,
    /// `None` for the `when` of a subscription to people.
    pub publication: Option<&'a Publication>,
    pub place: Option<&'a PlaceRow>,
}

pub(super) fn list<'a>(ids: impl IntoIterator<Item = &'a Id>) -> Value<'a> {
    Value::List(ids.into_iter().map(|id| id.as_str().into()).collect())
}

pub(super) fn or_null<'a>(value: Option<impl Into<Value<'a>>>) -> Value<'a> {
    value.map_or(Value::Null, Into::into)
}

impl<'a> FilterInputs<'a> {
    pub fn new(catalog: &'a Catalog, viewer: Viewer<'a>) -> Self {
        Self { catalog, viewer, reader: ReaderState::default(), publication: None, place: None }
    }

    pub fn about(self, publication: &'a Publication) -> Self {
        Self { publication: Some(publication), ..self }
    }

    pub fn at(self, place: Option<&'a PlaceRow>) -> Self {
        Self { place, ..self }
    }

    pub fn charged_to(self, account: Option<&'a Account>) -> Self {
        Self { reader: ReaderState { account, ..self.reader }, ..self }
    }

    fn author(self) -> Author {
        let is_by_member =
            self.publication.is_some_and(|publication| self.catalog.member_author(publication).is_some());
        if is_by_member { Author::Member } else { Author::Staff }
    }

    /// Takes steps from the reader's account. Returns whether it had them.
    pub fn affords(self, steps: u64) -> bool {
        self.reader.account.is_none_or(|account| account.run(self.author(), |budget| budget.spend(steps)).is_some())
    }

    pub fn in_audience(self) -> bool {
        self.in_audience_unless(|user, publication| self.catalog.is_kept_from(user, publication))
    }

    /// Whether the viewer is in the audience, with `is_kept` in place of the check for reviews and blocks.
    pub(super) fn in_audience_unless(self, is_kept: impl FnOnce(&User, &Publication) -> bool) -> bool {
        let (Some(user), Some(publication)) = (self.viewer.user(), self.publication) else { return true };
        let audience = &publication.row.record.audience;
        (audience.listing.is_open() || user.access().is_listed(&audience.listing))
            && !is_kept(user, publication)
            && self.holds_for_author(audience.policy.as_ref()) == Ok(true)
    }

    /// Whether the publication fits the selection's topics, and its filter if that is the same for every reader.
    pub fn fits_anyone(self, selection: &'a Selection) -> bool {
        self.fits_topics(selection) && (filter_reads_reader(selection) || self.holds(selection.filter.as_ref()))
    }

    /// Like [`fits_anyone`](Self::fits_anyone), but `None` if the reader's steps ran out, so that the answer can't be
    /// reused for another reader.
    pub fn surely_fits(self, selection: &'a Selection) -> Option<bool> {
        let overruns = || self.reader.account.map(Account::all_overruns);
        let (before, fits) = (overruns(), self.fits_anyone(selection));
        (overruns() == before).then_some(fits)
    }

    /// Whether the publication fits a filter that depends on the reader. It completes
    /// [`fits_anyone`](Self::fits_anyone).
    pub fn fits_reader(self, selection: &'a Selection) -> bool {
        !filter_reads_reader(selection) || self.holds(selection.filter.as_ref())
    }

    pub fn fits_topics(self, selection: &Selection) -> bool {
        let topics = self.publication.map_or(&[][..], |publication| &publication.row.record.topics);
        self.affords(TOPIC_STEPS * (selection.topics.len() * topics.len()) as u64)
            && selection.topics.iter().any(|pattern| pattern.fits_any(topics))
    }

    /// Evaluates a condition that the reader wrote. A condition that runs out of steps does not hold.
    pub fn holds(self, condition: Option<&'a Condition>) -> bool {
        condition.is_none_or(|condition| match self.reader.account {
            Some(account) => {
                account.run(self.author(), |budget| condition.holds_within(|name| self.value(name), budget))
                    == Some(true)
            }
            None => condition.holds(|name| self.value(name)),
        })
    }

    /// Evaluates a condition that the publication's author wrote.
    pub fn holds_for_author(self, condition: Option<&'a Condition>) -> Result<bool, OverBudget> {
        match condition {
            None => Ok(true),
            Some(condition) if self.author() == Author::Member => {
                // The steps also count towards what the reader may spend on members' publications, which bounds how
                // many conditions are evaluated.
                let budget = Budget::new(AUTHOR_STEPS);
                let holds = self.affords(1).then(|| condition.holds_within(|name| self.value(name), &budget));
                holds.filter(|_| self.affords(AUTHOR_STEPS - budget.left())).unwrap_or(Err(OverBudget))
            }
            Some(condition) => Ok(condition.holds(|name| self.value(name))),
        }
    }

    /// The value of one name in a filter. Every text in it is in Unicode NFC.
    pub fn value(self, name: &Name) -> Value<'a> {
        let (me, publication) = (self.viewer.user(), self.publication.map(|publication| &*publication.row));
        let record = publication.map(|publication| &publication.record);
        match name {
            Name::Attribute(path) => or_null(record.and_then(|record| record.attrs.at(path))),
            Name::PubId => or_null(publication.map(|publication| publication.id.as_str())),
            Name::PubTitle => or_null(self.publication.and_then(|publication| publication.title_and_text()[0])),
            Name::PubText => or_null(self.publication.and_then(|publication| publication.title_and_text()[1])),
            Name::PubTopics => or_null(record.map(|record| list(&record.topics))),
            Name::PubPlaces => or_null(publication.filter(|row| !row.places.is_empty()).map(|row| {
                let known = row.places.iter().filter_map(|key| self.catalog.known_place(self.viewer, *key));
                list(known.map(|place| &place.id))
            })),
            Name::PubCreatedAt => or_null(publication.map(|row| Value::Text(row.made_at().to_string().into()))),
            Name::PubAddressed => or_null(record.map(|record| Value::Bool(!record.audience.listing.is_open()))),
            Name::PubRadius => or_null(record.and_then(|record| record.radius_m()).map(Value::Number)),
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
            Name::Context(path) => or_null(self.reader.context.and_then(|context| context.at(path))),
            Name::PlaceId => or_null(self.place.map(|place| place.id.as_str())),
            Name::PlaceKind => or_null(self.place.and_then(|place| place.record.kind.as_deref())),
            Name::PlaceAttribute(path) => or_null(self.place.and_then(|place| place.record.attrs.at(path))),
            Name::VisitCount => {
                let here = |visit: &&Visit| self.place.is_some_and(|place| place.key == visit.place);
                or_null(self.reader.visits.iter().find(here).map(|visit| Value::Number(visit.number as f64)))
            }
        }
    }

    fn source(self) -> Option<&'a Source> {
        self.publication.filter(|publication| !publication.record.anonymous)?.row.source.as_ref()
    }

    fn my_places(self) -> impl Iterator<Item = &'a PlaceRow> {
        let visits = self.reader.visits.iter();
        visits.filter_map(move |visit| Some(&**self.catalog.known_place(self.viewer, visit.place)?))
    }
}

fn filter_reads_reader(selection: &Selection) -> bool {
    Reads::of(&selection.filter).intersects(Reads::READER)
}
