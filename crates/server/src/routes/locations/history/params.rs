//! The parameters of the routes that read history.

use std::ops::RangeInclusive;

use serde::Deserialize;
use utoipa::IntoParams;
use waypost_api::common::{
    page::Paging,
    values::{Amount, DateOrTime, Name},
};
use waypost_model::{Refusal, STILL_M, Time};
use waypost_runtime::session::{Session, StopRule};

const LEAST_STOP_S: f64 = 300.0;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TrackFormat {
    #[default]
    Json,
    Gpx,
    GeoJson,
    Csv,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum TableFormat {
    Json,
    Csv,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct TrackParams {
    /// A time, or a date in the space's time zone. By default, the start of the history.
    #[param(value_type = Option<String>)]
    from: Option<DateOrTime>,
    /// A time, or a date that is included whole. By default, now.
    #[param(value_type = Option<String>)]
    to: Option<DateOrTime>,
    /// Only this device's fixes. By default, those of whichever device was highest at each moment.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    pub device: Option<Name>,
    /// `json`, or `gpx`, `geojson` or `csv` for the whole range as a file.
    #[param(value_type = Option<String>)]
    pub format: Option<TrackFormat>,
    /// The most items to return: 1 to 1000. By default, 100. Only for JSON.
    limit: Option<usize>,
    /// The `cursor` of the previous page.
    cursor: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct StopParams {
    /// A time, or a date in the space's time zone. By default, the start of the history.
    #[param(value_type = Option<String>)]
    from: Option<DateOrTime>,
    /// A time, or a date that is included whole. By default, now.
    #[param(value_type = Option<String>)]
    to: Option<DateOrTime>,
    /// A stop's fixes lie within this distance of its first. By default, 100.
    #[param(value_type = Option<f64>, minimum = 0)]
    radius_m: Option<Amount>,
    /// A stop lasts at least this long, from its first fix to its last. By default, 300.
    #[param(value_type = Option<f64>, minimum = 0)]
    min_duration_s: Option<Amount>,
    /// `json`, or `csv` for the whole range as a file.
    #[param(value_type = Option<String>)]
    format: Option<TableFormat>,
    /// The most items to return: 1 to 1000. By default, 100. Only for JSON.
    limit: Option<usize>,
    /// The `cursor` of the previous page.
    cursor: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct VisitParams {
    /// A time, or a date in the space's time zone. By default, the start of the history.
    #[param(value_type = Option<String>)]
    from: Option<DateOrTime>,
    /// A time, or a date that is included whole. By default, now.
    #[param(value_type = Option<String>)]
    to: Option<DateOrTime>,
    /// Only this user's visits.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    pub user: Option<Name>,
    /// Only those of the members of this group.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    pub group: Option<Name>,
    /// Only those to this place.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    pub place: Option<Name>,
    /// Only those to places of this kind.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    pub kind: Option<Name>,
    /// Leaves out visits that ended sooner than this, such as a van's that drove past.
    #[param(value_type = Option<f64>, minimum = 0)]
    pub min_duration_s: Option<Amount>,
    /// `json`, or `csv` for the whole range as a file.
    #[param(value_type = Option<String>)]
    format: Option<TableFormat>,
    /// The most items to return: 1 to 1000. By default, 100. Only for JSON.
    limit: Option<usize>,
    /// The `cursor` of the previous page.
    cursor: Option<String>,
}

/// What part of a history a call asks for.
pub struct Selection {
    /// The range as it was given. A date's end is the start of the next day.
    pub span: RangeInclusive<Time>,
    /// The times of the fixes in it.
    pub times: RangeInclusive<Time>,
    /// `None` for a file, which has no pages.
    pub paging: Option<Paging>,
}

fn select(
    session: &Session,
    [from, to]: [Option<DateOrTime>; 2],
    paging: Paging,
    is_file: bool,
) -> Result<Selection, Refusal> {
    let catalog = session.space.catalog();
    let zone = catalog.zone_of(None);
    let (start, end) = (from.map_or(Time::MIN, |from| from.span(zone).0), to.map_or(Time::MAX, |to| to.span(zone).1));
    if start > end {
        return Err(Refusal::invalid("/to", "`to` is before `from`"));
    }
    if is_file && (paging.limit.is_some() || paging.cursor.is_some()) {
        return Err(Refusal::invalid("/limit", "a file has no pages, so it takes no `limit` or `cursor`"));
    }
    let last = if matches!(to, Some(DateOrTime::Date(_))) { end.plus_micros(-1) } else { end };
    Ok(Selection { span: start..=end, times: start..=last, paging: (!is_file).then_some(paging) })
}

impl TrackParams {
    pub fn select(&self, session: &Session) -> Result<Selection, Refusal> {
        let paging = Paging { limit: self.limit, cursor: self.cursor.clone() };
        select(session, [self.from, self.to], paging, self.format.unwrap_or_default() != TrackFormat::Json)
    }
}

impl StopParams {
    pub fn select(self, session: &Session) -> Result<(Selection, StopRule), Refusal> {
        let or = |amount: Option<Amount>, default| amount.map_or(default, |amount| amount.0);
        let rule = StopRule { radius_m: or(self.radius_m, STILL_M), least_s: or(self.min_duration_s, LEAST_STOP_S) };
        let paging = Paging { limit: self.limit, cursor: self.cursor };
        Ok((select(session, [self.from, self.to], paging, self.format == Some(TableFormat::Csv))?, rule))
    }
}

impl VisitParams {
    pub fn select(&self, session: &Session) -> Result<Selection, Refusal> {
        let paging = Paging { limit: self.limit, cursor: self.cursor.clone() };
        select(session, [self.from, self.to], paging, self.format == Some(TableFormat::Csv))
    }
}
