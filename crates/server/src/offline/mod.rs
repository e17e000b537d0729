//! The commands that use the server's settings but need no running server.

mod preflight;

use std::path::PathBuf;

use waypost_backup::{Contents, Shares};
use waypost_runtime::OpenError;

use crate::settings::Settings;

/// Restores a backup into a single server's data folder. If `interrupted` completes first, the folder is left as it
/// was.
pub async fn restore(
    backup: PathBuf,
    settings: Settings,
    shares: Shares,
    interrupted: impl Future<Output = ()>,
) -> Result<Contents, OpenError> {
    waypost_backup::restore(backup, settings.runtime(), shares, interrupted).await
}

/// Checks a data folder or a backup, and changes neither.
pub async fn verify(
    path: PathBuf,
    settings: Settings,
    interrupted: impl Future<Output = ()>,
) -> Result<Contents, OpenError> {
    waypost_backup::verify(path, settings.runtime(), interrupted).await
}

/// Copies a single server's spaces into a cluster, and returns their ids.
pub async fn move_in(settings: &Settings, skips_lost: bool) -> Result<Vec<String>, OpenError> {
    waypost_cluster::move_in(&settings.runtime(), &settings.cluster, skips_lost).await
}

/// Copies a cluster's spaces into a single server's folder, and returns their ids.
pub async fn move_out(settings: &Settings, skips_lost: bool) -> Result<Vec<String>, OpenError> {
    waypost_cluster::move_out(&settings.runtime(), &settings.cluster, skips_lost).await
}
