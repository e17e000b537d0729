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
    /// One for each report, as they were given.
    pub results: Vec<BatchResult>,
}

/// The query parameters of `list_locations`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListLocationsParams {
    /// Only its members.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
}

impl ListLocationsParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only its members.
    pub fn with_group(mut self, group: impl Into<String>) -> Self {
        self.group = Some(group.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Location {
    /// Those that the caller may see the user in, sorted.
    pub places: Vec<String>,
    /// The time of the last report that was applied.
    pub at: Moment,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy_m: Option<f64>,
    /// Absent while no fix stands.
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
    /// Applied in order of `at`, then as given.
    pub reports: Vec<ReportFields>,
}

impl ReportBatch {
    pub fn new(reports: impl IntoIterator<Item = impl Into<ReportFields>>) -> Self {
        Self { reports: reports.into_iter().map(Into::into).collect() }
    }
}

/// Give a `place` or an `alias`, a fix (`lat` and `lon`), both, or `gone`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReportFields {
    /// Of the fix. Past the space's `max_accuracy_m`, the fix moves no one.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub accuracy_m: Option<f64>,
    /// Answer with the user's notifications past this `seq`, not only with those that the report causes. Not in a
    /// batch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alias: Option<String>,
    /// When it was so. By default, now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Moment>,
    /// Merged into the user's context. A null removes its key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<Map<String, Value>>,
    /// The user is nowhere.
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
    /// The device has stopped, and may fall silent. The user then stays where they are for up to 30 days, or until a
    /// report without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<bool>,
    /// In a batch, and only there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

impl ReportFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// Of the fix. Past the space's `max_accuracy_m`, the fix moves no one.
    pub fn with_accuracy_m(mut self, accuracy_m: f64) -> Self {
        self.accuracy_m = Some(accuracy_m);
        self
    }

    /// Answer with the user's notifications past this `seq`, not only with those that the report causes. Not in a
    /// batch.
    pub fn with_after(mut self, after: u64) -> Self {
        self.after = Some(after);
        self
    }

    pub fn with_alias(mut self, alias: impl Into<String>) -> Self {
        self.alias = Some(alias.into());
        self
    }

    /// When it was so. By default, now.
    pub fn with_at(mut self, at: impl Into<Moment>) -> Self {
        self.at = Some(at.into());
        self
    }

    /// Merged into the user's context. A null removes its key.
    pub fn with_context(mut self, context: impl IntoIterator<Item = (impl Into<String>, impl Into<Value>)>) -> Self {
        self.context = Some(context.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }

    /// The user is nowhere.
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

    /// The device has stopped, and may fall silent. The user then stays where they are for up to 30 days, or until a
    /// report without it.
    pub fn with_stopped(mut self, stopped: bool) -> Self {
        self.stopped = Some(stopped);
        self
    }

    /// In a batch, and only there.
    pub fn with_user(mut self, user: impl Into<String>) -> Self {
        self.user = Some(user.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReportProblems {
    /// The last 20, newest first.
    pub items: Vec<ReportProblem>,
}

words! {
    ReportStatus {
        Applied = "applied",
        Stale = "stale",
        Vague = "vague",
        Held = "held",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reported {
    pub status: ReportStatus,
    /// Where the user now is, sorted.
    pub places: Vec<String>,
    /// At most 1000. If the last one's `seq` is below `last_seq`, the inbox has the rest.
    pub notifications: Vec<Notification>,
    /// The end of the user's inbox once the report was applied.
    pub last_seq: u64,
    /// Some notifications right past `after` have expired.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gap: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Share {
    pub id: String,
    /// Everyone in the space.
    pub public: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<Vec<String>>,
    /// It holds only in these places, and shows only them and their descendants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_in: Option<Vec<String>>,
    /// There after a restore from a backup. The share shows nothing until it is saved again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub users: Option<Vec<String>>,
}

impl From<Share> for ShareFields {
    fn from(whole: Share) -> Self {
        Self {
            expires_at: whole.expires_at,
            groups: whole.groups,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<Vec<String>>,
    /// It holds only in these places, and shows only them and their descendants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_in: Option<Vec<String>>,
    /// Everyone in the space.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub public: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub users: Option<Vec<String>>,
}

impl ShareFields {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_expires_at(mut self, expires_at: impl Into<Moment>) -> Self {
        self.expires_at = Some(expires_at.into());
        self
    }

    pub fn with_groups(mut self, groups: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.groups = Some(groups.into_iter().map(Into::into).collect());
        self
    }

    /// It holds only in these places, and shows only them and their descendants.
    pub fn with_only_in(mut self, only_in: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.only_in = Some(only_in.into_iter().map(Into::into).collect());
        self
    }

    /// Everyone in the space.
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
    /// In the live stream, in place of a location: the user is now hidden, nowhere or deleted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gone: bool,
    /// Absent while no fix stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lat: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lon: Option<f64>,
    /// Those that the caller may see the user in, sorted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<String>>,
}
