//! Taking a backup of a running server, restoring one, and checking one or a folder. Internal to Waypost.
//!
//! The `archive` crate has the file's format.

mod contents;
mod restoring;
mod taking;
mod verifying;

pub use contents::Contents;
pub use restoring::{Shares, restore};
pub use taking::Backups;
pub use verifying::verify;
use waypost_channels::VAPID_KEY_FILE;
use waypost_runtime::{OpenError, secrets::ADMIN_TOKEN_FILE};

/// The secrets that a server may have generated in its data folder.
const SECRET_FILES: [&str; 2] = [ADMIN_TOKEN_FILE, VAPID_KEY_FILE];

/// Runs work on a blocking thread. A panic, which a damaged file might cause, becomes an ordinary error.
async fn run_blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, OpenError> + Send + 'static,
) -> Result<T, OpenError> {
    tokio::task::spawn_blocking(work).await.map_err(|error| OpenError::Unsuited(error.to_string()))?
}
