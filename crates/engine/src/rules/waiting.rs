//! Publications that wait in places: each is delivered the first moment that it matches someone who is there.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use waypost_model::{PlaceRow, SubscriptionKey, UserKey, Visit};

use super::delivery::{draft, package};
use crate::{
    Catalog, Publication, Space, Summary, Viewer,
    catalog::Scene,
    state::{Delivery, Listener, Matched, Site, Visitor},
};

/// Which of a user's subscriptions look again at the places that the user was already in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Recheck {
    All,
    ReadingWhereabouts,
    /// Only this one, which was just made or replaced. It alone makes summaries without an arrival.
    Subscribed(SubscriptionKey),
}

impl Recheck {
    fn covers(self, listener: &Listener) -> bool {
        match self {
            Self::All => listener.wants_items(),
            Self::ReadingWhereabouts => listener.wants_items() && listener.reads().whereabouts,
            Self::Subscribed(_) => true,
        }
    }
}

impl Space {
    /// Delivers what waits for one user. `entered` are the visits that this command began.
    pub(crate) fn match_waiting(&mut self, user: UserKey, entered: &[Visit], recheck: Recheck) {
        let catalog = &self.catalog;
        let Some(visitor) = self.visitors.get_mut(&user).filter(|visitor| !visitor.listeners.is_empty()) else {
            return;
        };
        let Some(viewer) = catalog.users.get(user).map(|user| Viewer::User(user)) else { return };
        let listeners = match recheck {
            Recheck::Subscribed(key) => visitor.listener_index(key).map_or(0..0, |index| index..index + 1),
            _ => 0..visitor.listeners.len(),
        };
        // Outermost first, so that a publication in several of them comes under the outermost.
        for visit_index in 0..visitor.position.visits.len() {
            let visit = visitor.position.visits[visit_index];
            let Some(site) = self.sites.get(&visit.place).filter(|site| !site.waiting.is_empty()) else { continue };
            let Some(place) = catalog.known_place(viewer, visit.place) else { continue };
            let arrived = entered.iter().any(|entered| entered.place == visit.place);
            for index in listeners.clone() {
                let listener = &visitor.listeners[index];
                if !listener.is_active(self.now) || !(arrived || recheck.covers(listener)) {
                    continue;
                }
                let find = || match_for_everyone(catalog, site, place, listener);
                let matched = self.matches.get_or_insert(place.key, listener.selection_id, find);
                let meeting = Meeting { catalog, viewer, visitor, listener, place };
                if let Some(delivery) = meeting.due(&matched, arrived) {
                    self.drafts.push(draft(listener, &delivery, Some(place.key), visit.depth));
                    visitor.note_delivery(&mut self.journal, listener.row.key, place.key, delivery.items);
                }
            }
        }
    }

    /// Delivers one live publication to those who are in its places. If it was never live, no one has had it.
    pub(crate) fn offer(&mut self, publication: &Arc<Publication>, first_live: bool) {
        let catalog = &self.catalog;
        let places = publication.places.iter().filter_map(|key| catalog.places.get(*key));
        let mut places: Vec<_> = places.map(|place| (catalog.line(place.key).count() as u32, place)).collect();
        places.sort_unstable_by_key(|(depth, place)| (*depth, &place.id));
        let may_have_had_it = !first_live || places.len() > 1;
        let mut fits_by_selection = HashMap::default();

        for (depth, place) in places {
            let Some(site) = self.sites.get(&place.key) else { continue };
            let Some(delivery) = Delivery::of_items(Some(&place.id), &[publication]) else { continue };
            for &user in &site.occupants {
                let (Some(visitor), Some(user)) = (self.visitors.get_mut(&user), catalog.users.get(user)) else {
                    continue;
                };
                let viewer = Viewer::User(user);
                if visitor.listeners.is_empty() || !viewer.knows(place) || !catalog.in_audience(viewer, publication) {
                    continue;
                }
                for index in 0..visitor.listeners.len() {
                    let listener = &visitor.listeners[index];
                    if !listener.wants_items() || !listener.is_active(self.now) {
                        continue;
                    }
                    let scene = Scene { catalog, viewer, visits: &visitor.position.visits, publication };
                    let evaluate = || scene.fits(&listener.selection);
                    let fits = match listener.reads().reader {
                        true => evaluate(),
                        false => *fits_by_selection.entry(listener.selection_id).or_insert_with(evaluate),
                    };
                    let key = listener.row.key;
                    if fits && !(may_have_had_it && visitor.delivered_to(key).any(|had| had == publication.key)) {
                        self.drafts.push(draft(listener, &delivery, Some(place.key), depth));
                        visitor.note_delivery(&mut self.journal, key, place.key, delivery.items.clone());
                    }
                }
            }
        }
    }

    /// Looks again wherever a filter or a policy reads `pub.places` or `source.places`: after a change of one author's
    /// shares, or with `None`, after a change of places.
    pub(crate) fn recheck_sight_conditions(&mut self, author: Option<UserKey>) {
        if author.is_some_and(|author| self.authored.count(&author) == 0) {
            return;
        }
        let policies = self.sight_policies.iter().filter_map(|key| self.catalog.publications.get(*key));
        let concerned = policies.filter(|publication| author.is_none() || publication.author() == author);
        let present = concerned.flat_map(|publication| &publication.places).flat_map(|place| self.occupants(*place));
        let users: HashSet<UserKey> = present.chain(self.sight_filters.keys().copied()).collect();
        for user in users {
            self.match_waiting(user, &[], Recheck::All);
        }
    }
}

fn match_for_everyone(catalog: &Catalog, site: &Site, place: &PlaceRow, listener: &Listener) -> Matched {
    let selection = &*listener.selection;
    let by_reader = listener.reads().reader;
    let scene = |publication| Scene { catalog, viewer: Viewer::Administrator, visits: &[], publication };
    let mut candidates = Vec::new();
    for publication in site.waiting.values() {
        if if by_reader { scene(publication).fits_topics(selection) } else { scene(publication).fits(selection) } {
            candidates.push(publication);
        }
    }
    let same_for_everyone = !by_reader
        && !Summary::differs_by_reader(&selection.select)
        && candidates.iter().all(|publication| publication.record.audience.is_everyone());
    let for_everyone = || package(catalog, Viewer::Administrator, &selection.select, &place.id, &candidates);
    Matched {
        same_for_everyone,
        for_everyone: same_for_everyone.then(for_everyone).flatten(),
        spans_places: candidates.iter().any(|publication| publication.places.len() > 1),
        candidates: candidates.into_iter().cloned().collect(),
    }
}

/// One subscription in one place.
struct Meeting<'a> {
    catalog: &'a Catalog,
    viewer: Viewer<'a>,
    visitor: &'a Visitor,
    listener: &'a Listener,
    place: &'a PlaceRow,
}

impl Meeting<'_> {
    fn due(&self, matched: &Matched, arrived: bool) -> Option<Delivery> {
        let Self { catalog, viewer, visitor, listener, place } = *self;
        let may_have_had_some = listener.wants_items() && (!arrived || matched.spans_places);
        let had: HashSet<_> =
            may_have_had_some.then(|| visitor.delivered_to(listener.row.key)).into_iter().flatten().collect();
        if matched.same_for_everyone && had.is_empty() {
            return matched.for_everyone.clone();
        }
        let filter = listener.selection.filter.as_ref().filter(|filter| filter.reads().reader);
        let is_due = |publication: &&Arc<Publication>| {
            let scene = Scene { catalog, viewer, visits: &visitor.position.visits, publication };
            !had.contains(&publication.key) && scene.in_audience() && scene.holds(filter)
        };
        let due: Vec<_> = matched.candidates.iter().filter(is_due).collect();
        package(catalog, viewer, &listener.selection.select, &place.id, &due)
    }
}
