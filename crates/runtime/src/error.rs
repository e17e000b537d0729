//! Why a server could not start, or had to stop.

use std::{error::Error, io, path::PathBuf};

use waypost_store::StoreError;

/// Why a data folder could not be opened, filled or moved.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot open {}: {}", .0.display(), .1)]
    Store(PathBuf, StoreError),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error(transparent)]
    Key(#[from] waypost_vault::KeyError),
    #[error("cannot keep attachments: {0}")]
    Attachments(#[from] waypost_blobs::BlobError),
    /// An error that is specific to the [`Deployment`](crate::Deployment).
    #[error(transparent)]
    Deployment(Box<dyn Error + Send + Sync>),
    /// The settings and the folder do not go together.
    #[error("{0}")]
    Unsuited(String),
    #[error(transparent)]
    Failed(#[from] FatalError),
}

/// Why the server stopped by itself. Every write that it answered is on the disk.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct FatalError(pub(crate) String);
