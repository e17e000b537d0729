//! Moves the store and the attachments to the newest key, while the server runs.
//!
//! The data folder lists an old key until a whole pass has ended, so a rotation that a crash cut short resumes at the
//! next start. A pass skips what is already under the newest key.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::sync::Notify;
use waypost_blobs::BlobError;
use waypost_model::{Code, Refusal};
use waypost_store::StoreError;
use waypost_vault::{InUse, KeyError, KeyId, KeyRing};

use crate::{
    attachments::{self, Attachments},
    host::{Host, SpaceHandle},
};

const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(60);

pub struct Rotation {
    host: Arc<Host>,
    attachments: Arc<Attachments>,
    wanted: Notify,
    error: Mutex<Option<String>>,
}

pub struct RotationStatus {
    pub current: Option<KeyId>,
    pub in_use: InUse,
    pub ring: KeyRing,
    pub is_settled: bool,
    pub error: Option<String>,
}

impl Rotation {
    pub fn new(host: &Arc<Host>, attachments: &Arc<Attachments>) -> Self {
        Self { host: host.clone(), attachments: attachments.clone(), wanted: Notify::new(), error: Mutex::default() }
    }

    /// Why the rotation is held up, if it is.
    pub fn error(&self) -> Option<String> {
        self.error.lock().clone()
    }

    /// Reads the key file again, and starts to move this server's store to its first key, unless `accept` refuses it.
    pub async fn reload_key_file(
        self: &Arc<Self>,
        accept: impl FnOnce(&KeyRing) -> Result<(), String> + Send + 'static,
    ) -> Result<KeyRing, Refusal> {
        let unusable = |cause: String| Refusal::new(Code::NotConfigured, cause);
        let path = self
            .host
            .config
            .key_file
            .clone()
            .ok_or_else(|| unusable("the server was started with no --key-file".to_owned()))?;
        let shared = self.clone();
        // Wake the rotation inside the closure, which runs to its end even if the client hangs up.
        let switch = move || {
            let ring = KeyRing::read(&path).map_err(|error| unusable(error.to_string()))?;
            accept(&ring).map_err(unusable)?;
            shared
                .host
                .store
                .switch_keys(ring.clone())
                .map_err(|error| unusable(format!("the data folder: {error}")))?;
            *shared.error.lock() = None;
            shared.wanted.notify_one();
            Ok(ring)
        };
        self.host.scan(switch).await
    }

    pub async fn run(self: Arc<Self>) {
        while !self.host.stopping.is_cancelled() {
            let outcome = if self.host.store.key_state().is_settled { None } else { Some(self.pass().await) };
            match outcome {
                Some(Ok(())) => *self.error.lock() = None,
                waiting => {
                    if let Some(Err(cause)) = waiting {
                        tracing::error!(cause, "the rotation of keys is held up");
                        *self.error.lock() = Some(cause);
                    }
                    let wanted = tokio::time::timeout(PAUSE_AFTER_ERROR, self.wanted.notified());
                    self.host.stopping.run_until_cancelled(wanted).await;
                }
            }
        }
    }

    async fn pass(&self) -> Result<(), String> {
        let (began_in, host) = (self.host.store.key_state(), self.host.clone());
        tracing::info!("moving the data to the newest key");
        let Some(resealed) = self.host.stopping.run_until_cancelled(self.reseal_files()).await else { return Ok(()) };
        resealed?;
        let reseal = move || -> Result<(), StoreError> {
            if host.store.reseal(|| host.stopping.is_cancelled())? {
                host.store.retire_old_keys(&began_in)?;
                tracing::info!(is_settled = host.store.key_state().is_settled, "a pass of the rotation has ended");
            }
            Ok(())
        };
        let outcome = tokio::task::spawn_blocking(reseal).await.map_err(|error| error.to_string());
        outcome.and_then(|resealed| resealed.map_err(|error| error.to_string())).inspect_err(|cause| {
            self.host.fail(format!("a rotation failed: {cause}"));
        })
    }

    async fn reseal_files(&self) -> Result<(), String> {
        // In a cluster, the owner of each space reseals its files.
        if self.host.config.is_cache {
            return Ok(());
        }
        // Uploads in progress may be under the previous key, and are in no catalog yet.
        self.attachments.wait_for_uploads().await;
        for space in self.host.spaces() {
            self.reseal_files_of(&space).await?;
        }
        // The files of deleted attachments were not resealed, so they must be removed before the old key is retired.
        self.attachments.remove_orphans().await.map_err(|error| format!("a deleted attachment: {error}"))
    }

    pub async fn reseal_files_of(&self, space: &SpaceHandle) -> Result<(), String> {
        let rows = Vec::from_iter(space.catalog().attachments.all().map(|attachment| attachment.row.clone()));
        for row in rows {
            for (name, facts) in attachments::parts_of(space.number, &row) {
                match self.attachments.blobs.reseal(&name, facts.bytes).await {
                    Ok(()) => {}
                    // A missing file is fine only if its attachment was deleted. Otherwise it may be on a disk that is
                    // not mounted, and still need the old key.
                    Err(BlobError::Missing)
                        if space.is_deleted() || space.catalog().attachments.get(row.key).is_none() => {}
                    Err(BlobError::Key(KeyError::Forged)) => {
                        tracing::error!(name, "an attachment is damaged, and is left as it is")
                    }
                    Err(error) => {
                        return Err(format!("the attachment `{}` of the space `{}`: {error}", row.id, space.id));
                    }
                }
            }
        }
        Ok(())
    }
}
