//! Taking a backup of a running server, restoring one, and checking one or a folder. Internal to Waypost.
//!
//! The `archive` crate has the file's format.

mod restoring;
mod taking;
mod verifying;

pub use restoring::{Shares, restore};
pub use taking::Backups;
pub use verifying::{Contents, verify};
use waypost_channels::VAPID_KEY_FILE;
use waypost_runtime::{OpenError, secrets::ADMIN_TOKEN_FILE};

/// What a server may have made for itself beside its store.
const SECRET_FILES: [&str; 2] = [ADMIN_TOKEN_FILE, VAPID_KEY_FILE];

/// A damaged file must give an error like any other.
async fn off_the_runtime<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, OpenError> + Send + 'static,
) -> Result<T, OpenError> {
    tokio::task::spawn_blocking(work).await.map_err(|error| OpenError::Unsuited(error.to_string()))?
}
