//! What waits in places and areas, from one user's side: each publication comes the first moment that it matches.

use std::{ops::Range, sync::Arc};

use foldhash::{HashMap, HashSet};
use waypost_model::{PlaceKey, PlaceRow, Reads, Select, Selection, SubscriptionKey, Time, UserKey};

use super::{
    Draft,
    budgets::{ARRIVAL_STEPS, Open},
    delivery::{draft, package, summarise},
    matching::Venue,
};
use crate::{
    Catalog, Publication, Space, Summary, Viewer,
    catalog::{Author, FilterInputs, Tally},
    state::{Delivery, Journal, Listener, MatchCache, Matched, Site, Spot, Visitor},
};

/// For delivering one of members' publications, with its receipt.
const NOTE_STEPS: u64 = 300;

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
        if self.visitors.get(&user).is_none_or(|visitor| visitor.listeners.is_empty()) {
            return;
        }
        let open = self.open_account(user, ARRIVAL_STEPS);
        let Self { catalog, sites, matches, drafts, journal, visitors, now, .. } = self;
        let Some(visitor) = visitors.get_mut(&user) else { return };
        let Some(viewer) = catalog.users.get(user).map(|user| Viewer::User(user)) else { return };
        let listeners = match recheck {
            Recheck::Subscribed(key) => visitor.listener_index(key).map_or(0..0, |index| index..index + 1),
            _ => 0..visitor.listeners.len(),
        };
        Round {
            catalog,
            viewer,
            sites,
            matches,
            drafts,
            journal,
            visitor,
            arrivals,
            recheck,
            now: *now,
            open: open.as_ref(),
        }
        .run(listeners);
        self.close_account(open);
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
    open: Option<&'a Open>,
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
        let Some(site) = self.sites.get(&key).filter(|site| site.has_content()) else { return };
        let Some(place) = catalog.known_place(self.viewer, key) else { return };
        let at_most = if site.conditional > 0 { Reads::all() } else { Reads::empty() };
        for index in listeners {
            let listener = &self.visitor.listeners[index];
            let arrived = self.arrivals.include(listener, Spot::Place(key));
            if !reaches_it(listener) || !(arrived || self.recheck.covers(listener, at_most)) {
                continue;
            }
            let anyone = FilterInputs::new(catalog, Viewer::Administrator).paid_by(listener, self.open);
            let matched = find_matches(self.matches, anyone, (site, place), listener);
            if (arrived || self.recheck.covers(listener, matched.reads))
                && let Some(delivery) = self.due_in_place(listener, place, &matched, arrived)
            {
                self.deliver(index, delivery, Venue { place: Some(place), depth });
            }
        }
    }

    fn inputs(&self, listener: &Listener) -> FilterInputs<'_> {
        FilterInputs { reader: self.visitor.reader(), ..FilterInputs::new(self.catalog, self.viewer) }
            .paid_by(listener, self.open)
    }

    fn due_in_place(
        &self,
        listener: &Listener,
        place: &PlaceRow,
        matched: &Matched,
        arrived: bool,
    ) -> Option<Delivery> {
        let (inputs, by_publication) = (self.inputs(listener).at(Some(place)), listener.when_reads_publication());
        if matched.candidates.is_empty() || !(by_publication || inputs.is_active(&listener.row, self.now)) {
            return None;
        }
        let may_have_had_some = listener.wants_items() && (!arrived || matched.spans_places);
        let had: HashSet<_> =
            may_have_had_some.then(|| self.visitor.delivered_to(listener.row.key)).into_iter().flatten().collect();
        let steps = NOTE_STEPS * (matched.candidates.len() - matched.staffs().len()) as u64;
        let has_all = steps == 0
            || inputs
                .reader
                .account
                .is_none_or(|account| account.run(Author::Member, |budget| budget.spend(steps)).is_some());
        if has_all && matched.same_for_everyone && had.is_empty() && !by_publication {
            return match listener.selection.bounds() {
                Some((of, bounds)) => summarise(&place.id, matched.tally.summary(of, bounds)),
                None => matched.for_everyone.clone(),
            };
        }
        let is_due =
            |each: &&Arc<Publication>| !had.contains(&each.key) && inputs.about(each).matches(listener, self.now);
        let due: Vec<_> = if has_all { &matched.candidates } else { matched.staffs() }.iter().filter(is_due).collect();
        package(self.catalog, self.viewer, &listener.selection.select, &place.id, &due)
    }

    fn due_in_areas(&self, listener: &Listener) -> Option<Delivery> {
        let areas = listener.reach(&self.visitor.position).areas();
        if areas.is_empty() || !listener.wants_items() {
            return None;
        }
        let is_due = |publication: &&Arc<Publication>| {
            let (key, inputs) = (publication.key, self.inputs(listener).about(publication));
            (self.arrivals.include(listener, Spot::Area(key))
                || self.recheck.covers(listener, Reads::of(publication.record.conditions())))
                && inputs.fits_anyone(&listener.selection)
                && inputs.matches(listener, self.now)
                && self.visitor.stay(listener.row.key, key).is_none()
        };
        let mut due: Vec<_> =
            areas.iter().filter_map(|key| self.catalog.publications.get(*key)).filter(is_due).collect();
        due.sort_unstable_by_key(|publication| &publication.id);
        Delivery::of_items(self.catalog, None, &due)
    }

    fn deliver(&mut self, listener: usize, delivery: Delivery, venue: Venue<'_>) {
        let (listener, items) = (&self.visitor.listeners[listener], delivery.items.clone());
        self.drafts.push(draft(listener, delivery, venue));
        self.visitor.note_delivery(self.journal, listener.row.key, venue.place.map(|place| place.key), items);
    }
}

/// From the cache as far as it can. What a spent budget has cut short is not kept, since others would find it there.
fn find_matches(
    cache: &mut MatchCache,
    anyone: FilterInputs<'_>,
    (site, place): (&Site, &PlaceRow),
    listener: &Listener,
) -> Arc<Matched> {
    let (id, selection) = &listener.unbounded;
    let known = match cache.get(place.key, *id) {
        Some((matched, version)) if version == Some(site.notes_version) => return matched,
        cached => cached.map(|(matched, _)| matched),
    };
    let overruns = || {
        [Author::Staff, Author::Member].map(|content| anyone.reader.account.map(|account| account.overruns(content)))
    };
    let (before, fits) = (overruns(), |each: &&Arc<Publication>| anyone.about(each).fits_anyone(selection));
    let notes = Vec::from_iter(site.notes().take_while(|_| overruns()[1] == before[1]).filter(fits));
    let matched = match known {
        Some(known) if notes.is_empty() && known.of_staff.is_none() => known,
        Some(known) => match_for_everyone(anyone.catalog, place, selection, known.staffs().iter().collect(), notes),
        None => {
            match_for_everyone(anyone.catalog, place, selection, site.waiting.values().filter(fits).collect(), notes)
        }
    };
    let after = overruns();
    if after[0] == before[0] {
        cache.insert(place.key, *id, (matched.clone(), (after == before).then_some(site.notes_version)));
    }
    matched
}

/// `staffs` are in order of id.
fn match_for_everyone(
    catalog: &Catalog,
    place: &PlaceRow,
    selection: &Selection,
    staffs: Vec<&Arc<Publication>>,
    notes: Vec<&Arc<Publication>>,
) -> Arc<Matched> {
    let anyone = FilterInputs::new(catalog, Viewer::Administrator);
    let of_staff = (!notes.is_empty()).then(|| staffs.iter().copied().cloned().collect());
    let mut candidates = [staffs, notes].concat();
    if of_staff.is_some() {
        candidates.sort_by_key(|each| &each.id);
    }
    let same_for_everyone = !Reads::of(&selection.filter).intersects(Reads::READER)
        && !Summary::differs_by_reader(&selection.select)
        && candidates.iter().all(|each| each.record.audience.is_everyone() && each.record.when.is_none());
    let for_everyone = || package(catalog, Viewer::Administrator, &selection.select, &place.id, &candidates);
    let tally = match &selection.select {
        Select::Values(of, _) if same_for_everyone => Tally::of(of, candidates.iter().map(|each| anyone.about(each))),
        _ => Tally::default(),
    };
    Arc::new(Matched {
        tally,
        of_staff,
        same_for_everyone,
        for_everyone: same_for_everyone.then(for_everyone).flatten(),
        spans_places: candidates.iter().any(|each| each.places.len() > 1),
        reads: Reads::of(candidates.iter().flat_map(|each| each.record.conditions())),
        candidates: candidates.into_iter().cloned().collect(),
    })
}
