use std::{error::Error, fmt::Display, io, path::PathBuf};

use waypost_vault::KeyError;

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
    Key(#[from] KeyError),
    #[error("the disk failed: {0}")]
    Disk(io::Error),
    #[error("an earlier write to the disk failed")]
    Poisoned,
    #[error("a record could not be encoded: {0}")]
    Unencodable(String),
}

impl StoreError {
    pub(crate) fn damaged(what: impl Display, cause: impl Display) -> Self {
        Self::Damaged(format!("{what}: {cause}"))
    }

    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |source| Self::File { path: path.into(), source }
    }

    /// For a sealed value that could not be opened. One that fails its authentication is damage.
    pub(crate) fn unopened(what: impl Display, error: KeyError) -> Self {
        if error == KeyError::Forged { Self::damaged(what, error) } else { error.into() }
    }
}

impl From<fjall::Error> for StoreError {
    fn from(error: fjall::Error) -> Self {
        match (disk_failure(&error), error) {
            (Some(failure), _) => Self::Disk(failure),
            (_, fjall::Error::Poisoned) => Self::Poisoned,
            (_, fjall::Error::Locked) => Self::InUse,
            (_, other) => Self::damaged("a file of the tables is missing or changed", other),
        }
    }
}

/// The operating system's error behind `error`, unless it is one that a missing or changed file causes.
fn disk_failure(error: &(dyn Error + 'static)) -> Option<io::Error> {
    use io::ErrorKind::{AlreadyExists, InvalidInput, NotFound};
    let cause = std::iter::successors(Some(error), |&error| error.source()).find_map(<dyn Error>::downcast_ref)?;
    let code =
        io::Error::raw_os_error(cause).filter(|_| !matches!(cause.kind(), NotFound | AlreadyExists | InvalidInput));
    code.map(io::Error::from_raw_os_error)
}

impl From<minicbor::encode::Error<std::convert::Infallible>> for StoreError {
    fn from(error: minicbor::encode::Error<std::convert::Infallible>) -> Self {
        Self::Unencodable(error.to_string())
    }
}
