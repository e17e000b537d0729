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
        let is_found = |publication: &&Arc<Publication>| {
            (viewer.is_service() || self.in_audience(viewer, publication)) && narrowing.admits(publication, now)
        };
        // Newest first, so that it is the oldest of members' publications that a spent budget leaves out.
        let mut found = Vec::from_iter(self.publications.all());
        found.reverse();
        found.retain(is_found);
        reader.account.map_or(Ok(()), Account::require_enough)?;
        let inputs = |publication| narrowing.inputs.about(publication);
        if let Some(summary) = Summary::of(&query.selection.select, found.iter().map(|publication| inputs(publication)))
        {
            return Ok(QueryAnswer::Summary(summary));
        }
        let total = found.len();
        found.retain(|publication| query.older_than.is_none_or(|time| publication.created_at < time));
        found.sort_unstable_by_key(|publication| Reverse(publication.created_at));
        Ok(QueryAnswer::Items { items: found.into_iter().take(query.limit).cloned().collect(), total })
    }
}
