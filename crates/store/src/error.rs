use std::{io, path::PathBuf};

use crate::FORMAT;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("another Waypost server is using this folder")]
    InUse,
    #[error("the folder has format {0}, and this release reads up to format {FORMAT}; use a newer release")]
    NewerFormat(u32),
    #[error("the folder is damaged: {0}")]
    Damaged(String),
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Key(#[from] waypost_vault::KeyError),
    #[error("the disk failed: {0}")]
    Disk(io::Error),
    #[error("an earlier write to the disk failed")]
    Poisoned,
    #[error("a record could not be encoded: {0}")]
    Unencodable(String),
}

impl StoreError {
    pub(crate) fn damaged(what: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        Self::Damaged(format!("{what}: {cause}"))
    }

    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |source| Self::File { path: path.into(), source }
    }
}

impl From<fjall::Error> for StoreError {
    fn from(error: fjall::Error) -> Self {
        match error {
            // An error of the system's own is the disk's. Any other comes from bytes that make no sense.
            fjall::Error::Io(error) | fjall::Error::Storage(fjall::LsmError::Io(error))
                if error.raw_os_error().is_some() && error.kind() != io::ErrorKind::NotFound =>
            {
                Self::Disk(error)
            }
            fjall::Error::Poisoned => Self::Poisoned,
            fjall::Error::Locked => Self::InUse,
            fjall::Error::JournalRecovery(_) => Self::Damaged("a journal, `db/*.jnl`, fails its check".into()),
            fjall::Error::InvalidVersion(_) => Self::Damaged("the file `db/version` fails its check".into()),
            other => Self::damaged("the database can't be read", other),
        }
    }
}

impl From<minicbor::encode::Error<std::convert::Infallible>> for StoreError {
    fn from(error: minicbor::encode::Error<std::convert::Infallible>) -> Self {
        Self::Unencodable(error.to_string())
    }
}
