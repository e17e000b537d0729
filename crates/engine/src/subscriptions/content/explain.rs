//! Why a user did or did not get a publication. It asks the matcher's own checks, and reads the matcher's own history.

use waypost_model::{Id, PositionRow, Reads, Refusal, Withheld};

use super::{Content, Subscription, standing::Sites};
use crate::{
    budgets::ARRIVAL_STEPS,
    catalog::{FilterInputs, Publication, Viewer},
    command::{Check, Explanation, Reason, Verdict},
    inbox::are_strangers,
    subscriptions::kind::View,
};

impl Content {
    pub fn explain(&self, view: View<'_>, viewer: Viewer<'_>, user: &Id, id: &Id) -> Result<Explanation, Refusal> {
        let user = view.rules.acting_for(viewer, user)?;
        let publication = view.catalog().find_publication(viewer, id, view.now())?;
        // The account is never closed, so explaining spends nothing.
        let open = view.meter().open(user, ARRIVAL_STEPS);
        let overruns = || open.as_ref().map(|open| open.account.all_overruns());
        let verdict = |subscription: &Subscription| {
            let before = overruns();
            let inputs = view.inputs_for(user).about(publication).charged_to(subscription.payer(open.as_ref()));
            let (inputs, failure) = find_failure(view, inputs, view.users[user].position(), subscription, publication);
            let author_overruns = |check| inputs.holds_for_author(subscription.condition(inputs, check)).is_err();
            let reason = match failure {
                None => self.history_of_match(view, subscription, publication),
                Some(_) if overruns() != before => Reason::OverBudget,
                Some(Reason::NotInPlace) if subscription.nearby.is_cut_short => Reason::OverBudget,
                Some(Reason::Fails(check @ (Check::Audience | Check::When))) if author_overruns(check) => {
                    Reason::OverBudget
                }
                Some(reason) => reason,
            };
            // Only those who may change a publication or a shared subscription are shown its conditions.
            let may_read = |check: &Check| match check {
                Check::Audience | Check::When => viewer.manages(publication),
                Check::Filter | Check::SubscriptionWhen => !subscription.is_shared() || viewer.is_staff(),
                Check::Live | Check::Topic | Check::Unexpired | Check::Schedule => true,
            };
            let failed = if let Reason::Fails(check) = reason { Some(check).filter(may_read) } else { None };
            let blame =
                failed.and_then(|check| subscription.condition(inputs, check)?.blame(|name| inputs.value(name)));
            let place = inputs.place.map(|place| place.id.clone());
            Verdict { subscription: subscription.row.id.clone(), reason, place, blame }
        };
        let subscriptions = self.subscribers.get(&user).into_iter().flat_map(|each| &each.subscriptions);
        let mut verdicts = Vec::from_iter(subscriptions.map(verdict));
        verdicts.sort_unstable_by(|a, b| a.subscription.cmp(&b.subscription));
        let (tracked, ignored_fix) =
            (publication.record.track.then_some(publication.key), view.users[user].ignored_fix());
        Ok(Explanation { user, tracked, verdicts, ignored_fix: ignored_fix.cloned() })
    }

    /// What became of a publication that the subscription matches now.
    fn history_of_match(&self, view: View<'_>, subscription: &Subscription, publication: &Publication) -> Reason {
        let (row, author) = (&subscription.row, view.catalog().member_author(publication));
        let has_overrun =
            |test: &dyn Fn(_) -> bool| !subscription.is_shared() && view.meter().has_overrun(row.user, test);
        let was_dropped =
            || view.inbox.caps.dropped(row).is_some_and(|dropped| dropped.latest.contains(&publication.key));
        if !subscription.wants_items() {
            Reason::Summary
        } else if publication.is_standing() {
            match self.told.has(publication.key, row.user) {
                true if was_dropped() => Reason::Capped,
                true => Reason::AlreadyDelivered,
                false if author.is_some() => Reason::Capped,
                false => Reason::OverBudget,
            }
        } else if !publication.record.is_broadcast() && !row.record.scope.is_distant() {
            // If it has not come, either the cap on strangers or the budget kept it back.
            let is_from_stranger = author.is_some_and(|author| are_strangers(view.rules, author, row.user));
            let missed = match has_overrun(&|order| Some(order) >= publication.first_live) {
                false if is_from_stranger => Reason::Capped,
                false if author.is_none() && !view.catalog().is_member(row.user) => Reason::Due,
                _ => Reason::OverBudget,
            };
            self.subscribers[&row.user].stay(row.key, publication.key).map_or(missed, |stay| match stay.withheld {
                None => Reason::AlreadyDelivered,
                Some(Withheld::Repeat) => Reason::Repeat,
                Some(Withheld::MaxPer) => Reason::Capped,
            })
        } else if publication.first_live.is_some_and(|first_live| first_live < row.created_at) {
            Reason::SubscribedLater
        } else if was_dropped() {
            Reason::Capped
        } else if has_overrun(&|order| Some(order) == publication.first_live) {
            Reason::OverBudget
        } else {
            Reason::MatchedOnce
        }
    }
}

/// Why the subscription does not match, if it does not. The inputs that it returns have the place where it gets
/// furthest.
fn find_failure<'a>(
    view: View<'a>,
    inputs: FilterInputs<'a>,
    position: &PositionRow,
    subscription: &'a Subscription,
    publication: &'a Publication,
) -> (FilterInputs<'a>, Option<Reason>) {
    let first_failure = |inputs: FilterInputs<'a>| {
        let mut checks = Check::OF_PUBLICATION.into_iter().chain(Check::OF_SUBSCRIPTION);
        (inputs, checks.find(|check| !subscription.passes(inputs, *check, view.now())))
    };
    let in_places = view.catalog().delivery_places(publication).into_iter().map(|place| inputs.delivered_in(place));
    // A summary covers only what waits in places.
    let received = in_places.filter(|inputs| {
        subscription.receives(*inputs, position) && (subscription.wants_items() || inputs.place.is_some())
    });
    let received = match publication.is_standing() && subscription.wants_items() {
        true => Vec::from_iter(
            Sites::new(view, publication).received_in(subscription, inputs).into_iter().map(|place| inputs.at(place)),
        ),
        false => received.collect(),
    };
    match received.into_iter().map(first_failure).rev().max_by_key(|(_, failure)| (failure.is_none(), *failure)) {
        Some((inputs, failure)) => (inputs, failure.map(Reason::Fails)),
        None => {
            // A condition that reads the place can't be judged without one.
            let can_be_judged =
                |check: &Check| !Reads::of(subscription.condition(inputs, *check)).contains(Reads::PLACE);
            let mut checks = Check::OF_PUBLICATION.into_iter().filter(can_be_judged);
            let failure = checks.find(|check| !subscription.passes(inputs, *check, view.now()));
            (inputs, Some(failure.map_or(Reason::NotInPlace, Reason::Fails)))
        }
    }
}
