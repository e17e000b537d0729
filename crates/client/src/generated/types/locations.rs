// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a pattern can't look into a box")]
pub enum BatchResult {
    Status(BatchResultStatus),
    Error(BatchResultError),
    /// A form from a newer server.
    Unknown(Value),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BatchResultError {
    pub error: Problem,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BatchResultStatus {
    pub status: ReportStatus,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BatchResults {
    /// One result for each report, in the order of the request.
    pub results: Vec<BatchResult>,
}

/// The query parameters of `get_location`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GetLocationParams {
    /// Give the last fix at or before this time, from the user's history.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Moment>,
}

impl GetLocationParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Give the last fix at or before this time, from the user's history.
    pub fn with_at(mut self, at: impl Into<Moment>) -> Self {
        self.at = Some(at.into());
        self
    }
}

/// The query parameters of `list_locations`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListLocationsParams {
    /// Only those whose fix is in this box: `WEST,SOUTH,EAST,NORTH`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bbox: Option<String>,
    /// Only those of whom this filter on `user.*` is true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// Only the members of this group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// With `context`, each item has the user's `context`, `attrs` and `still_s`, if the caller may read them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include: Option<String>,
    /// With `lon`: list the users who have a fix, nearest to this point first.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub lat: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub lon: Option<f64>,
    /// Only those whose `at` is no older than this.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub max_age_s: Option<f64>,
    /// Only those within this distance of `lat` and `lon`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub within_m: Option<f64>,
}

impl ListLocationsParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only those whose fix is in this box: `WEST,SOUTH,EAST,NORTH`.
    pub fn with_bbox(mut self, bbox: impl Into<String>) -> Self {
        self.bbox = Some(bbox.into());
        self
    }

    /// Only those of whom this filter on `user.*` is true.
    pub fn with_filter(mut self, filter: impl Into<String>) -> Self {
        self.filter = Some(filter.into());
        self
    }

    /// Only the members of this group.
    pub fn with_group(mut self, group: impl Into<String>) -> Self {
        self.group = Some(group.into());
        self
    }

    /// With `context`, each item has the user's `context`, `attrs` and `still_s`, if the caller may read them.
    pub fn with_include(mut self, include: impl Into<String>) -> Self {
        self.include = Some(include.into());
        self
    }

    /// With `lon`: list the users who have a fix, nearest to this point first.
    pub fn with_lat(mut self, lat: f64) -> Self {
        self.lat = Some(lat);
        self
    }

    pub fn with_lon(mut self, lon: f64) -> Self {
        self.lon = Some(lon);
        self
    }

    /// Only those whose `at` is no older than this.
    pub fn with_max_age_s(mut self, max_age_s: f64) -> Self {
        self.max_age_s = Some(max_age_s);
        self
    }

    /// Only those within this distance of `lat` and `lon`.
    pub fn with_within_m(mut self, within_m: f64) -> Self {
        self.within_m = Some(within_m);
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Location {
    /// The places in which the caller may see the user, sorted by id.
    pub places: Vec<String>,
    /// The time of the last report that was applied.
    pub at: Moment,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy_m: Option<f64>,
    /// Absent if the user has no current fix.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lat: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lon: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReportBatch {
    /// The reports. They are applied in order of `at`. Reports with the same time are applied in the order given.
    pub reports: Vec<ReportFields>,
}

impl ReportBatch {
    pub fn new(reports: impl IntoIterator<Item = impl Into<ReportFields>>) -> Self {
        Self { reports: reports.into_iter().map(Into::into).collect() }
    }
}

/// A report of where a user is. Give a `place` or an `alias`, a fix (`lat` and `lon`), or both. Or give `gone`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReportFields {
    /// The accuracy of the fix. If it is above the space's `max_accuracy_m`, the fix does not move the user.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub accuracy_m: Option<f64>,
    /// Return all the user's notifications after this `seq`, and not only those that the report causes. Not allowed
    /// in a batch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alias: Option<String>,
    /// When the user was at this location. By default, now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Moment>,
    /// Values to merge into the user's context. A null removes its key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<Map<String, Value>>,
    /// Which of the user's devices made the report. A token's own `device` overrides it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
    /// The user is no longer anywhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gone: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub lat: Option<f64>,
    /// The floor that the fix is on.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub level: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub lon: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// The device has stopped moving, and may stop reporting. The user then stays in place for up to 30 days, or
    /// until a report without `stopped`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<bool>,
    /// The user that the report is about. Required in a batch, and not allowed elsewhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

impl ReportFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// The accuracy of the fix. If it is above the space's `max_accuracy_m`, the fix does not move the user.
    pub fn with_accuracy_m(mut self, accuracy_m: f64) -> Self {
        self.accuracy_m = Some(accuracy_m);
        self
    }

    /// Return all the user's notifications after this `seq`, and not only those that the report causes. Not allowed
    /// in a batch.
    pub fn with_after(mut self, after: u64) -> Self {
        self.after = Some(after);
        self
    }

    pub fn with_alias(mut self, alias: impl Into<String>) -> Self {
        self.alias = Some(alias.into());
        self
    }

    /// When the user was at this location. By default, now.
    pub fn with_at(mut self, at: impl Into<Moment>) -> Self {
        self.at = Some(at.into());
        self
    }

    /// Values to merge into the user's context. A null removes its key.
    pub fn with_context(mut self, context: impl IntoIterator<Item = (impl Into<String>, impl Into<Value>)>) -> Self {
        self.context = Some(context.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }

    /// Which of the user's devices made the report. A token's own `device` overrides it.
    pub fn with_device(mut self, device: impl Into<String>) -> Self {
        self.device = Some(device.into());
        self
    }

    /// The user is no longer anywhere.
    pub fn with_gone(mut self, gone: bool) -> Self {
        self.gone = Some(gone);
        self
    }

    pub fn with_lat(mut self, lat: f64) -> Self {
        self.lat = Some(lat);
        self
    }

    /// The floor that the fix is on.
    pub fn with_level(mut self, level: f64) -> Self {
        self.level = Some(level);
        self
    }

    pub fn with_lon(mut self, lon: f64) -> Self {
        self.lon = Some(lon);
        self
    }

    pub fn with_place(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }

    /// The device has stopped moving, and may stop reporting. The user then stays in place for up to 30 days, or
    /// until a report without `stopped`.
    pub fn with_stopped(mut self, stopped: bool) -> Self {
        self.stopped = Some(stopped);
        self
    }

    /// The user that the report is about. Required in a batch, and not allowed elsewhere.
    pub fn with_user(mut self, user: impl Into<String>) -> Self {
        self.user = Some(user.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReportProblems {
    /// The last 20 problems, newest first.
    pub items: Vec<ReportProblem>,
}

words! {
    ReportStatus {
        Applied = "applied",
        Stale = "stale",
        Vague = "vague",
        Held = "held",
        Outranked = "outranked",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reported {
    pub status: ReportStatus,
    /// The places that the user is now in, sorted by id.
    pub places: Vec<String>,
    /// At most 1000 notifications. If the last one's `seq` is below `last_seq`, read the rest from the inbox.
    pub notifications: Vec<Notification>,
    /// The last `seq` in the user's inbox after the report was applied.
    pub last_seq: u64,
    /// Some notifications that directly follow `after` have expired.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gap: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Share {
    pub id: String,
    /// Share the location with everyone in the space.
    pub public: bool,
    /// Share the user's context and attributes too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub context: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<Vec<String>>,
    /// Share the user's history too, from now on. It can't be combined with `only_in`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub history: bool,
    /// The share applies only while the user is in these places, and shows only these places and their descendants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_in: Option<Vec<String>>,
    /// True after a restore from a backup. The share shows nothing until it is saved again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub users: Option<Vec<String>>,
}

impl From<Share> for ShareFields {
    fn from(whole: Share) -> Self {
        Self {
            context: whole.context.then_some(true),
            expires_at: whole.expires_at,
            groups: whole.groups,
            history: whole.history.then_some(true),
            only_in: whole.only_in,
            public: Some(whole.public),
            users: whole.users,
        }
    }
}

/// Who may see where a user is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShareFields {
    /// Share the user's context and attributes too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<Vec<String>>,
    /// Share the user's history too, from now on. It can't be combined with `only_in`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<bool>,
    /// The share applies only while the user is in these places, and shows only these places and their descendants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_in: Option<Vec<String>>,
    /// Share the location with everyone in the space.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub public: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub users: Option<Vec<String>>,
}

impl ShareFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// Share the user's context and attributes too.
    pub fn with_context(mut self, context: bool) -> Self {
        self.context = Some(context);
        self
    }

    pub fn with_expires_at(mut self, expires_at: impl Into<Moment>) -> Self {
        self.expires_at = Some(expires_at.into());
        self
    }

    pub fn with_groups(mut self, groups: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.groups = Some(groups.into_iter().map(Into::into).collect());
        self
    }

    /// Share the user's history too, from now on. It can't be combined with `only_in`.
    pub fn with_history(mut self, history: bool) -> Self {
        self.history = Some(history);
        self
    }

    /// The share applies only while the user is in these places, and shows only these places and their descendants.
    pub fn with_only_in(mut self, only_in: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.only_in = Some(only_in.into_iter().map(Into::into).collect());
        self
    }

    /// Share the location with everyone in the space.
    pub fn with_public(mut self, public: bool) -> Self {
        self.public = Some(public);
        self
    }

    pub fn with_users(mut self, users: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.users = Some(users.into_iter().map(Into::into).collect());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UserLocation {
    pub user: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy_m: Option<f64>,
    /// The time of the last report that was applied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Moment>,
    /// The user's attributes, on the same terms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attrs: Option<Map<String, Value>>,
    /// Only with `include=context`, and if the caller may read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<Map<String, Value>>,
    /// The distance from the `lat` and `lon` that were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_m: Option<f64>,
    /// Only in the live stream, in place of a location: the user is now hidden, nowhere or deleted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gone: bool,
    /// Absent if the user has no current fix.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lat: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lon: Option<f64>,
    /// The places in which the caller may see the user, sorted by id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<String>>,
    /// With `include=context`, for the user and for services: how long the user has stayed within 100 m.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub still_s: Option<f64>,
}
