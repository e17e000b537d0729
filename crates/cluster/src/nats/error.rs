//! The errors of the cluster's storage.

use std::{fmt::Display, io};

use waypost_vault::KeyError;

#[derive(Debug, thiserror::Error)]
pub enum ClusterError {
    /// A fault in the setup, which an operator must fix.
    #[error("{0}")]
    Setup(String),
    /// A failure that may be temporary, and is worth retrying.
    #[error("NATS does not answer: {0}")]
    Unreachable(String),
    #[error("NATS is full: raise its `max_file_store`, or give it more disk")]
    Full,
    /// What NATS holds is not what was written.
    #[error("{0}")]
    Broken(String),
    #[error("the journal was trimmed past this node's copy")]
    Trimmed,
    #[error("what NATS holds can't be opened: {0}")]
    Key(KeyError),
    #[error(transparent)]
    Disk(#[from] io::Error),
}

/// Written by hand, since with `#[from]` the cause would be printed twice.
impl From<KeyError> for ClusterError {
    fn from(error: KeyError) -> Self {
        Self::Key(error)
    }
}

impl ClusterError {
    pub(crate) fn unreachable(cause: impl Display) -> Self {
        Self::Unreachable(cause.to_string())
    }

    pub fn broken_at(seq: u64, cause: impl Display) -> Self {
        Self::Broken(format!("its journal breaks at record {seq}: {cause}"))
    }

    /// Maps an error that means damaged data through `damage`. A missing key is this node's fault, and is not damage.
    pub(crate) fn or_damage(self, damage: impl FnOnce(String) -> Self) -> Self {
        match self {
            Self::Key(error @ KeyError::Forged) => damage(error.to_string()),
            Self::Broken(cause) => damage(cause),
            other => other,
        }
    }
}

impl From<ClusterError> for waypost_runtime::OpenError {
    fn from(error: ClusterError) -> Self {
        Self::Deployment(error.into())
    }
}

impl From<ClusterError> for waypost_blobs::BlobError {
    fn from(error: ClusterError) -> Self {
        if matches!(error, ClusterError::Full) { Self::Full(error.to_string()) } else { Self::Remote(error.into()) }
    }
}
