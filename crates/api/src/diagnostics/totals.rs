//! How many visits each place had, and how long they lasted.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::{IntoParams, ToSchema};
use waypost_model::{Durations, Id, Period, Refusal, Time, TotalsRow};

use crate::common::{
    page::{Page, Paging, checked_limit},
    values::{Amount, DateOrTime, Name, WireTime},
};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct TotalsParams {
    /// Only periods that start at this time or later. A date means its first moment in the space's time zone.
    #[param(value_type = Option<String>)]
    from: Option<DateOrTime>,
    /// Only periods that start before this time. A date is included whole.
    #[param(value_type = Option<String>)]
    to: Option<DateOrTime>,
    /// One row for each place in each `hour`, each `day` (the default), or the whole `range`.
    #[param(inline)]
    by: Option<Grouping>,
    /// Only this place.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    place: Option<Name>,
    /// The most items to return: 1 to 1000. By default, 100.
    limit: Option<usize>,
    /// The `cursor` of the previous page.
    cursor: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Grouping {
    Hour,
    Day,
    Range,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct PlaceVisits {
    place: Name,
    /// When the hour or the day starts. Absent for a range.
    start: Option<WireTime>,
    /// How many visits began.
    visits: u64,
    /// The median length of the visits that ended, within 2%. Null if fewer than five people left.
    #[serialize_always]
    #[schema(required)]
    median_dwell_s: Option<Amount>,
}

impl From<&TotalsRow> for PlaceVisits {
    fn from(row: &TotalsRow) -> Self {
        Self::new(&row.place, Some(row.period.start), row.visits, &row.durations)
    }
}

impl PlaceVisits {
    fn new(place: &Id, start: Option<Time>, visits: u64, durations: &Durations) -> Self {
        Self {
            place: place.into(),
            start: start.map(WireTime),
            visits,
            median_dwell_s: durations.median_s().map(Amount),
        }
    }
}

impl TotalsParams {
    /// `rows_from` gives the stored rows from a time on, in order of their start.
    pub fn page<R: Iterator<Item = Result<Arc<TotalsRow>, Refusal>>>(
        self,
        zone: &str,
        rows_from: impl FnOnce(Time) -> R,
    ) -> Result<Page<PlaceVisits>, Refusal> {
        let from = self.from.map_or(Time::MIN, |from| from.span(zone).0);
        let to = self.to.map_or(Time::MAX, |to| to.span(zone).1);
        if from > to {
            return Err(Refusal::invalid("/to", "`to` must not be before `from`"));
        }
        let (by, limit) = (self.by.unwrap_or(Grouping::Day), checked_limit(self.limit)?);
        let paging = Paging { limit: self.limit, cursor: self.cursor };
        let after = paging.after::<(Option<i64>, Name)>()?.map(|(start, place)| (start.map(Time), place.0));
        let (mut cells, mut shown) = (BTreeMap::<(Option<Time>, Id), (u64, Durations)>::new(), 0);
        let mut day = Period::day_of(Time(0), zone);
        for row in rows_from(after.as_ref().and_then(|after| after.0).map_or(from, |start| start.max(from))) {
            let (row, last_start) = (row?, cells.last_key_value().map(|((start, _), _)| *start));
            let Period { start, end, is_day } = row.period;
            if !(day.start..day.end).contains(&start) {
                day = Period::day_of(start, zone);
            }
            let cell = (
                [(Grouping::Hour, start), (Grouping::Day, day.start)]
                    .into_iter()
                    .find(|(each, _)| *each == by)
                    .map(|(_, start)| start),
                row.place.clone(),
            );
            if start >= to || (shown > limit && last_start != Some(cell.0)) {
                break;
            }
            // The rest of a day has no hour of its own, so it counts only where the whole day does.
            let fits = !is_day || (by != Grouping::Hour && end <= to);
            if fits
                && self.place.as_ref().is_none_or(|place| place.0 == row.place)
                && after.as_ref().is_none_or(|after| cell > *after)
            {
                let (visits, durations) = cells.entry(cell).or_default();
                shown += usize::from(*visits == 0 && row.visits > 0);
                *visits += row.visits;
                durations.merge(&row.durations);
            }
        }
        paging.page(cells.iter().filter(|(_, (visits, _))| *visits > 0).map(|((start, place), (visits, durations))| {
            ((start.map(|start| start.0), Name::from(place)), PlaceVisits::new(place, *start, *visits, durations))
        }))
    }
}
