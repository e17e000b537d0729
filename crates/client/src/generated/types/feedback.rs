// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comment {
    pub id: String,
    pub text: String,
    pub at: Moment,
    /// The user who wrote the comment. Absent if the administrator did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

impl From<Comment> for CommentFields {
    fn from(whole: Comment) -> Self {
        Self { text: whole.text }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CommentFields {
    pub text: String,
}

impl CommentFields {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into() }
    }
}

/// The query parameters of `delete_feedback`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeleteFeedbackParams {
    /// The user whose rating this is. Only a service may name another user. By default, the caller.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

impl DeleteFeedbackParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// The user whose rating this is. Only a service may name another user. By default, the caller.
    pub fn with_user(mut self, user: impl Into<String>) -> Self {
        self.user = Some(user.into());
        self
    }
}

/// How many users received and read a publication. Unless the caller is a service, deliveries that would reveal
/// where someone was are not counted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeliveryReport {
    /// How many users were notified.
    pub notified: u64,
    /// How many of those users have read the notification.
    pub read: u64,
    /// The results for each type of channel. Absent if the publication went to no channel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channels: Option<BTreeMap<String, Outcomes>>,
    /// For a standing publication, oldest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revisions: Option<Vec<RevisionReport>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Feedback {
    pub liked: bool,
    /// The user whose rating this is. Only a service may name another user. By default, the caller.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

impl Feedback {
    pub fn new(liked: bool) -> Self {
        Self { liked, user: None }
    }

    /// The user whose rating this is. Only a service may name another user. By default, the caller.
    pub fn with_user(mut self, user: impl Into<String>) -> Self {
        self.user = Some(user.into());
        self
    }
}

/// The number of channels with each result. Each channel counts once, under its best result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcomes {
    pub sent: u64,
    pub failed: u64,
    /// Not sent, because the notification was read in time, the publication was withdrawn, or the channel was
    /// deleted.
    pub skipped: u64,
    pub waiting: u64,
}

/// The figures of one revision. A blurred figure is absent if it is under 20.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RevisionReport {
    pub revision: u64,
    pub revised_at: Moment,
    /// The figures count hidden users too, and so are blurred and rounded to 10.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub approximate: bool,
    /// The time up to which blurred figures count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub as_of: Option<Moment>,
    /// The revision is the cancellation.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cancelled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notified: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read: Option<u64>,
    /// How many of the users a channel has sent it to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sent: Option<u64>,
}
