//! Finds the shapes at a batch's fixes, and reads ahead what else its reports will need. It changes nothing.
//!
//! A fix reads a dozen things that are far apart in memory, each found through the last, and so mostly waits. A short
//! loop over many reports has many such reads under way at once.

use std::hint::black_box;

use waypost_geo::Point;
use waypost_model::{PlaceKey, UserKey};

use crate::{Report, Space, state::Located};

/// What so many reports read stays in a core's own cache.
pub(crate) const REPORTS_AHEAD: usize = 50;

impl Space {
    /// For each report that has a fix, the shapes that hold it.
    pub(crate) fn look_ahead(&self, reports: &[Option<&Report>]) -> Vec<Option<Located>> {
        let point = |report: &Option<&Report>| Some((*report)?.fix?.point());
        let points: Vec<Point> = reports.iter().filter_map(point).collect();
        let mut found = self.maps.places.of_staff.holding_each(&points).into_iter().peekable();
        let mut located = points.iter().enumerate().map(|(number, point)| {
            let shapes = std::iter::from_fn(|| found.next_if(|(of, _)| *of == number)).map(|(_, key)| key);
            Located { point: *point, shapes: shapes.collect() }
        });
        let located: Vec<_> = reports.iter().map(|report| point(report).and_then(|_| located.next())).collect();

        let users: Vec<_> = reports.iter().map(|report| self.user_keys.get(&(*report)?.user).copied()).collect();
        users.iter().flatten().for_each(|user| _ = black_box(self.maps.fixes.get(*user)));
        let visitors: Vec<_> = users.iter().map(|user| self.visitors.get(user.as_ref()?)).collect();
        for visitor in visitors.iter().flatten() {
            let (position, held) = (&visitor.position, visitor.position.held.as_ref());
            black_box((position.named, position.reported_at, position.visits.first().map(|visit| visit.place)));
            black_box(held.map(|held| (held.fix.lat, held.shapes.len(), held.settling.len())));
            black_box((visitor.listeners.len(), visitor.dwells.len()));
        }

        let (mut kept, mut changed) = (Vec::new(), Vec::new());
        for (visitor, located) in visitors.iter().zip(&located) {
            let (Some(visitor), Some(Located { shapes: after, .. })) = (visitor, located) else { continue };
            let before = visitor.position.held.as_ref().map_or(&[][..], |held| &held.shapes[..]);
            if before != &after[..] {
                let is_in_both =
                    |place: &&PlaceKey| before.binary_search(place).is_ok() && after.binary_search(place).is_ok();
                kept.extend(after.iter().filter(is_in_both));
                let others = before.iter().chain(after).filter(|place| !is_in_both(place));
                changed.extend(others.map(|place| (visitor.position.user, *place)));
            }
        }
        self.read_ahead(&kept, &changed);
        located
    }

    fn read_ahead(&self, kept: &[PlaceKey], entered_or_left: &[(UserKey, PlaceKey)]) {
        let keys = kept.iter().chain(entered_or_left.iter().map(|(_, place)| place));
        for place in Vec::from_iter(keys.filter_map(|key| self.catalog.places.get(*key))) {
            let record = &place.record;
            black_box((place.key, place.parent, place.id.len(), record.level, record.settle_s, record.shape.is_some()));
            black_box((record.exclusive, record.exit_margin_m, record.audience.users.is_some(), place.owner));
        }
        let users = entered_or_left.iter().filter_map(|(user, _)| self.catalog.users.get(*user));
        Vec::from_iter(users.map(|user| &*user.row)).into_iter().for_each(|row| _ = black_box((row.key, row.id.len())));
        let sites = entered_or_left.iter().filter_map(|(user, place)| Some((user, self.sites.get(place)?)));
        for (user, site) in Vec::from_iter(sites) {
            black_box((site.occupants.contains(user), site.visit_counts.contains_key(user)));
        }
    }
}
