//! Reports of where a user is, and their answers.

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{self as engine, Destination, Report};
use waypost_geo::Point;
use waypost_model::{self as model, Code, Fix, Id, Refusal};

use crate::{
    common::{
        json::Object,
        problem::Problem,
        text::Placeholder,
        values::{Amount, Attributes, Name, Number, WireTime, names},
    },
    inbox::notification::Notification,
};

/// A report of where a user is. Give a `place` or an `alias`, a fix (`lat` and `lon`), or both. Or give `gone`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReportFields {
    /// The user that the report is about. Required in a batch, and not allowed elsewhere.
    user: Option<Name>,
    place: Option<Name>,
    alias: Option<Name>,
    #[schema(minimum = -90, maximum = 90)]
    lat: Option<f64>,
    #[schema(minimum = -180, maximum = 180)]
    lon: Option<f64>,
    /// The accuracy of the fix. If it is above the space's `max_accuracy_m`, the fix does not move the user.
    accuracy_m: Option<Amount>,
    /// The floor that the fix is on.
    level: Option<f64>,
    /// Values to merge into the user's context. A null removes its key.
    context: Option<Attributes>,
    /// The user is no longer anywhere.
    gone: Option<bool>,
    /// The device has stopped moving, and may stop reporting. The user then stays in place for up to 30 days, or until
    /// a report without `stopped`.
    stopped: Option<bool>,
    /// Which of the user's devices made the report. A token's own `device` overrides it.
    device: Option<Name>,
    /// When the user was at this location. By default, now.
    at: Option<WireTime>,
    /// Return all the user's notifications after this `seq`, and not only those that the report causes. Not allowed in
    /// a batch.
    after: Option<u64>,
}

fn misplaced(field: &str, detail: &str) -> Refusal {
    Refusal::new(Code::UnknownField, format!("`{field}` {detail}")).at(format!("/{field}"))
}

pub fn checked_point(lat: Option<f64>, lon: Option<f64>) -> Result<Option<Point>, Refusal> {
    match (lat, lon) {
        (None, None) => Ok(None),
        (Some(_), None) => Err(Refusal::invalid("/lon", "`lat` and `lon` go together")),
        (None, Some(_)) => Err(Refusal::invalid("/lat", "`lat` and `lon` go together")),
        (Some(lat), Some(lon)) => Point::new(lon, lat)
            .map(Some)
            .map_err(|error| Refusal::invalid(if lat.abs() <= 90.0 { "/lon" } else { "/lat" }, error.message)),
    }
}

impl ReportFields {
    /// Validates the fields, and returns the report and its `after`.
    pub fn checked(self, user: Id) -> Result<(Report, Option<u64>), Refusal> {
        if self.user.is_some() {
            return Err(misplaced("user", "belongs in a batch; a single report names its user in the path"));
        }
        let fix = self.fix()?;
        let to = match (self.place, self.alias, self.gone.unwrap_or(false)) {
            (Some(place), None, false) => Some(Destination::Place(place.0)),
            (None, Some(alias), false) => Some(Destination::Alias(alias.0)),
            (None, None, true) if fix.is_none() => Some(Destination::Gone),
            (None, None, false) if fix.is_some() => None,
            _ => {
                return Err(Refusal::invalid(
                    "/place",
                    "a report takes a `place` or an `alias`, a fix, both, or `gone`",
                ));
            }
        };
        let (at, context) = (self.at.map(|time| time.0), self.context.unwrap_or_default().0);
        let (stopped, device_id) = (Some(self.stopped == Some(true)), self.device.map(|device| device.0));
        Ok((Report { user, to, fix, at, context, stopped, device: None, device_id }, self.after))
    }

    /// The depth of the report's JSON, including its context.
    pub fn nesting(&self) -> usize {
        fn of(value: &Value) -> usize {
            match value {
                Value::Array(items) => 1 + items.iter().map(of).max().unwrap_or(0),
                Value::Object(fields) => 1 + fields.values().map(of).max().unwrap_or(0),
                _ => 0,
            }
        }
        let values = self.context.iter().flat_map(|context| context.0.as_map()).flat_map(|fields| fields.values());
        2 + values.map(of).max().unwrap_or(0)
    }

    fn fix(&self) -> Result<Option<Fix>, Refusal> {
        let Some(Point { lon, lat }) = checked_point(self.lat, self.lon)? else {
            let stray = [("accuracy_m", self.accuracy_m.is_some()), ("level", self.level.is_some())];
            return match stray.into_iter().find(|(_, given)| *given) {
                Some((field, _)) => Err(misplaced(field, "describes a fix, and needs `lat` and `lon`")),
                None => Ok(None),
            };
        };
        Ok(Some(Fix { lon, lat, accuracy_m: self.accuracy_m.map(|accuracy| accuracy.0), level: self.level }))
    }

    pub fn checked_in_batch(mut self) -> Result<Report, Refusal> {
        let user = self.user.take().ok_or_else(|| Refusal::invalid("/user", "`user` is required"))?;
        match self.checked(user.0)? {
            (report, None) => Ok(report),
            (_, Some(_)) => Err(misplaced("after", "has no meaning in a batch, whose answer holds no notifications")),
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReportBatch<'a> {
    /// The reports. They are applied in order of `at`. Reports with the same time are applied in the order given.
    #[serde(borrow)]
    #[schema(value_type = Vec<ReportFields>)]
    pub reports: Vec<&'a RawValue>,
}

/// A batch in which every report is well formed, so that it can be parsed in one pass.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WellFormedBatch {
    pub reports: Vec<Object<ReportFields>>,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ReportStatus {
    Applied,
    /// The report is older than the last one that was applied, so the user did not move.
    Stale,
    /// The fix is not accurate enough, so the user did not move.
    Vague,
    /// The fix is too far from the last one for anyone to have travelled there. It is applied if the next fix confirms
    /// it.
    Held,
    /// A device with a higher priority has been heard lately, so the user did not move.
    Outranked,
}

impl From<model::ReportStatus> for ReportStatus {
    fn from(status: model::ReportStatus) -> Self {
        match status {
            model::ReportStatus::Applied => Self::Applied,
            model::ReportStatus::Stale => Self::Stale,
            model::ReportStatus::Vague => Self::Vague,
            model::ReportStatus::Held => Self::Held,
            model::ReportStatus::Outranked => Self::Outranked,
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Reported {
    pub status: ReportStatus,
    /// The places that the user is now in, sorted by id.
    pub places: Vec<Name>,
    /// At most 1000 notifications. If the last one's `seq` is below `last_seq`, read the rest from the inbox.
    #[schema(value_type = Vec<Notification>)]
    pub notifications: Placeholder,
    /// The last `seq` in the user's inbox after the report was applied.
    pub last_seq: u64,
    /// Some notifications that directly follow `after` have expired.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub gap: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum BatchResult {
    Status(ReportStatus),
    Error(Problem),
}

#[derive(Serialize, ToSchema)]
pub struct BatchResults {
    /// One result for each report, in the order of the request.
    results: Vec<BatchResult>,
}

impl From<Vec<Result<model::ReportStatus, Refusal>>> for BatchResults {
    fn from(results: Vec<Result<model::ReportStatus, Refusal>>) -> Self {
        let show = |(index, result): (usize, Result<model::ReportStatus, Refusal>)| match result {
            Ok(status) => BatchResult::Status(status.into()),
            Err(refusal) => {
                let pointer = format!("/reports/{index}{}", refusal.pointer.as_deref().unwrap_or_default());
                BatchResult::Error(refusal.at(pointer).into())
            }
        };
        Self { results: results.into_iter().enumerate().map(show).collect() }
    }
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Location {
    /// The places in which the caller may see the user, sorted by id.
    places: Vec<Name>,
    /// Absent if the user has no current fix.
    lat: Option<f64>,
    lon: Option<f64>,
    accuracy_m: Option<Amount>,
    level: Option<Number>,
    /// The time of the last report that was applied.
    at: WireTime,
}

impl From<&engine::Location> for Location {
    fn from(engine::Location { places, fix, at }: &engine::Location) -> Self {
        Self {
            places: names(places),
            lat: fix.map(|fix| fix.lat),
            lon: fix.map(|fix| fix.lon),
            accuracy_m: fix.map(|fix| Amount(fix.slack_m())),
            level: fix.and_then(|fix| fix.level).map(Number),
            at: WireTime(*at),
        }
    }
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct UserLocation {
    user: Name,
    #[serde(flatten)]
    location: Option<Location>,
    /// Only in the live stream, in place of a location: the user is now hidden, nowhere or deleted.
    gone: Option<bool>,
    /// The distance from the `lat` and `lon` that were asked for.
    pub distance_m: Option<Amount>,
    /// Only with `include=context`, and if the caller may read it.
    pub context: Option<Attributes>,
    /// The user's attributes, on the same terms.
    pub attrs: Option<Attributes>,
    /// With `include=context`, for the user and for services: how long the user has stayed within 100 m.
    pub still_s: Option<Amount>,
}

impl UserLocation {
    pub fn new(user: &Id, location: Option<&engine::Location>) -> Self {
        let (gone, location) = (location.is_none().then_some(true), location.map(Location::from));
        Self { user: user.into(), location, gone, distance_m: None, context: None, attrs: None, still_s: None }
    }
}
