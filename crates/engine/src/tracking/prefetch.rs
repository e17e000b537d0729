//! Finds the shapes at a batch's fixes, and loads into the processor's cache what else its reports will need.
//!
//! A fix reads a dozen things that are far apart in memory, each found through the last, so it mostly waits. A short
//! loop over many reports has many such reads under way at once.

use std::hint::black_box;

use waypost_geo::Point;
use waypost_model::{Few, PlaceKey, UserKey};

use super::{UserState, Users};
use crate::{command::Report, rules::Rules};

/// How many reports to prefetch at once. What they read stays in a core's own cache.
pub const REPORTS_AHEAD: usize = 50;

/// What was found ahead for one report. The default has nothing, and the report then searches for itself.
#[derive(Default)]
pub struct Prefetched {
    pub(super) user: Option<UserKey>,
    /// Staff's places whose shapes hold the report's fix, sorted.
    pub(super) shapes: Option<Few<PlaceKey>>,
    may_change_places: bool,
}

impl Prefetched {
    pub fn user(&self) -> Option<UserKey> {
        self.user
    }

    /// The report's user, if the report is likely to make them enter or leave a place.
    pub fn likely_to_move(&self) -> Option<UserKey> {
        self.user.filter(|_| self.may_change_places)
    }
}

impl Users {
    /// Gives one result for each report, and changes nothing.
    pub fn prefetch(&self, rules: &Rules, reports: &[Option<&Report>]) -> Vec<Prefetched> {
        let point = |report: &Option<&Report>| Some((*report)?.fix?.point());
        let points: Vec<Point> = reports.iter().filter_map(point).collect();
        let mut hits = rules.places().shapes().of_staff().holding_each(&points).into_iter().peekable();
        let mut shapes = (0..points.len())
            .map(|number| std::iter::from_fn(|| hits.next_if(|(of, _)| *of == number)).map(|(_, key)| key).collect());
        let mut found = Vec::from_iter(reports.iter().map(|report| Prefetched {
            user: None,
            shapes: point(report).and_then(|_| shapes.next()),
            may_change_places: report.is_some_and(|report| report.to.is_some()),
        }));

        for (found, report) in found.iter_mut().zip(reports) {
            found.user = report.and_then(|report| rules.user_key(&report.user));
        }
        found.iter().filter_map(|found| found.user).for_each(|user| _ = black_box(self.index.fixes.get(user)));
        let states = Vec::from_iter(found.iter().map(|found| self.states.get(&found.user?)));
        for UserState { position, context, .. } in states.iter().flatten() {
            black_box((position.named, position.reported_at, position.visits.first().map(|visit| visit.place)));
            black_box(
                position
                    .current
                    .as_ref()
                    .map(|current| (current.fix.lat, current.shapes.len(), current.settling.len())),
            );
            black_box((position.state.is_some(), context.as_map().is_some()));
        }

        let (mut kept, mut changed) = (Vec::new(), Vec::new());
        for (state, found) in states.iter().zip(&mut found) {
            let (Some(state), Some(after)) = (state, &found.shapes) else { continue };
            let before = state.position.current.as_ref().map_or(&[][..], |current| &current.shapes[..]);
            if before != &after[..] {
                let is_in_both =
                    |place: &&PlaceKey| before.binary_search(place).is_ok() && after.binary_search(place).is_ok();
                kept.extend(after.iter().filter(is_in_both));
                let others = before.iter().chain(after).filter(|place| !is_in_both(place));
                changed.extend(others.map(|place| (*state, *place)));
                found.may_change_places = true;
            }
        }
        self.prefetch_places(rules, &kept, &changed);
        found
    }

    fn prefetch_places(&self, rules: &Rules, kept: &[PlaceKey], entered_or_left: &[(&UserState, PlaceKey)]) {
        let catalog = rules.catalog();
        let keys = kept.iter().chain(entered_or_left.iter().map(|(_, place)| place));
        for place in Vec::from_iter(keys.filter_map(|key| catalog.places.get(*key))) {
            let record = &place.record;
            black_box((place.key, place.parent, place.id.len(), record.level, record.settle_s, record.shape.is_some()));
            black_box((record.exclusive, record.exit_margin_m, record.audience.users.is_some(), place.owner));
        }
        let users = entered_or_left.iter().filter_map(|(user, _)| catalog.users.get(user.position.user));
        Vec::from_iter(users.map(|user| &*user.row)).into_iter().for_each(|row| _ = black_box((row.key, row.id.len())));
        let places = Vec::from_iter(entered_or_left.iter().map(|(_, place)| self.index.places.get(place)));
        for ((user, place), users) in entered_or_left.iter().zip(places) {
            black_box(users.map(|users| {
                (users.occupants.contains(&user.position.user), users.counted.contains(&user.position.user))
            }));
            black_box(user.visit_counts.contains_key(place));
        }
    }
}
