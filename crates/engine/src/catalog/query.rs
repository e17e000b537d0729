//! `POST /query`: the live publications in the viewer's audience, wherever they wait.

use std::{cmp::Reverse, sync::Arc};

use waypost_model::{PlaceSelector, Reads, Refusal, Selection, Time};

use super::{Catalog, Publication, Scene, Situation, Summary, Viewer};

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
    pub fn reads_situation(&self) -> bool {
        Reads::of(&self.selection.filter).intersects(Reads::WHEREABOUTS | Reads::CONTEXT)
    }
}

impl Catalog {
    /// `situation` is the viewer's, and matters only if the query [reads it](Query::reads_situation).
    pub fn query(
        &self,
        viewer: Viewer<'_>,
        situation: Situation<'_>,
        query: &Query,
        now: Time,
    ) -> Result<QueryAnswer, Refusal> {
        let mut listed = match &query.at {
            PlaceSelector::Places(ids) => self.resolve_places(viewer, ids, "/at/places")?,
            _ => Vec::new(),
        };
        listed.sort_unstable();
        let scene = |publication| Scene { situation, ..Scene::new(self, viewer) }.about(publication);
        // The filter holds if it does in any of the places that `at` takes in.
        let fits_somewhere = |publication| {
            let fits = |place| scene(publication).at(place).fits_reader(&query.selection);
            let known = publication.places.iter().filter_map(|key| self.known_place(viewer, *key));
            let mut there = known.filter(|place| self.covers(viewer, &query.at, &listed, place.key)).peekable();
            match there.peek() {
                Some(_) => there.any(|place| fits(Some(place))),
                None => query.at == PlaceSelector::Everywhere && fits(None),
            }
        };

        let mut found = Vec::new();
        for publication in self.publications.all() {
            if self.is_live(publication, now)
                && (viewer.is_service() || scene(publication).in_audience())
                && scene(publication).fits_anyone(&query.selection)
                && fits_somewhere(publication)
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
