//! Reads ahead what a batch's reports will need. It changes nothing.
//!
//! A fix reads a dozen things that are far apart in memory, each found through the last, and so mostly waits. A short
//! loop over many reports has many such reads under way at once.

use std::hint::black_box;

use waypost_model::{Fix, UserKey};

use crate::{Report, Space};

/// What so many reports read stays in a core's own cache.
pub(crate) const PREFETCHED_REPORTS: usize = 50;

impl Space {
    pub(crate) fn prefetch<'a>(&self, reports: impl Iterator<Item = &'a Report> + Clone) {
        let users: Vec<UserKey> =
            reports.clone().filter_map(|report| self.user_keys.get(&report.user).copied()).collect();
        users.iter().for_each(|user| _ = black_box(self.maps.fixes.get(*user)));
        for visitor in users.iter().filter_map(|user| self.visitors.get(user)) {
            let (position, held) = (&visitor.position, visitor.position.held.as_ref());
            black_box((position.named, position.reported_at, position.visits.first().map(|visit| visit.place)));
            black_box(held.map(|held| (held.fix.lat, held.shapes.len(), held.settling.len())));
            black_box((visitor.listeners.len(), visitor.dwells.len()));
        }
        users.iter().for_each(|user| _ = black_box(self.catalog.users.get(*user).map(|user| user.key)));
        for key in self.maps.places.prefetch(reports.filter_map(|report| report.fix.map(Fix::point))) {
            let Some(place) = self.catalog.places.get(key) else { continue };
            let record = &place.record;
            black_box((place.key, place.parent, place.id.len(), record.level, record.settle_s, record.shape.is_some()));
        }
    }
}
