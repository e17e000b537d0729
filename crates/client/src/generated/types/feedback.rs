// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comment {
    pub id: String,
    pub text: String,
    pub at: Moment,
    /// Absent for the administrator.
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
    /// Whose rating it is, for a service. By default, the caller's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

impl DeleteFeedbackParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Whose rating it is, for a service. By default, the caller's.
    pub fn with_user(mut self, user: impl Into<String>) -> Self {
        self.user = Some(user.into());
        self
    }
}

/// Anyone but a service is not told of deliveries that would betray where someone was.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeliveryReport {
    /// Users.
    pub notified: u64,
    /// Users.
    pub read: u64,
    /// By type of channel. Absent if it went to none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channels: Option<BTreeMap<String, Outcomes>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Feedback {
    pub liked: bool,
    /// Whose rating it is, for a service. By default, the caller's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

impl Feedback {
    pub fn new(liked: bool) -> Self {
        Self { liked, user: None }
    }

    /// Whose rating it is, for a service. By default, the caller's.
    pub fn with_user(mut self, user: impl Into<String>) -> Self {
        self.user = Some(user.into());
        self
    }
}

/// Each channel counts once, under the best that it did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcomes {
    pub sent: u64,
    pub failed: u64,
    /// It was read in time or withdrawn, or the channel was deleted.
    pub skipped: u64,
    pub waiting: u64,
}
