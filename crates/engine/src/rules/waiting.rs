//! What waits in places and areas, from one user's side: each publication comes the first moment that it matches.

use std::{ops::Range, sync::Arc};

use foldhash::{HashMap, HashSet};
use waypost_model::{PlaceKey, PlaceRow, Reads, Select, Selection, SubscriptionKey, Time, UserKey};

use super::{
    Draft,
    delivery::{draft, package, summarise},
    matching::Venue,
};
use crate::{
    Catalog, Publication, Space, Summary, Viewer,
    catalog::{Scene, Tally},
    state::{Delivery, Journal, Listener, MatchCache, Matched, Site, Spot, Visitor},
};

/// Which of a user's subscriptions look again where the user already was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Recheck {
    All,
    /// Those whose outcome depends on what has changed.
    Reading(Reads),
    /// Only this one, which was just made or replaced. It alone makes summaries without an arrival.
    Subscribed(SubscriptionKey),
}

impl Recheck {
    /// `theirs` is what the publications' own conditions read.
    fn covers(self, listener: &Listener, theirs: Reads) -> bool {
        match self {
            Self::All => listener.wants_items(),
            Self::Reading(changed) => listener.wants_items() && changed.intersects(listener.reads | theirs),
            Self::Subscribed(_) => true,
        }
    }
}

/// Where one command has brought a user.
#[derive(Default)]
pub(crate) struct Arrivals {
    pub own: Vec<Spot>,
    /// For the subscriptions with `within_m`.
    pub nearby: HashSet<(SubscriptionKey, Spot)>,
}

impl Arrivals {
    fn include(&self, listener: &Listener, spot: Spot) -> bool {
        if listener.is_here() { self.own.contains(&spot) } else { self.nearby.contains(&(listener.row.key, spot)) }
    }
}

impl Space {
    pub(crate) fn look_again(&mut self, user: UserKey, recheck: Recheck) {
        self.match_waiting(user, &Arrivals::default(), recheck);
    }

    pub(crate) fn match_waiting(&mut self, user: UserKey, arrivals: &Arrivals, recheck: Recheck) {
        if recheck == Recheck::Reading(Reads::empty()) && arrivals.own.is_empty() && arrivals.nearby.is_empty() {
            return;
        }
        let Self { catalog, sites, matches, drafts, journal, visitors, now, .. } = self;
        let Some(visitor) = visitors.get_mut(&user).filter(|visitor| !visitor.listeners.is_empty()) else { return };
        let Some(viewer) = catalog.users.get(user).map(|user| Viewer::User(user)) else { return };
        let listeners = match recheck {
            Recheck::Subscribed(key) => visitor.listener_index(key).map_or(0..0, |index| index..index + 1),
            _ => 0..visitor.listeners.len(),
        };
        Round { catalog, viewer, sites, matches, drafts, journal, visitor, arrivals, recheck, now: *now }
            .run(listeners);
    }

    /// Looks again wherever a condition reads `pub.places` or `source.places`: after a change of one author's shares,
    /// or with `None`, after a change of places.
    pub(crate) fn recheck_sight_conditions(&mut self, author: Option<UserKey>) {
        if author.is_some_and(|author| self.authored.count(&author) == 0) {
            return;
        }
        let policies = self.sight_policies.iter().filter_map(|key| self.catalog.publications.get(*key));
        let concerned = policies.filter(|publication| author.is_none() || publication.author() == author);
        let present = concerned.flat_map(|publication| self.users_around(publication));
        let users: HashSet<UserKey> = present.chain(self.sight_filters.keys().copied()).collect();
        for user in users {
            self.look_again(user, Recheck::All);
        }
    }
}

/// One look at all that waits for one user.
struct Round<'a> {
    catalog: &'a Catalog,
    viewer: Viewer<'a>,
    sites: &'a HashMap<PlaceKey, Site>,
    matches: &'a mut MatchCache,
    drafts: &'a mut Vec<Draft>,
    journal: &'a mut Journal,
    visitor: &'a mut Visitor,
    arrivals: &'a Arrivals,
    recheck: Recheck,
    now: Time,
}

impl Round<'_> {
    /// Outermost first, so that a publication in several places comes under the outermost.
    fn run(mut self, listeners: Range<usize>) {
        for index in 0..self.visitor.position.visits.len() {
            let visit = self.visitor.position.visits[index];
            self.look_in(visit.place, visit.depth, listeners.clone(), Listener::is_here);
        }
        for listener in listeners {
            for index in 0..self.visitor.listeners[listener].nearby.places.len() {
                let (place, depth) = self.visitor.listeners[listener].nearby.places[index];
                self.look_in(place, depth, listener..listener + 1, |_| true);
            }
            if let Some(delivery) = self.due_in_areas(&self.visitor.listeners[listener]) {
                self.deliver(listener, delivery, Venue { place: None, depth: 0 });
            }
        }
    }

    fn look_in(&mut self, key: PlaceKey, depth: u32, listeners: Range<usize>, reaches_it: impl Fn(&Listener) -> bool) {
        let catalog = self.catalog;
        let Some(site) = self.sites.get(&key).filter(|site| !site.waiting.is_empty()) else { return };
        let Some(place) = catalog.known_place(self.viewer, key) else { return };
        let at_most = if site.conditional > 0 { Reads::all() } else { Reads::empty() };
        for index in listeners {
            let listener = &self.visitor.listeners[index];
            let arrived = self.arrivals.include(listener, Spot::Place(key));
            if !reaches_it(listener) || !(arrived || self.recheck.covers(listener, at_most)) {
                continue;
            }
            let (id, selection) = &listener.unbounded;
            let matched = self.matches.get_or_insert(key, *id, || match_for_everyone(catalog, site, place, selection));
            if (arrived || self.recheck.covers(listener, matched.reads))
                && let Some(delivery) = self.due_in_place(listener, place, &matched, arrived)
            {
                self.deliver(index, delivery, Venue { place: Some(place), depth });
            }
        }
    }

    fn scene(&self) -> Scene<'_> {
        Scene { situation: self.visitor.situation(), ..Scene::new(self.catalog, self.viewer) }
    }

    fn due_in_place(
        &self,
        listener: &Listener,
        place: &PlaceRow,
        matched: &Matched,
        arrived: bool,
    ) -> Option<Delivery> {
        let (scene, by_publication) = (self.scene().at(Some(place)), listener.when_reads_publication());
        if matched.candidates.is_empty() || !(by_publication || scene.is_active(&listener.row, self.now)) {
            return None;
        }
        let may_have_had_some = listener.wants_items() && (!arrived || matched.spans_places);
        let had: HashSet<_> =
            may_have_had_some.then(|| self.visitor.delivered_to(listener.row.key)).into_iter().flatten().collect();
        if matched.same_for_everyone && had.is_empty() && !by_publication {
            return match listener.selection.bounds() {
                Some((of, bounds)) => summarise(&place.id, matched.tally.summary(of, bounds)),
                None => matched.for_everyone.clone(),
            };
        }
        let is_due =
            |each: &&Arc<Publication>| !had.contains(&each.key) && scene.about(each).matches(listener, self.now);
        let due: Vec<_> = matched.candidates.iter().filter(is_due).collect();
        package(self.catalog, self.viewer, &listener.selection.select, &place.id, &due)
    }

    fn due_in_areas(&self, listener: &Listener) -> Option<Delivery> {
        let areas = listener.reach(&self.visitor.position).areas();
        if areas.is_empty() || !listener.wants_items() {
            return None;
        }
        let is_due = |publication: &&Arc<Publication>| {
            let (key, scene) = (publication.key, self.scene().about(publication));
            (self.arrivals.include(listener, Spot::Area(key))
                || self.recheck.covers(listener, Reads::of(publication.record.conditions())))
                && scene.fits_anyone(&listener.selection)
                && scene.matches(listener, self.now)
                && self.visitor.stay(listener.row.key, key).is_none()
        };
        let mut due: Vec<_> =
            areas.iter().filter_map(|key| self.catalog.publications.get(*key)).filter(is_due).collect();
        due.sort_unstable_by_key(|publication| &publication.id);
        Delivery::of_items(None, &due)
    }

    fn deliver(&mut self, listener: usize, delivery: Delivery, venue: Venue<'_>) {
        let (listener, items) = (&self.visitor.listeners[listener], delivery.items.clone());
        self.drafts.push(draft(listener, delivery, venue));
        self.visitor.note_delivery(self.journal, listener.row.key, venue.place.map(|place| place.key), items);
    }
}

fn match_for_everyone(catalog: &Catalog, site: &Site, place: &PlaceRow, selection: &Selection) -> Matched {
    let anyone = Scene::new(catalog, Viewer::Administrator);
    let candidates: Vec<_> = site.waiting.values().filter(|each| anyone.about(each).fits_anyone(selection)).collect();
    let same_for_everyone = !Reads::of(&selection.filter).intersects(Reads::READER)
        && !Summary::differs_by_reader(&selection.select)
        && candidates.iter().all(|each| each.record.audience.is_everyone() && each.record.when.is_none());
    let for_everyone = || package(catalog, Viewer::Administrator, &selection.select, &place.id, &candidates);
    let tally = match &selection.select {
        Select::Values(of, _) if same_for_everyone => Tally::of(of, candidates.iter().map(|each| anyone.about(each))),
        _ => Tally::default(),
    };
    Matched {
        tally,
        same_for_everyone,
        for_everyone: same_for_everyone.then(for_everyone).flatten(),
        spans_places: candidates.iter().any(|each| each.places.len() > 1),
        reads: Reads::of(candidates.iter().flat_map(|each| each.record.conditions())),
        candidates: candidates.into_iter().cloned().collect(),
    }
}
