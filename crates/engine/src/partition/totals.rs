//! Counts the visits to each place, hour by hour. A figure is kept only if it comes from enough people.
//!
//! What is too little for an hour joins the rest of its day, which must have enough people by itself. So subtracting
//! the hours from their day reveals no smaller figure.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{Cause, OpenTotalsRow, Period, PlaceKey, Row, RowKey, Time, TotalsRow};

use crate::{
    catalog::Catalog,
    tracking::Moved,
    transaction::{Timer, Transaction},
};

#[derive(Debug, Default)]
pub struct Totals {
    /// The period of every row in `hours`.
    hour: Option<Period>,
    /// Each with whether it is in `changed`.
    hours: HashMap<PlaceKey, (OpenTotalsRow, bool)>,
    days: HashMap<PlaceKey, OpenTotalsRow>,
    changed: Vec<PlaceKey>,
}

fn empty(place: PlaceKey, period: Period) -> OpenTotalsRow {
    let (visits, arrived, durations, left) = Default::default();
    OpenTotalsRow { place, period, visits, arrived, durations, left }
}

/// A period also ends if the clock has been set back to well before it.
fn due(period: Period, now: Time) -> Time {
    if now.plus_seconds(3600.0) < period.start { now } else { period.end }
}

impl Totals {
    /// A visit counts in the hour in which it begins, and its length in the hour in which it ends. A visit that times
    /// out has no known length.
    pub fn count(
        &mut self,
        catalog: &Catalog,
        tx: &mut Transaction,
        Moved { user, trigger, entered, left, .. }: &Moved,
    ) {
        if trigger.cause != Cause::Moved && !trigger.is_gone {
            return;
        }
        let hour = *self.hour.get_or_insert_with(|| {
            let hour = Period::hour_of(tx.now(), catalog.zone_of(None));
            tx.timers.set_no_later(Some(hour.end), Timer::PeriodEnds);
            hour
        });
        for (visit, has_ended) in
            entered.iter().map(|visit| (visit, false)).chain(left.iter().map(|visit| (visit, true)))
        {
            if catalog.places.get(visit.place).is_none_or(|place| place.owner.is_some()) {
                continue;
            }
            let (row, is_changed) = self.hours.entry(visit.place).or_insert_with(|| (empty(visit.place, hour), false));
            if has_ended {
                row.durations.add(trigger.occurred_at.micros_since(visit.entered_at));
                row.left.add(*user);
            } else {
                row.visits += 1;
                row.arrived.add(*user);
            }
            if !std::mem::replace(is_changed, true) {
                self.changed.push(visit.place);
            }
        }
    }

    /// Stores each row that has changed, once for any number of commands.
    pub fn store_changes(&mut self, tx: &mut Transaction) {
        for place in self.changed.drain(..) {
            let (row, is_changed) = self.hours.get_mut(&place).expect("the list is cleared with the rows");
            *is_changed = false;
            tx.put(Row::OpenTotals(Arc::new(row.clone())));
        }
    }

    pub fn restore(&mut self, row: OpenTotalsRow) {
        if row.period.is_day {
            self.days.insert(row.place, row);
        } else {
            self.hour = Some(row.period);
            self.hours.insert(row.place, (row, false));
        }
    }

    pub fn arm(&self, tx: &mut Transaction) {
        let (now, periods) = (tx.now(), self.days.values().map(|row| row.period).chain(self.hour));
        tx.timers.set(periods.map(|period| due(period, now)).min(), Timer::PeriodEnds);
    }

    /// Handles [`Timer::PeriodEnds`].
    pub fn end_periods(&mut self, catalog: &Catalog, tx: &mut Transaction) {
        let now = tx.now();
        if let Some(hour) = self.hour.take_if(|hour| due(*hour, now) <= now) {
            let day = Period::day_of(hour.start, catalog.zone_of(None));
            self.changed.clear();
            for row in in_order(std::mem::take(&mut self.hours).into_values().map(|(row, _)| row)) {
                self.carry_over(tx, &row, day);
                finish(catalog, tx, row);
            }
        }
        let ended = self.days.extract_if(|_, row| due(row.period, now) <= now).map(|(_, row)| row);
        in_order(ended).into_iter().for_each(|row| finish(catalog, tx, row));
        self.arm(tx);
    }

    /// Adds to the day what too few people make up in one of its hours.
    fn carry_over(&mut self, tx: &mut Transaction, hour: &OpenTotalsRow, day: Period) {
        if hour.arrived.are_enough() && hour.left.are_enough() {
            return;
        }
        let rest = self.days.entry(hour.place).or_insert_with(|| empty(hour.place, day));
        if !hour.arrived.are_enough() {
            rest.visits += hour.visits;
            rest.arrived.merge(&hour.arrived);
        }
        if !hour.left.are_enough() {
            rest.durations.merge(&hour.durations);
            rest.left.merge(&hour.left);
        }
        tx.put(Row::OpenTotals(Arc::new(rest.clone())));
    }
}

/// The same commands must give the same keys, whatever the order of a hash map.
fn in_order(rows: impl Iterator<Item = OpenTotalsRow>) -> Vec<OpenTotalsRow> {
    let mut rows = Vec::from_iter(rows);
    rows.sort_unstable_by_key(|row| row.place);
    rows
}

fn finish(catalog: &Catalog, tx: &mut Transaction, row: OpenTotalsRow) {
    let OpenTotalsRow { place, period, visits, arrived, durations, left } = row;
    tx.delete(RowKey::OpenTotals(place, period.is_day));
    if let Some(place) = catalog.places.get(place).filter(|_| arrived.are_enough() || left.are_enough()) {
        let visits = if arrived.are_enough() { visits } else { 0 };
        let durations = Some(durations).filter(|_| left.are_enough()).unwrap_or_default();
        let row = TotalsRow { key: tx.new_key(), place: place.id.clone(), period, visits, durations };
        tx.put(Row::Totals(Arc::new(row)));
    }
}
