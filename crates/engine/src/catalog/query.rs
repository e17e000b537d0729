//! `POST /query`: the live publications in the viewer's audience, wherever they wait.

use std::{cmp::Reverse, sync::Arc};

use waypost_model::{PlaceKey, PlaceSelector, Refusal, Selection, Time};

use super::{Account, Catalog, FilterInputs, Publication, ReaderState, Summary, Viewer};

#[derive(Clone, Debug)]
pub struct Query {
    pub selection: Selection,
    /// Where to look, including descendants. `Everywhere` takes in broadcasts too.
    pub at: PlaceSelector,
    pub limit: usize,
    /// Continues a listing from the last item's `created_at`.
    pub older_than: Option<Time>,
}

#[derive(Debug)]
pub enum QueryAnswer {
    /// Newest first.
    Items {
        items: Vec<Arc<Publication>>,
        total: usize,
    },
    Summary(Summary),
}

/// Tests publications against topics, a filter and places, for one reader. The caller must check the audience.
pub struct Narrowing<'a> {
    inputs: FilterInputs<'a>,
    selection: &'a Selection,
    at: &'a PlaceSelector,
    /// The places that `at` names, sorted.
    listed: Vec<PlaceKey>,
}

impl<'a> Narrowing<'a> {
    pub fn new(
        catalog: &'a Catalog,
        viewer: Viewer<'a>,
        reader: ReaderState<'a>,
        selection: &'a Selection,
        at: &'a PlaceSelector,
    ) -> Result<Self, Refusal> {
        let mut listed = match at {
            PlaceSelector::Places(ids) => catalog.resolve_places(viewer, ids, "/at/places")?,
            _ => Vec::new(),
        };
        listed.sort_unstable();
        Ok(Self { inputs: FilterInputs { reader, ..FilterInputs::new(catalog, viewer) }, selection, at, listed })
    }

    /// Whether a query finds the publication. Unlike [`admits`](Self::admits), it checks the audience.
    pub fn finds(&self, publication: &Publication, now: Time) -> bool {
        let FilterInputs { catalog, viewer, .. } = self.inputs;
        (viewer.is_service() || catalog.in_audience(viewer, publication)) && self.admits(publication, now)
    }

    /// Whether topics alone decide if a query finds a publication that is [always open](Publication::is_always_open).
    pub fn is_by_topic_alone(&self) -> bool {
        self.selection.filter.is_none() && *self.at == PlaceSelector::Everywhere
    }

    /// `None` if the items themselves are selected.
    pub fn summary<'b>(&'b self, found: impl Iterator<Item = &'b Publication>) -> Option<Summary> {
        Summary::of(&self.selection.select, found.map(|publication| self.inputs.about(publication)))
    }

    /// Whether the publication is live, and the filter holds in one of the places that `at` takes in.
    pub fn admits(&self, publication: &Publication, now: Time) -> bool {
        let inputs @ FilterInputs { catalog, viewer, .. } = self.inputs.about(publication);
        let fits_somewhere = || {
            let fits = |place| inputs.at(place).fits_reader(self.selection);
            let known = publication.places.iter().filter_map(|key| catalog.known_place(viewer, *key));
            let mut there = known.filter(|place| catalog.covers(viewer, self.at, &self.listed, place.key)).peekable();
            match there.peek() {
                Some(_) => there.any(|place| fits(Some(place))),
                None => *self.at == PlaceSelector::Everywhere && fits(None),
            }
        };
        catalog.is_live(publication, now) && inputs.fits_anyone(self.selection) && fits_somewhere()
    }
}

impl Publication {
    /// Whether this version is live and in everyone's audience, at any time and whatever other records say.
    pub fn is_always_open(&self) -> bool {
        let record = &self.record;
        (self.by_staff == Some(true) || self.source.is_none())
            && record.audience.is_everyone()
            && !self.is_standing()
            && (record.starts_at, record.expires_at, &record.schedule, self.ended) == (None, None, &None, None)
    }
}

impl Catalog {
    /// `reader` has the viewer's places and context, and matters only if the filter reads them.
    pub fn query(
        &self,
        viewer: Viewer<'_>,
        reader: ReaderState<'_>,
        query: &Query,
        now: Time,
    ) -> Result<QueryAnswer, Refusal> {
        let narrowing = Narrowing::new(self, viewer, reader, &query.selection, &query.at)?;
        // Newest first, so that it is the oldest of members' publications that a spent budget leaves out.
        let mut found = Vec::from_iter(self.publications.all());
        found.reverse();
        found.retain(|publication| narrowing.finds(publication, now));
        reader.account.map_or(Ok(()), Account::require_enough)?;
        if let Some(summary) = narrowing.summary(found.iter().map(|publication| &***publication)) {
            return Ok(QueryAnswer::Summary(summary));
        }
        let total = found.len();
        found.retain(|publication| query.older_than.is_none_or(|time| publication.created_at < time));
        found.sort_unstable_by_key(|publication| Reverse(publication.created_at));
        Ok(QueryAnswer::Items { items: found.into_iter().take(query.limit).cloned().collect(), total })
    }
}
