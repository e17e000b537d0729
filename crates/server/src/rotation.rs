//! Moves the store and the attachments to the newest key, while the server runs.
//!
//! The folder lists a key until a whole pass has ended, so one that a crash cut short is taken up at the next start.
//! It passes over what is under the newest key already.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::sync::Notify;
use waypost_blobs::BlobError;
use waypost_model::{Code, Refusal};
use waypost_store::{KeyState, StoreError};
use waypost_vault::{InUse, KeyError, KeyId, KeyRing};

use crate::{app::App, files, host::SpaceHandle};

const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Rotation {
    wanted: Notify,
    error: Mutex<Option<String>>,
}

impl Rotation {
    pub fn error(&self) -> Option<String> {
        self.error.lock().clone()
    }
}

pub struct State {
    pub current: Option<KeyId>,
    pub in_use: InUse,
    pub ring: KeyRing,
    pub is_settled: bool,
    pub error: Option<String>,
}

pub async fn state(app: &Arc<App>) -> Result<State, Refusal> {
    if let Some(cluster) = app.cluster() {
        return cluster.key_state().await;
    }
    let (KeyState { in_use, is_settled, .. }, vault) = (app.host.store.key_state(), app.host.store.vault());
    Ok(State { current: vault.current(), in_use, ring: vault.ring(), is_settled, error: app.rotation.error() })
}

pub async fn start(app: &Arc<App>) -> Result<(), Refusal> {
    match app.cluster() {
        Some(cluster) => cluster.rotate().await,
        None => take_up_key_file(app).await.map(drop),
    }
}

/// Reads it again, and starts to move this server's store to its first key.
pub async fn take_up_key_file(app: &Arc<App>) -> Result<KeyRing, Refusal> {
    let unusable = |cause: String| Refusal::new(Code::NotConfigured, cause);
    let path = app
        .settings
        .key_file
        .clone()
        .ok_or_else(|| unusable("the server was started with no --key-file".to_owned()))?;
    let shared = app.clone();
    // The wake is a part of the work, which goes on even if its client hangs up.
    let switch = move || {
        let ring = KeyRing::read(&path).map_err(|error| unusable(error.to_string()))?;
        if let Some(node) = &shared.node {
            node.directory.take_ring(ring.clone()).map_err(|error| unusable(error.to_string()))?;
        }
        shared.host.store.switch_keys(ring.clone()).map_err(|error| unusable(format!("the data folder: {error}")))?;
        *shared.rotation.error.lock() = None;
        shared.rotation.wanted.notify_one();
        Ok(ring)
    };
    app.scan(switch).await
}

pub async fn run(app: Arc<App>) {
    while !app.host.stopping.is_cancelled() {
        let outcome = if app.host.store.key_state().is_settled { None } else { Some(pass(&app).await) };
        match outcome {
            Some(Ok(())) => *app.rotation.error.lock() = None,
            waiting => {
                if let Some(Err(cause)) = waiting {
                    tracing::error!(cause, "the rotation of keys is held up");
                    *app.rotation.error.lock() = Some(cause);
                }
                let wanted = tokio::time::timeout(PAUSE_AFTER_ERROR, app.rotation.wanted.notified());
                app.host.stopping.run_until_cancelled(wanted).await;
            }
        }
    }
}

async fn pass(app: &Arc<App>) -> Result<(), String> {
    let (began_in, host) = (app.host.store.key_state(), app.host.clone());
    tracing::info!("moving the data to the newest key");
    let Some(resealed) = app.host.stopping.run_until_cancelled(reseal_files(app)).await else { return Ok(()) };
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
        app.host.fail(format!("a rotation failed: {cause}"));
    })
}

async fn reseal_files(app: &App) -> Result<(), String> {
    // There each space's owner does it.
    if app.node.is_some() {
        return Ok(());
    }
    // They may be under the last key, and are in no catalog yet.
    app.files.outlast_uploads().await;
    for space in app.host.spaces() {
        reseal_files_of(app, &space).await?;
    }
    // What has been deleted was not resealed, so it must be gone.
    files::remove_strays(app).await.map_err(|error| format!("a deleted attachment: {error}"))
}

pub async fn reseal_files_of(app: &App, space: &SpaceHandle) -> Result<(), String> {
    let rows = Vec::from_iter(space.catalog().attachments.all().map(|attachment| attachment.row.clone()));
    for row in rows {
        for (name, facts) in files::parts_of(space.number, &row) {
            match app.files.blobs.reseal(&name, facts.bytes).await {
                Ok(()) => {}
                // One that is still listed may be on a disk that is not mounted, and need the old key.
                Err(BlobError::Missing) if space.is_deleted() || space.catalog().attachments.get(row.key).is_none() => {
                }
                Err(BlobError::Key(KeyError::Forged)) => {
                    tracing::error!(name, "an attachment is damaged, and is left as it is")
                }
                Err(error) => return Err(format!("the attachment `{}` of the space `{}`: {error}", row.id, space.id)),
            }
        }
    }
    Ok(())
}
