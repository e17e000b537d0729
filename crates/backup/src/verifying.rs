//! Checks a folder or a backup, and changes neither.

use std::path::{Path, PathBuf};

use futures_util::TryStreamExt;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use waypost_blobs::Blobs;
use waypost_runtime::{Config, DraftFolder, OpenError};

use super::{
    contents::{Contents, read_store},
    restoring::{Shares, Unpacker, unless_interrupted},
};

/// Checks a data folder or a backup file. A backup is restored into a temporary folder, without its attachments.
pub async fn verify(
    path: PathBuf,
    config: Config,
    interrupted: impl Future<Output = ()>,
) -> Result<Contents, OpenError> {
    unless_interrupted(interrupted, move |stop| {
        if path.is_dir() {
            return verify_folder(&path, &config, &stop);
        }
        let unpacker = Unpacker::open(&path, &config, stop)?;
        let scratch = tempfile::tempdir()
            .map_err(|error| OpenError::Unsuited(format!("cannot make a temporary folder: {error}")))?;
        unpacker.into_folder(scratch.path(), false, Shares::Resume)
    })
    .await
}

fn verify_folder(data: &Path, config: &Config, stop: &CancellationToken) -> Result<Contents, OpenError> {
    DraftFolder::require_none_in(data)?;
    if !["format", "tables", "db"].iter().any(|name| data.join(name).exists()) {
        return Err(OpenError::Unsuited(format!("{} is not a single server's data folder", data.display())));
    }
    let (mut contents, verified) = read_store(data, config)?;
    let blobs = Blobs::open(&config.blobs, data, verified.identity, verified.vault.clone())?;
    contents.find_lost(|name, bytes| {
        let read = async { blobs.read(name, bytes, 0..bytes).await?.try_for_each(|_| async { Ok(()) }).await };
        match Handle::current().block_on(stop.run_until_cancelled(read)) {
            Some(Err(error)) if error.is_loss() => Ok(false),
            Some(read) => read.map(|()| true),
            None => Err(std::io::Error::from(std::io::ErrorKind::Interrupted).into()),
        }
    })?;
    Ok(Contents { is_encrypted: data.join("keys").exists(), ..contents })
}
