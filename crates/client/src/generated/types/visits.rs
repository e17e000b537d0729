// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// The query parameters of `download_visits`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DownloadVisitsParams {
    /// `csv` for the whole range as a file.
    pub format: String,
    /// A time, or a date in the space's time zone. By default, the start of the history.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// Only those of the members of this group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Only those to places of this kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// Leaves out visits that ended sooner than this, such as a van's that drove past.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub min_duration_s: Option<f64>,
    /// Only those to this place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// A time, or a date that is included whole. By default, now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// Only this user's visits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

impl DownloadVisitsParams {
    pub fn new(format: impl Into<String>) -> Self {
        Self {
            format: format.into(),
            from: None,
            group: None,
            kind: None,
            min_duration_s: None,
            place: None,
            to: None,
            user: None,
        }
    }

    /// A time, or a date in the space's time zone. By default, the start of the history.
    pub fn with_from(mut self, from: impl Into<String>) -> Self {
        self.from = Some(from.into());
        self
    }

    /// Only those of the members of this group.
    pub fn with_group(mut self, group: impl Into<String>) -> Self {
        self.group = Some(group.into());
        self
    }

    /// Only those to places of this kind.
    pub fn with_kind(mut self, kind: impl Into<String>) -> Self {
        self.kind = Some(kind.into());
        self
    }

    /// Leaves out visits that ended sooner than this, such as a van's that drove past.
    pub fn with_min_duration_s(mut self, min_duration_s: f64) -> Self {
        self.min_duration_s = Some(min_duration_s);
        self
    }

    /// Only those to this place.
    pub fn with_place(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }

    /// A time, or a date that is included whole. By default, now.
    pub fn with_to(mut self, to: impl Into<String>) -> Self {
        self.to = Some(to.into());
        self
    }

    /// Only this user's visits.
    pub fn with_user(mut self, user: impl Into<String>) -> Self {
        self.user = Some(user.into());
        self
    }
}

/// The query parameters of `list_visits`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListVisitsParams {
    /// A time, or a date in the space's time zone. By default, the start of the history.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// Only those of the members of this group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Only those to places of this kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// Leaves out visits that ended sooner than this, such as a van's that drove past.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub min_duration_s: Option<f64>,
    /// Only those to this place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// A time, or a date that is included whole. By default, now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// Only this user's visits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

impl ListVisitsParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// A time, or a date in the space's time zone. By default, the start of the history.
    pub fn with_from(mut self, from: impl Into<String>) -> Self {
        self.from = Some(from.into());
        self
    }

    /// Only those of the members of this group.
    pub fn with_group(mut self, group: impl Into<String>) -> Self {
        self.group = Some(group.into());
        self
    }

    /// Only those to places of this kind.
    pub fn with_kind(mut self, kind: impl Into<String>) -> Self {
        self.kind = Some(kind.into());
        self
    }

    /// Leaves out visits that ended sooner than this, such as a van's that drove past.
    pub fn with_min_duration_s(mut self, min_duration_s: f64) -> Self {
        self.min_duration_s = Some(min_duration_s);
        self
    }

    /// Only those to this place.
    pub fn with_place(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }

    /// A time, or a date that is included whole. By default, now.
    pub fn with_to(mut self, to: impl Into<String>) -> Self {
        self.to = Some(to.into());
        self
    }

    /// Only this user's visits.
    pub fn with_user(mut self, user: impl Into<String>) -> Self {
        self.user = Some(user.into());
        self
    }
}

/// The part of one visit that lies in the time that was asked for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Visit {
    pub user: String,
    pub place: String,
    pub from: Moment,
    pub to: Moment,
    pub duration_s: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// The user fell silent, and `to` is their last report.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lost: bool,
    /// The place's name and kind, as they were when the visit ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The user is still there, and `to` is now.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ongoing: bool,
}
