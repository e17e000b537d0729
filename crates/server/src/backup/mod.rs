//! Taking a backup of a running server, restoring one, and checking one or a folder.

mod draft;
mod restoring;
mod taking;
mod verifying;

pub use draft::Draft;
pub use restoring::{Shares, restore};
pub use taking::take;
pub use verifying::{Contents, verify};
use waypost_channels::VAPID_KEY_FILE;

use crate::{StartError, secrets::ADMIN_TOKEN_FILE};

/// What a server may have made for itself beside its store.
const SECRET_FILES: [&str; 2] = [ADMIN_TOKEN_FILE, VAPID_KEY_FILE];

/// A damaged file must give an error like any other.
async fn off_the_runtime<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, StartError> + Send + 'static,
) -> Result<T, StartError> {
    tokio::task::spawn_blocking(work).await.map_err(|error| StartError::Unsuited(error.to_string()))?
}
