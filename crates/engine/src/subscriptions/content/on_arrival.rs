//! Matches one user's subscriptions against all that waits where they are: on arrival, or when something else changes.

use std::{ops::Range, sync::Arc};

use foldhash::HashSet;
use waypost_model::{PlaceKey, PlaceRow, PublicationKey, Reads, SubscriptionKey, UserKey, Visit};

use super::{
    Content, PlaceOrArea, Subscriber, Subscription,
    match_cache::{MatchCache, Matched},
};
use crate::{
    budgets::{ARRIVAL_STEPS, OpenAccount},
    catalog::{Author, DeliveryPlace, FilterInputs, Publication, Viewer},
    inbox::Delivery,
    subscriptions::kind::{Context, is_active},
    tracking::UserState,
};

/// The steps charged for delivering one publication of a member's, with its receipt.
const MEMBERS_ITEM_STEPS: u64 = 300;

/// Which of a user's subscriptions are matched again in the places where the user already was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recheck {
    All,
    /// Those whose outcome depends on these things, which have changed.
    Reading(Reads),
    /// Only this one, which was just made or replaced. Only here is a summary sent without an arrival.
    Subscribed(SubscriptionKey),
}

impl Recheck {
    /// `theirs` is what the publications' own conditions read.
    fn covers(self, subscription: &Subscription, theirs: Reads) -> bool {
        match self {
            Self::All => subscription.wants_items(),
            Self::Reading(changed) => subscription.wants_items() && changed.intersects(subscription.reads | theirs),
            Self::Subscribed(_) => true,
        }
    }
}

/// Where one command has brought a user.
#[derive(Default)]
pub struct Arrivals<'a> {
    pub visits: &'a [Visit],
    pub areas: &'a [PublicationKey],
    /// What has come into the range of each subscription with `within_m`.
    pub nearby: Option<HashSet<(SubscriptionKey, PlaceOrArea)>>,
}

impl Arrivals<'_> {
    fn is_empty(&self) -> bool {
        self.visits.is_empty() && self.areas.is_empty() && self.nearby.is_none()
    }

    fn include(&self, subscription: &Subscription, location: PlaceOrArea) -> bool {
        match (subscription.is_here(), location) {
            (true, PlaceOrArea::Place(place)) => self.visits.iter().any(|visit| visit.place == place),
            (true, PlaceOrArea::Area(publication)) => self.areas.contains(&publication),
            (false, _) => self.nearby.as_ref().is_some_and(|nearby| nearby.contains(&(subscription.row.key, location))),
        }
    }
}

impl Content {
    pub(super) fn match_again(&mut self, cx: &mut Context<'_>, user: UserKey, recheck: Recheck) {
        self.match_waiting(cx, user, &Arrivals::default(), recheck);
    }

    pub(super) fn match_waiting(
        &mut self,
        cx: &mut Context<'_>,
        user: UserKey,
        arrivals: &Arrivals<'_>,
        recheck: Recheck,
    ) {
        self.offer_standing(cx, user, recheck);
        if recheck == Recheck::Reading(Reads::empty()) && arrivals.is_empty() {
            return;
        }
        let Some(subscriber) = self.subscribers.get_mut(&user) else { return };
        let subscriptions = match recheck {
            Recheck::Subscribed(key) => {
                let index = subscriber.index_of(key).expect("the subscription has just started");
                index..index + 1
            }
            Recheck::All | Recheck::Reading(_) => 0..subscriber.subscriptions.len(),
        };
        let view = cx.view;
        let (viewer, state, open) = (view.viewer(user), &view.users[user], view.meter().open(user, ARRIVAL_STEPS));
        let cache = &mut self.matches;
        Matcher { cx, viewer, state, subscriber, cache, arrivals, recheck, open: open.as_ref() }.run(subscriptions);
        view.meter().close(open);
    }

    /// Matches again wherever a condition reads `pub.places` or `source.places`: after a change of one author's shares,
    /// or with `None`, after a change of places.
    pub(super) fn recheck_visibility(&mut self, cx: &mut Context<'_>, author: Option<UserKey>) {
        let (view, index) = (cx.view, cx.view.rules.publications());
        if author.is_some_and(|author| index.count_by_author(author) == 0) {
            return;
        }
        let reading = index.reading_visibility().map(|key| &view.catalog().publications[key]);
        let concerned = reading.filter(|publication| author.is_none() || publication.author() == author);
        let present = concerned.flat_map(|publication| self.users_around(view.users, publication));
        let users: HashSet<UserKey> = present.chain(self.reading_visibility.keys().copied()).collect();
        let standing = index.reading_visibility().map(|key| &view.catalog().publications[key]);
        for publication in standing.filter(|each| each.is_standing() && view.catalog().is_live(each, view.now())) {
            self.offer_to_all(cx, publication);
        }
        for user in users {
            self.match_again(cx, user, Recheck::All);
        }
    }
}

/// One pass over all that waits for one user.
struct Matcher<'a, 'cx> {
    cx: &'a mut Context<'cx>,
    viewer: Viewer<'a>,
    state: &'a UserState,
    subscriber: &'a mut Subscriber,
    cache: &'a mut MatchCache,
    arrivals: &'a Arrivals<'a>,
    recheck: Recheck,
    open: Option<&'a OpenAccount>,
}

impl Matcher<'_, '_> {
    /// It goes outermost first, so that a publication in several places comes under the outermost.
    fn run(mut self, subscriptions: Range<usize>) {
        for visit in &self.state.position().visits {
            self.match_in(visit.place, visit.depth, subscriptions.clone(), Subscription::is_here);
        }
        for number in subscriptions {
            for index in 0..self.subscriber.subscriptions[number].nearby.places.len() {
                let (place, depth) = self.subscriber.subscriptions[number].nearby.places[index];
                self.match_in(place, depth, number..number + 1, |_| true);
            }
            if let Some(delivery) = self.due_in_areas(&self.subscriber.subscriptions[number]) {
                self.deliver(number, delivery, DeliveryPlace::NONE);
            }
        }
    }

    fn match_in(&mut self, key: PlaceKey, depth: u32, numbers: Range<usize>, covers: impl Fn(&Subscription) -> bool) {
        let rules = self.cx.view.rules;
        let Some(waiting) = rules.publications().waiting_in(key) else { return };
        let Some(place) = rules.catalog().known_place(self.viewer, key) else { return };
        let at_most = if waiting.any_has_when() { Reads::all() } else { Reads::empty() };
        for number in numbers {
            let subscription = &self.subscriber.subscriptions[number];
            let arrived = self.arrivals.include(subscription, PlaceOrArea::Place(key));
            if !covers(subscription) || !(arrived || self.recheck.covers(subscription, at_most)) {
                continue;
            }
            let anyone =
                FilterInputs::new(rules.catalog(), Viewer::Administrator).charged_to(subscription.payer(self.open));
            let matched = self.cache.find(anyone, place, waiting, &subscription.unbounded);
            if (arrived || self.recheck.covers(subscription, matched.reads))
                && let Some(delivery) = self.due_in_place(subscription, place, &matched, arrived)
            {
                self.deliver(number, delivery, DeliveryPlace { place: Some(place), depth });
            }
        }
    }

    fn inputs(&self, subscription: &Subscription) -> FilterInputs<'_> {
        FilterInputs { reader: self.state.as_reader(), ..FilterInputs::new(self.cx.view.catalog(), self.viewer) }
            .charged_to(subscription.payer(self.open))
    }

    fn due_in_place(
        &self,
        subscription: &Subscription,
        place: &PlaceRow,
        matched: &Matched,
        arrived: bool,
    ) -> Option<Delivery> {
        let (inputs, now) = (self.inputs(subscription).at(Some(place)), self.cx.view.now());
        let by_publication = subscription.when_reads_publication()
            || (matched.any_critical && subscription.row.record.schedule.is_some());
        if matched.candidates.is_empty() || !(by_publication || is_active(inputs, &subscription.row, now)) {
            return None;
        }
        let may_have_had_some = subscription.wants_items() && (!arrived || matched.any_in_several_places);
        let had: HashSet<_> = may_have_had_some
            .then(|| self.subscriber.delivered_to(subscription.row.key))
            .into_iter()
            .flatten()
            .collect();
        let steps = MEMBERS_ITEM_STEPS * (matched.candidates.len() - matched.of_staff().len()) as u64;
        let account = inputs.reader.account.filter(|_| steps > 0);
        let affords_all =
            account.is_none_or(|account| account.run(Author::Member, |budget| budget.spend(steps)).is_some());
        if affords_all && matched.same_for_everyone && had.is_empty() && !by_publication {
            return match subscription.selection.bounds() {
                Some((of, bounds)) => Delivery::of_summary(&place.id, matched.tally.summary(of, bounds)),
                None => matched.for_everyone.clone(),
            };
        }
        let is_due =
            |each: &&Arc<Publication>| !had.contains(&each.key) && subscription.matches(inputs.about(each), now);
        let due =
            Vec::from_iter(if affords_all { &matched.candidates } else { matched.of_staff() }.iter().filter(is_due));
        Delivery::selecting(inputs.catalog, self.viewer, &subscription.selection.select, &place.id, &due)
    }

    fn due_in_areas(&self, subscription: &Subscription) -> Option<Delivery> {
        let (catalog, areas) = (self.cx.view.catalog(), subscription.coverage(self.state.position()).areas());
        if areas.is_empty() || !subscription.wants_items() {
            return None;
        }
        let is_due = |publication: &&Arc<Publication>| {
            let (key, inputs) = (publication.key, self.inputs(subscription).about(publication));
            (self.arrivals.include(subscription, PlaceOrArea::Area(key))
                || self.recheck.covers(subscription, Reads::of(publication.record.conditions())))
                && inputs.fits_anyone(&subscription.selection)
                && subscription.matches(inputs, self.cx.view.now())
                && self.subscriber.stay(subscription.row.key, key).is_none()
        };
        let mut due = Vec::from_iter(areas.iter().filter_map(|key| catalog.publications.get(*key)).filter(is_due));
        due.sort_unstable_by_key(|publication| &publication.id);
        Delivery::of_items(catalog, None, &due)
    }

    fn deliver(&mut self, number: usize, delivery: Delivery, at: DeliveryPlace<'_>) {
        let (subscription, items) = (&self.subscriber.subscriptions[number], delivery.items.clone());
        self.cx.outbox.push(subscription.draft(delivery, at));
        self.subscriber.note_delivery(self.cx.tx, subscription.row.key, at.key(), items);
    }
}
