//! Why a user did or did not get a publication. It asks the matcher's own checks, and reads the matcher's own history.

use waypost_model::{Id, Reads, Refusal, Withheld};

use super::budgets::ARRIVAL_STEPS;
use crate::{
    Check, Explanation, Publication, Reason, Space, Verdict, Viewer,
    catalog::FilterInputs,
    state::{Listener, Visitor},
};

impl Space {
    pub(crate) fn explain(&self, viewer: Viewer<'_>, user: &Id, publication: &Id) -> Result<Explanation, Refusal> {
        let key = self.catalog.acting_for(viewer, user)?.key;
        let publication = self.catalog.find_publication(viewer, publication, self.now)?;
        let (inputs, visitor) =
            self.scene_of(key).zip(self.visitors.get(&key)).ok_or_else(|| Refusal::not_found("user", user))?;
        let open = self.open_account(key, ARRIVAL_STEPS);
        let overruns = || open.as_ref().map(|open| open.account.all_overruns());
        let verdict = |listener: &Listener| {
            let (is_shared, before) = (listener.is_shared(), overruns());
            let inputs = inputs.about(publication).paid_by(listener, open.as_ref());
            let (inputs, reason) = self.judge_match(inputs, visitor, listener, publication);
            let reason = match reason {
                Reason::Fails(_) | Reason::NotInPlace if overruns() != before => Reason::OverBudget,
                Reason::NotInPlace if listener.nearby.is_cut_short => Reason::OverBudget,
                Reason::Fails(check @ (Check::Audience | Check::When))
                    if inputs.holds_for_author(inputs.condition(check, listener)).is_err() =>
                {
                    Reason::OverBudget
                }
                reason => reason,
            };
            let blame = match reason {
                // Only those who may change a publication or a shared subscription are shown its conditions.
                Reason::Fails(Check::Audience | Check::When) if !viewer.manages(publication) => None,
                Reason::Fails(Check::Filter | Check::SubscriptionWhen) if is_shared && !viewer.is_staff() => None,
                Reason::Fails(check) => {
                    inputs.condition(check, listener).and_then(|each| each.blame(|name| inputs.value(name)))
                }
                _ => None,
            };
            Verdict {
                subscription: listener.row.id.clone(),
                reason,
                place: inputs.place.map(|place| place.id.clone()),
                blame,
            }
        };
        let mut verdicts: Vec<Verdict> = visitor.listeners.iter().map(verdict).collect();
        verdicts.sort_unstable_by(|a, b| a.subscription.cmp(&b.subscription));
        Ok(Explanation {
            user: key,
            tracked: publication.record.track.then_some(publication.key),
            verdicts,
            ignored_fix: self.ignored_fix(key).cloned(),
        })
    }

    fn judge_match<'a>(
        &'a self,
        inputs: FilterInputs<'a>,
        visitor: &Visitor,
        listener: &'a Listener,
        publication: &Publication,
    ) -> (FilterInputs<'a>, Reason) {
        let first_failure = |inputs: FilterInputs<'a>| {
            let mut checks = Check::OF_PUBLICATION.into_iter().chain(Check::OF_SUBSCRIPTION);
            (inputs, checks.find(|check| !inputs.passes(*check, listener, self.now)))
        };
        let scenes = self.catalog.venues(publication).into_iter().map(|venue| inputs.in_venue(venue));
        // A summary covers only what waits in places.
        let heard = scenes.filter(|inputs| {
            inputs.is_heard_by(listener, &visitor.position) && (listener.wants_items() || inputs.place.is_some())
        });
        match heard.map(first_failure).rev().max_by_key(|(_, failure)| (failure.is_none(), *failure)) {
            Some((inputs, Some(check))) => (inputs, Reason::Fails(check)),
            Some((inputs, None)) => (inputs, self.history_of_match(visitor, listener, publication)),
            None => {
                // What reads the place can't be judged without one.
                let can_be_judged =
                    |check: &Check| !Reads::of(inputs.condition(*check, listener)).contains(Reads::PLACE);
                let mut checks = Check::OF_PUBLICATION.into_iter().filter(can_be_judged);
                let failure = checks.find(|check| !inputs.passes(*check, listener, self.now));
                (inputs, failure.map_or(Reason::NotInPlace, Reason::Fails))
            }
        }
    }

    fn history_of_match(&self, visitor: &Visitor, listener: &Listener, publication: &Publication) -> Reason {
        let row = &listener.row;
        let (budgets, author) = (self.budgets.borrow(), self.catalog.member_author(publication));
        let mut overruns = budgets.overruns_of(row.user).filter(|_| !listener.is_shared());
        if !listener.wants_items() {
            Reason::Summary
        } else if !publication.record.is_broadcast() && !row.record.scope.is_distant() {
            // It matches and has not come, so either the limit on strangers or the budget kept it back.
            let is_from_stranger = author.is_some_and(|author| self.are_strangers(author, row.user));
            let missed = match overruns.any(|order| Some(order) >= publication.first_live) {
                false if is_from_stranger => Reason::Capped,
                false if author.is_none() && !self.catalog.is_member(row.user) => Reason::Due,
                _ => Reason::OverBudget,
            };
            visitor.stay(row.key, publication.key).map_or(missed, |stay| match stay.withheld {
                None => Reason::AlreadyDelivered,
                Some(Withheld::Repeat) => Reason::Repeat,
                Some(Withheld::MaxPer) => Reason::Capped,
            })
        } else if publication.first_live.is_some_and(|first_live| first_live < row.created_at) {
            Reason::SubscribedLater
        } else if self.dropped(row).is_some_and(|dropped| dropped.latest.contains(&publication.key)) {
            Reason::Capped
        } else if overruns.any(|order| Some(order) == publication.first_live) {
            Reason::OverBudget
        } else {
            Reason::MatchedOnce
        }
    }
}
