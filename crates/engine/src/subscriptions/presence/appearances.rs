//! When a watcher first saw a visit, and `dwell`: once a visit, `dwell_s` after the enter as that watcher saw it.

use waypost_model::{
    AppearanceRow, Body, Correction, Dwell, PassingEvent, PlaceKey, Row, RowKey, SubscriptionKey, Time, UserKey, Visit,
    VisitsKind,
};

use super::{Presence, Subscription, details::notify_of};
use crate::{
    catalog::Viewer,
    subscriptions::{
        kind::{Context, View},
        visits::SeenVisit,
    },
    tracking::{Due, redate},
    transaction::{Timer, Transaction},
};

pub fn dwell_s(subscription: &Subscription) -> Option<f64> {
    if let VisitsKind::Presence { dwell: true, dwell_s, .. } = subscription.record.kind { dwell_s } else { None }
}

/// When the watcher first saw a visit that has no appearance. For a visit older than the subscription, the visit's own
/// start would reveal time that the watcher was not shown.
pub fn first_seen_at(view: View<'_>, subscription: &Subscription, visit: Visit) -> Time {
    let subscribed = subscription.row.created_at;
    if visit.order < subscribed { view.rules.timeline().time_of(subscribed) } else { visit.entered_at }
}

impl Presence {
    pub fn restore_appearance(&mut self, row: AppearanceRow) {
        if self.index.get(row.subscription).is_some() {
            self.index_appearance(row);
        }
    }

    /// Stores an appearance, and ends its dwell at once if that is already due.
    pub(super) fn note_appearance(&mut self, cx: &mut Context<'_>, row: AppearanceRow) {
        match self.store_appearance(cx.tx, row) {
            Some(due) if due.by_server <= cx.view.now() => self.end_dwell(cx, row.subscription, row.user, row.place),
            due => cx.tx.timers.set_no_later(due.map(|due| due.by_server), Timer::WaitEnds(row.user)),
        }
    }

    fn store_appearance(&mut self, tx: &mut Transaction, row: AppearanceRow) -> Option<Due> {
        tx.put(Row::Appearance(row));
        self.index_appearance(row)
    }

    /// Returns when its dwell is due, if one is counting.
    fn index_appearance(&mut self, row: AppearanceRow) -> Option<Due> {
        let subscription = &mut self.index[row.subscription];
        subscription.state.insert((row.user, row.place), row);
        let (Some(Dwell::Counting { by_server, by_reports }), Some(dwell_s)) = (row.dwell, dwell_s(subscription))
        else {
            self.remove_dwell(row.subscription, row.user, row.place);
            return None;
        };
        let due = Due { by_server: by_server.plus_seconds(dwell_s), by_reports: by_reports.plus_seconds(dwell_s) };
        self.dwells.entry(row.user).or_default().insert((row.subscription, row.place), due);
        Some(due)
    }

    /// Returns from when the watcher saw the visit, if it had an appearance.
    pub(super) fn forget_appearance(
        &mut self,
        tx: &mut Transaction,
        key: SubscriptionKey,
        user: UserKey,
        place: PlaceKey,
    ) -> Option<Time> {
        let row = self.index[key].state.remove(&(user, place))?;
        tx.delete(RowKey::Appearance(key, user, place));
        self.remove_dwell(key, user, place);
        Some(row.at)
    }

    fn remove_dwell(&mut self, key: SubscriptionKey, user: UserKey, place: PlaceKey) -> Option<Due> {
        let dwells = self.dwells.get_mut(&user)?;
        let due = dwells.remove(&(key, place));
        if dwells.is_empty() {
            self.dwells.remove(&user);
        }
        due
    }

    /// For a visit that a subscription saw before it was replaced. The replacement may add, change or drop `dwell_s`.
    pub(super) fn keep_counting(&mut self, cx: &mut Context<'_>, seen: &SeenVisit) {
        let SeenVisit { subscription: key, user, visit, .. } = *seen;
        let subscription = &self.index[key];
        let row = subscription.state.get(&(user, visit.place)).copied();
        if dwell_s(subscription).is_some() {
            let at = row.map_or_else(|| first_seen_at(cx.view, subscription, visit), |row| row.at);
            let by_server = at.max(cx.view.rules.timeline().time_of(visit.order));
            let dwell = row.and_then(|row| row.dwell).or(Some(Dwell::Counting { by_server, by_reports: at }));
            self.note_appearance(cx, AppearanceRow { subscription: key, user, place: visit.place, at, dwell });
        } else {
            self.remove_dwell(key, user, visit.place);
        }
    }

    pub(super) fn end_dwell(&mut self, cx: &mut Context<'_>, key: SubscriptionKey, user: UserKey, place: PlaceKey) {
        let occurred_at = self.remove_dwell(key, user, place).expect("the dwell is counting").by_reports;
        let subscription = &mut self.index[key];
        let row = subscription.state.get_mut(&(user, place)).expect("every dwell has an appearance");
        row.dwell = Some(Dwell::Done);
        cx.tx.put(Row::Appearance(*row));
        let catalog = cx.view.catalog();
        // Format 1 could store an appearance that today's rules hide. No exit ends it, even if its place is deleted.
        let (Some(seen), Some(place)) = (catalog.users.get(user), catalog.places.get(place)) else { return };
        let (viewer, position) = (Viewer::User(&catalog.users[subscription.row.user]), cx.view.users[user].position());
        if !position.visits.iter().any(|visit| visit.place == place.key)
            || !catalog.sees_in(viewer, seen, position, place)
        {
            return;
        }
        notify_of(cx, subscription, (Some(seen), place), 0, |included| {
            let (user, place) = (seen.id.clone(), place.id.clone());
            Body::Passing { event: PassingEvent::Dwell, user, place, occurred_at, included }
        });
    }

    /// Moves the user's appearances later along with their visits, after a slow device clock was detected.
    pub(super) fn redate_appearances(&mut self, cx: &mut Context<'_>, user: UserKey, micros: i64) {
        let catalog = cx.view.catalog();
        for visit in &cx.view.users[user].position().visits {
            let covering = self.index.covering(&catalog.users[user], &catalog.places[visit.place]);
            for mut row in Vec::from_iter(covering.filter_map(|each| each.state.get(&(user, visit.place)).copied())) {
                redate(&mut row.at, micros, cx.view.rules.timeline().time_of(visit.order));
                if let Some(Dwell::Counting { by_server, by_reports }) = &mut row.dwell {
                    redate(by_reports, micros, *by_server);
                }
                self.store_appearance(cx.tx, row);
            }
        }
    }

    pub(super) fn correct_appearances(&mut self, tx: &mut Transaction, correction: Correction) {
        for old in Vec::from_iter(self.index.all().flat_map(|each| each.state.values().copied())) {
            let dwell = old.dwell.map(|dwell| match dwell {
                Dwell::Counting { by_server, by_reports } => {
                    Dwell::Counting { by_server: correction.apply(by_server), by_reports: correction.apply(by_reports) }
                }
                Dwell::Done => Dwell::Done,
            });
            let new = AppearanceRow { at: correction.apply(old.at), dwell, ..old };
            if new != old {
                self.store_appearance(tx, new);
            }
        }
    }
}
