//! `explain` agrees with the matcher. Since it says `due` of any match that was not dealt with, this also shows that
//! the matcher's shortcuts miss nothing.

use std::collections::BTreeSet;

use waypost_engine::{Caller, Command, Reason, Request, Verdict};
use waypost_model::Id;

use super::{Finding, Run, hold, require, walker::Walker};
use crate::harness::{Answer, Event, Round, Step};

/// User, subscription and publication.
type Delivery = (Id, Id, Id);

#[test]
fn explain_agrees_with_the_matcher() {
    let kinds = [
        "# Fails(Live)",
        "# Fails(Audience)",
        "# Fails(Topic)",
        "# Fails(Filter)",
        "# Fails(When)",
        "# Fails(Unexpired)",
        "# Fails(Schedule)",
        "# Fails(SubscriptionWhen)",
        "# NotInPlace",
        "# AlreadyDelivered",
        "# Repeat",
        "# Capped",
        "# Summary",
        "# SubscribedLater",
        "# MatchedOnce",
        "# just delivered",
    ];
    hold(16, |seed| Walker::walk(seed, 150), agrees, &kinds);
}

fn deliveries(round: &Round) -> impl Iterator<Item = Delivery> {
    round.notes.iter().flat_map(|note| {
        let items = if let Event::Items { items, .. } = &note.event { &items[..] } else { &[] };
        items.iter().map(|item| (note.to.clone(), note.subscription.clone().unwrap(), item.clone()))
    })
}

fn agrees(lines: &[String], [run, _]: &mut [Run; 2]) -> Finding {
    let (mut inboxes, mut reasons) = (BTreeSet::new(), Vec::new());
    for line in lines {
        let observed = run.step(line);
        inboxes.extend(observed.rounds.iter().flat_map(deliveries));
        // After a wait or a later command, things may stand otherwise than when it was delivered.
        let last =
            observed.rounds.last().filter(|_| observed.answer != Answer::Waited && run.driver.last_command_notified());
        let mut fresh: BTreeSet<Delivery> = last.into_iter().flat_map(deliveries).collect();

        let catalog = run.driver.catalog.clone();
        inboxes.retain(|(user, _, item)| catalog.users.named(user).and(catalog.publications.named(item)).is_some());
        for user in catalog.users.all() {
            for publication in catalog.publications.all() {
                for Verdict { subscription, reason, .. } in explain(run, &user.id, &publication.id) {
                    let delivery = (user.id.clone(), subscription, publication.id.clone());
                    let is_fresh = fresh.remove(&delivery);
                    let is_true = match reason {
                        Reason::Due => false,
                        Reason::AlreadyDelivered => inboxes.contains(&delivery),
                        Reason::MatchedOnce => true,
                        _ => !is_fresh,
                    };
                    require(is_true, || format!("{delivery:?} is explained as {reason:?}"))?;
                    if is_fresh {
                        run.note("just delivered");
                    }
                    if !reasons.contains(&reason) {
                        run.note(&format!("{:?}", reasons.push_mut(reason)));
                    }
                }
            }
        }
        require(fresh.is_empty(), || format!("{fresh:?} is not explained"))?;
    }
    Ok(())
}

fn explain(run: &mut Run, user: &Id, publication: &Id) -> Vec<Verdict> {
    let command = Command::Explain { user: user.clone(), publication: publication.clone() };
    match run.driver.read(&Step::Call(Request { caller: Caller::Administrator, command, retry: None, basis: None })) {
        Answer::Explained(verdicts) => verdicts,
        other => panic!("{other} is no explanation"),
    }
}
