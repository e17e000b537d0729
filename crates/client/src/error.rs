//! What can go wrong with a call.

use std::fmt;

use reqwest::StatusCode;
use serde_json::Value;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{url:?} is not a server's address: {reason}")]
    BadUrl { url: String, reason: String },
    #[error("the token is empty, or holds a character that no token has")]
    BadToken,
    #[error("the id {0:?} cannot be part of a URL")]
    UnusableId(String),
    #[error("cannot set up the HTTP client: {0}")]
    Setup(String),
    #[error("cannot reach {server}: {reason}")]
    Unreachable { server: String, reason: String },
    /// The call was sent, so it may have been applied.
    #[error("no answer from {server}: {reason}")]
    NoAnswer { server: String, reason: String },
    #[error(transparent)]
    Refused(#[from] Problem),
    #[error("the answer is not that of a Waypost server: {0}")]
    BadAnswer(String),
}

impl Error {
    /// The server's reason, if it refused the call.
    pub fn problem(&self) -> Option<&Problem> {
        match self {
            Self::Refused(problem) => Some(problem),
            _ => None,
        }
    }

    /// The HTTP status, if the server refused the call.
    pub fn status(&self) -> Option<u16> {
        self.problem().map(|problem| problem.status)
    }

    /// Whether the same call may succeed later.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Unreachable { .. } | Self::NoAnswer { .. })
            || matches!(self.status(), Some(429 | 502..=504))
    }
}

/// A refusal, as RFC 9457 describes it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct Problem {
    pub status: u16,
    /// The stable name of the cause. Empty if something other than Waypost answered, such as a proxy.
    pub code: String,
    pub detail: String,
    /// The field at fault, as a JSON pointer.
    pub pointer: Option<String>,
}

impl Problem {
    pub(crate) fn read(status: StatusCode, body: &[u8]) -> Self {
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let field = |name: &str| body[name].as_str().filter(|text| !text.is_empty()).map(str::to_owned);
        Self {
            status: status.as_u16(),
            code: field("code").unwrap_or_default(),
            detail: field("detail").unwrap_or_else(|| status.canonical_reason().unwrap_or("refused").to_owned()),
            pointer: field("pointer"),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}", self.detail, self.status)?;
        if !self.code.is_empty() {
            write!(f, " {}", self.code)?;
        }
        if let Some(pointer) = &self.pointer {
            write!(f, ", at {pointer}")?;
        }
        write!(f, ")")
    }
}

/// The innermost cause says what happened; the layers around it only repeat the URL.
pub(crate) fn root_cause(mut error: &dyn std::error::Error) -> String {
    while let Some(cause) = error.source() {
        error = cause;
    }
    error.to_string()
}
