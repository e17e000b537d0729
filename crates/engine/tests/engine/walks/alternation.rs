//! Enters and exits alternate, as do `near` and `far`, and `reached` and `dropped`. After each step, those that stand
//! open are just what the watcher could look up.

use std::collections::{BTreeMap, BTreeSet};

use waypost_engine::{Location, User, Viewer};
use waypost_model::{Id, OccupancyEvent, PassingEvent, ProximityEvent, SubscriptionKind, SubscriptionRow, VisitsKind};

use super::{EVENTS, Finding, Run, hold, require, walker::Walker};
use crate::harness::{Driver, Event, Observed};

#[test]
fn events_alternate_and_add_up_to_what_the_watcher_sees() {
    hold(18, |seed| Walker::walk(seed, 200), alternates, EVENTS);
}

/// A user, a place, or both.
type Subject = (Option<Id>, Option<Id>);

struct Begun {
    at_s: i64,
    has_dwelt: bool,
}

type Open = BTreeMap<Subject, Begun>;

fn alternates(lines: &[String], [run, _]: &mut [Run; 2]) -> Finding {
    let mut open: BTreeMap<(Id, Id), Open> = BTreeMap::new();
    for line in lines {
        let before = run.driver.catalog.clone();
        let rounds = run.step(line).rounds;
        // A dwell that was under way is then due within its length, whichever way the clock went.
        if line.starts_with("clock") || line.starts_with("down") {
            open.values_mut()
                .flat_map(Open::values_mut)
                .for_each(|visit| visit.at_s = Observed::seconds(run.driver.now));
        }
        for round in rounds {
            for note in round.notes {
                if let Some(id) = note.subscription.clone().filter(|id| id.as_str() != "fickle") {
                    let is_in_turn = take(open.entry((note.to.clone(), id)).or_default(), &note.event, round.at_s);
                    require(is_in_turn, || format!("`{}` is out of turn", note.line(round.at_s)))?;
                }
            }
        }
        let catalog = &run.driver.catalog;
        open.retain(|(user, id), _| catalog.users.named(user).is_some_and(|user| user.subscriptions.contains_key(id)));
        for watcher in catalog.users.all() {
            for row in watcher.subscriptions.values().filter(|row| row.id.as_str() != "fickle") {
                let was_replaced =
                    before.users.get(watcher.key).and_then(|old| old.subscriptions.get(&row.id)) != Some(row);
                let open = open.entry((watcher.id.clone(), row.id.clone())).or_default();
                compare(&run.driver, watcher, row, was_replaced, open)?;
            }
        }
    }
    Ok(())
}

/// Whether the event may come now.
fn take(open: &mut Open, event: &Event, at_s: i64) -> bool {
    let (subject, begins) = match event.clone() {
        Event::Enter { user, place, .. } => ((Some(user), Some(place)), true),
        Event::Exit { user, place, .. } => ((Some(user), Some(place)), false),
        Event::Occupancy { event, place, .. } => ((None, Some(place)), event == OccupancyEvent::Reached),
        Event::Proximity { event, user, .. } => ((Some(user), None), event == ProximityEvent::Near),
        Event::Passing { event, user, place, .. } => {
            return match (event, open.get_mut(&(Some(user), Some(place)))) {
                (PassingEvent::Dwell, Some(visit)) => !std::mem::replace(&mut visit.has_dwelt, true),
                (event, visit) => event == PassingEvent::Cross && visit.is_none(),
            };
        }
        _ => return true,
    };
    if begins {
        open.insert(subject, Begun { at_s, has_dwelt: false }).is_none()
    } else {
        open.remove(&subject).is_some()
    }
}

fn compare(driver: &Driver, watcher: &User, row: &SubscriptionRow, was_replaced: bool, open: &mut Open) -> Finding {
    let (catalog, viewer) = (&driver.catalog, Viewer::User(watcher));
    let (must, may) = (in_sight(driver, watcher, row, false), in_sight(driver, watcher, row, true));
    // A replacement forgets in silence, and so does a place that has become unknown.
    let is_unknown = |place: &Id| catalog.places.named(place).is_some_and(|place| !viewer.knows(place));
    open.retain(|subject, _| may.contains(subject) || !(was_replaced || subject.1.as_ref().is_some_and(is_unknown)));
    let told: BTreeSet<Subject> = open.keys().cloned().collect();
    let name = format!("{}/{}", watcher.id, row.id);
    require(must.is_subset(&told) && told.is_subset(&may), || format!("{name} was told {told:?}, but sees {must:?}"))?;

    if let SubscriptionKind::Visits(watch) = &row.record.kind
        && let VisitsKind::Presence { dwell_s: Some(dwell_s), .. } = watch.kind
    {
        let is_late = |visit: &Begun| !visit.has_dwelt && visit.at_s + (dwell_s as i64) < Observed::seconds(driver.now);
        require(!open.values().any(is_late), || format!("{name} still waits for a dwell"))?;
    }
    Ok(())
}

/// With `is_lenient`, also those whom the accuracies would keep near.
fn in_sight(driver: &Driver, watcher: &User, row: &SubscriptionRow, is_lenient: bool) -> BTreeSet<Subject> {
    let catalog = &driver.catalog;
    let locate = |user: &User| -> Option<Location> {
        catalog.location(
            Viewer::User(watcher),
            user,
            &waypost_engine::LastPosition::of(driver.disk.position(user.key)?)?,
        )
    };
    match &row.record.kind {
        SubscriptionKind::Content(_) | SubscriptionKind::Related(_) | SubscriptionKind::State(_) => BTreeSet::new(),
        SubscriptionKind::Proximity(proximity) => {
            let is_near = |user: &User| {
                let (own, other) = (locate(watcher)?.fix?, locate(user)?.fix?);
                let slack_m = if is_lenient { own.slack_m() + other.slack_m() } else { 0.0 };
                Some(own.point().metres_to(other.point()) <= proximity.within_m + slack_m)
            };
            let others = catalog.users.all().filter(|user| user.key != watcher.key && proximity.who.includes(user));
            others.filter(|user| is_near(user) == Some(true)).map(|user| (Some(user.id.clone()), None)).collect()
        }
        SubscriptionKind::Visits(watch) => {
            let mut visits = BTreeSet::new();
            for user in catalog.users.all().filter(|user| watch.who.includes(user)) {
                let places = locate(user).into_iter().flat_map(|location| location.places);
                let picked = places.filter(|id| watch.at.picks(&row.places, catalog.places.named(id).unwrap()));
                visits.extend(picked.map(|place| (Some(user.id.clone()), Some(place))));
            }
            let VisitsKind::Occupancy { at_least, .. } = watch.kind else { return visits };
            let count = |place: &Option<Id>| visits.iter().filter(|(_, visited)| visited == place).count() as u64;
            visits
                .iter()
                .filter(|(_, place)| count(place) >= at_least)
                .map(|(_, place)| (None, place.clone()))
                .collect()
        }
    }
}
