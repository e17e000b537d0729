//! A standing publication comes to each user once, at the first moment that it concerns them while it is live.
//!
//! `sites` says where it concerns a user, `candidates` finds the pairs that are worth asking about, and `told`
//! remembers who has had it. None of this uses stays.

mod candidates;
mod prefetch;
mod sites;
mod told;

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{Few, Id, Reads, Refusal, UserKey};

use self::sites::Site;
pub use self::{sites::Sites, told::Told};
use super::{
    Content,
    checks::SUBSCRIPTION_STEPS,
    on_arrival::Recheck,
    selections::SelectionId,
    subscription::{Subscriber, Subscription},
};
use crate::{
    budgets::steps_for,
    catalog::{PREFETCHED_USERS, Publication, Viewer},
    command::AlertInForce,
    inbox::{AlertDrafts, Match, channels_for},
    subscriptions::{Context, View},
};

/// Matches one live publication against any number of users.
struct Matcher<'a> {
    view: View<'a>,
    publication: &'a Publication,
    sites: Sites<'a>,
    /// Whether the publication fits each selection, as far as that is the same for every reader.
    fits: HashMap<SelectionId, bool>,
}

impl<'a> Matcher<'a> {
    fn new(view: View<'a>, publication: &'a Publication) -> Self {
        Self { view, publication, sites: Sites::new(view, publication), fits: HashMap::default() }
    }

    /// The user's subscriptions that match, each with its site, and whether the user is at any site in person. One
    /// with no `max_per` comes first.
    fn matches(&mut self, subscriber: &'a Subscriber) -> (Few<(&'a Subscription, Site<'a>)>, bool) {
        let (view, publication, user) = (self.view, self.publication, subscriber.user);
        let reader = view.inputs_for(user).about(publication);
        let own = self.sites.of_user(user);
        let has_own = subscriber.subscriptions.iter().any(|each| !each.is_shared());
        let open = has_own.then(|| view.meter().open(user, steps_for(publication))).flatten();
        let mut found = Few::new();
        for subscription in subscriber.subscriptions.iter().filter(|each| each.wants_items()) {
            let inputs = reader.charged_to(subscription.payer(open.as_ref()));
            let fits = self.fits.get(&subscription.selection_id).copied().or_else(|| {
                let fits =
                    inputs.affords(SUBSCRIPTION_STEPS).then(|| inputs.surely_fits(&subscription.selection))??;
                self.fits.insert(subscription.selection_id, fits);
                Some(fits)
            });
            if fits == Some(true) {
                let mut sites = self.sites.of_subscription(subscription, inputs, &own).into_iter();
                let site = sites.find(|site| subscription.matches(inputs.at(site.place), view.now()));
                found.extend(site.map(|site| (subscription, site)));
            }
        }
        view.meter().close(open);
        found.sort_by_key(|(each, _): &(&Subscription, _)| (each.row.record.max_per.is_some(), &each.row.id));
        (found, own.iter().any(|site| site.is_in_person))
    }

    fn first_match(&mut self, subscriber: &'a Subscriber) -> Option<Match<'a>> {
        let (found, is_there) = self.matches(subscriber);
        let (&(first, site), user) = (found.first()?, &self.view.catalog().users[subscriber.user]);
        let mut channels = Few::from_iter(found.iter().flat_map(|(each, _)| channels_for(user, Some(&each.row))));
        channels.sort_unstable();
        channels.dedup();
        // For a user who could have had it earlier out of sight, a missing receipt would reveal that they did.
        let could_not_have_had_it = || {
            self.publication.first_live == Some(self.view.command.order)
                || (user.addresses.is_empty() && subscriber.subscriptions.iter().all(Subscription::is_here))
        };
        Some(Match {
            subscription: &first.row,
            channels,
            place: site.place,
            address: site.address,
            is_in_sight: is_there && could_not_have_had_it(),
            is_revealing: first.reads.intersects(Reads::SITUATION),
            is_aimed: self.is_aimed(first),
        })
    }

    /// Whether staff have chosen who gets the subscription's notifications, by anything but where people are.
    fn is_aimed(&self, subscription: &Subscription) -> bool {
        let shared = subscription.row.id.strip_prefix('@').and_then(|id| self.view.catalog().shared.get(id));
        shared.is_some_and(|shared| {
            shared.who != waypost_model::Who::Everyone || subscription.reads.intersects(Reads::READER)
        })
    }
}

impl Content {
    /// Sends a live standing publication to all whom it concerns, and who have not had it.
    pub fn offer_to_all(&mut self, cx: &mut Context<'_>, publication: &Arc<Publication>) {
        let users = self.users_it_may_concern(cx.view, publication);
        self.offer(cx, publication, &users);
    }

    /// Sends a user the standing publications that now concern them.
    #[inline]
    pub(super) fn offer_standing(&mut self, cx: &mut Context<'_>, user: UserKey, recheck: Recheck) {
        if cx.view.rules.standing().is_empty() {
            return;
        }
        for key in self.standing_that_may_concern(cx.view, user, recheck) {
            self.offer(cx, &cx.view.catalog().publications[key], &[user]);
        }
    }

    /// Call it after the user has got an address or a vague fix.
    pub fn offer_all_standing(&mut self, cx: &mut Context<'_>, user: UserKey) {
        self.offer_standing(cx, user, Recheck::All);
    }

    /// `users` are sorted.
    fn offer(&mut self, cx: &mut Context<'_>, publication: &Arc<Publication>, users: &[UserKey]) {
        let (view, key) = (cx.view, publication.key);
        let (mut matcher, mut drafts) = (Matcher::new(view, publication), AlertDrafts::new(publication, view.command));
        let is_due = |user: &&UserKey| {
            !self.told.has(key, **user) && view.inbox.strangers.allows(view.rules, view.command, **user)
        };
        let due = Vec::from_iter(users.iter().filter(is_due).copied());
        drafts.reserve(due.len());
        for some in due.chunks(PREFETCHED_USERS) {
            self.prefetch_for_standing(view, some);
            for subscriber in some.iter().filter_map(|user| self.subscribers.get(user)) {
                if let Some(found) = matcher.first_match(subscriber) {
                    drafts.add_first(view.rules, view.inbox, found);
                }
            }
        }
        self.told.add(cx.tx, key, drafts.users());
        cx.outbox.push_alerts(drafts);
    }

    /// The live standing publications that the user has been told of, by priority and then newest first.
    pub fn alerts_in_force(&self, view: View<'_>, viewer: Viewer<'_>, user: &Id) -> Result<Vec<AlertInForce>, Refusal> {
        let (user, catalog) = (view.rules.acting_for(viewer, user)?, view.catalog());
        let mut keys = Vec::from_iter(view.rules.standing().live().filter(|key| self.told.has(*key, user)));
        keys.retain(|key| !catalog.publications[*key].record.is_all_clear());
        keys.sort_unstable_by_key(|key| std::cmp::Reverse((catalog.publications[*key].record.priority(), *key)));
        let in_force = keys.into_iter().map(|key| {
            let matches = |subscriber| Matcher::new(view, &catalog.publications[key]).matches(subscriber).0;
            let site = self.subscribers.get(&user).and_then(|subscriber| Some(matches(subscriber).first()?.1));
            AlertInForce {
                publication: key,
                applies: site.is_some(),
                place: site.and_then(|site| Some(site.place?.id.clone())),
                address: site.and_then(|site| site.address.cloned()),
            }
        });
        Ok(in_force.collect())
    }
}
