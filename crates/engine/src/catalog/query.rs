//! `POST /query`: the live publications in the viewer's audience, wherever they wait.

use std::{cmp::Reverse, sync::Arc};

use waypost_model::{PlaceRow, PlaceSelector, Refusal, Selection, Time, Visit};

use super::{Catalog, Publication, Scene, Summary, Viewer};

#[derive(Clone, Debug)]
pub struct Query {
    pub selection: Selection,
    /// With the descendants of what it selects. `Everywhere` takes in broadcasts too.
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

impl Query {
    pub fn reads_whereabouts(&self) -> bool {
        self.selection.filter.as_ref().is_some_and(|filter| filter.reads().whereabouts)
    }
}

impl Catalog {
    /// `visits` are the viewer's, and matter only if the query [reads them](Query::reads_whereabouts).
    pub fn query(
        &self,
        viewer: Viewer<'_>,
        visits: &[Visit],
        query: &Query,
        now: Time,
    ) -> Result<QueryAnswer, Refusal> {
        let mut listed = match &query.at {
            PlaceSelector::Places(ids) => self.resolve_places(viewer, ids, "/at/places")?,
            _ => Vec::new(),
        };
        listed.sort_unstable();
        let selects = |place: &PlaceRow| match &query.at {
            PlaceSelector::Kind(kind) => place.record.kind.as_ref() == Some(kind) && viewer.knows(place),
            _ => listed.binary_search(&place.key).is_ok(),
        };
        let waits_there = |publication: &Publication| {
            let mut known = publication.places.iter().filter_map(|key| self.known_place(viewer, *key));
            query.at == PlaceSelector::Everywhere || known.any(|place| self.line(place.key).any(|place| selects(place)))
        };
        let scene = |publication| Scene { catalog: self, viewer, visits, publication };

        let mut found = Vec::new();
        for publication in self.publications.all() {
            if publication.record.is_live(now)
                && (viewer.is_service() || scene(publication).in_audience())
                && waits_there(publication)
                && scene(publication).fits(&query.selection)
            {
                found.push(publication);
            }
        }
        if let Some(summary) = Summary::of(&query.selection.select, found.iter().map(|publication| scene(publication)))
        {
            return Ok(QueryAnswer::Summary(summary));
        }
        let total = found.len();
        found.retain(|publication| query.older_than.is_none_or(|time| publication.created_at < time));
        found.sort_unstable_by_key(|publication| Reverse(publication.created_at));
        Ok(QueryAnswer::Items { items: found.into_iter().take(query.limit).cloned().collect(), total })
    }
}
