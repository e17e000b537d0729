//! The errors of a send, and of setting up a provider.

use std::{fmt::Display, time::Duration};

/// Why a send failed. The channel's owner sees the reason, so it holds no secret, no URL and no text from the receiver.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SendError {
    /// A later try may succeed. `after` is the minimum wait that the receiver asked for.
    #[error("{reason}")]
    Retry { reason: String, after: Option<Duration> },
    /// Like `Retry`, but for an ntfy server's rate limit, which also applies to other channels that use that server.
    #[error("{reason}")]
    Limited { reason: String, after: Option<Duration> },
    /// This message can never be sent. The channel can still send others.
    #[error("{0}")]
    Rejected(String),
    /// The address no longer works, so the channel ends.
    #[error("{0}")]
    Gone(String),
}

impl SendError {
    pub(crate) fn retry(reason: impl Into<String>) -> Self {
        Self::Retry { reason: reason.into(), after: None }
    }
}

/// A setting that keeps the server from starting.
#[derive(Debug, thiserror::Error)]
#[error("{flag}: {cause}")]
pub struct SetupError {
    flag: &'static str,
    cause: String,
}

impl SetupError {
    pub(crate) fn new(flag: &'static str, cause: impl Display) -> Self {
        Self { flag, cause: cause.to_string() }
    }
}

/// The value of a flag that a provider requires once any of its other flags is set.
pub(crate) fn required<T>(value: Option<T>, flag: &'static str, provider: &str) -> Result<T, SetupError> {
    value.ok_or_else(|| SetupError::new(flag, format_args!("must be set too, to send by {provider}")))
}
