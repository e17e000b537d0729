//! Opens what the cluster keeps in NATS: the directory, the snapshots and the attachments. A node and a transfer both
//! start here.

use std::{fs, path::Path, time::Duration};

use tokio::time::Instant;
use waypost_blobs::{BlobError, Blobs};
use waypost_channels::{VAPID_KEY_FILE, new_vapid_key};
use waypost_runtime::{Config, OpenError};

use crate::nats::{ClusterError, ClusterSettings, Directory, Nats, Objects, Snapshots};

/// How long to wait for NATS servers that were started at the same time to find each other.
const READY_WITHIN: Duration = Duration::from_secs(45);
const SAFE_REPLICAS: usize = 3;

pub struct ClusterStorage {
    pub nats: Nats,
    pub directory: Directory,
    pub snapshots: Snapshots,
    files: Objects,
}

impl ClusterStorage {
    pub async fn open(config: &Config, settings: &ClusterSettings, scratch: &Path) -> Result<Self, OpenError> {
        let (nats, deadline) = (Nats::connect(settings).await?, Instant::now() + READY_WITHIN);
        let (directory, replicas) = loop {
            match Directory::open(&nats, config.key_ring()?).await {
                Err(error @ ClusterError::Unreachable(_)) if Instant::now() < deadline => {
                    tracing::warn!(%error, "waiting for JetStream");
                }
                opened => break opened?,
            }
        };
        if let replicas @ ..SAFE_REPLICAS = replicas.min(nats.replicas) {
            tracing::warn!(replicas, "with fewer than 3 replicas, the loss of one NATS server stops the cluster");
        }
        if config.key_file.is_some() && directory.listing().keys.current.is_none() {
            tracing::warn!(
                "what NATS holds is not encrypted; once every node has the key file, run `waypost keys rotate`"
            );
        }
        let (snapshots, files) = tokio::try_join!(Snapshots::open(&nats, scratch), Objects::open(&nats, "files"))?;
        Ok(Self { nats, directory, snapshots, files })
    }

    pub fn blobs(&self, config: &Config, settings: &ClusterSettings, cache: &Path) -> Result<Blobs, BlobError> {
        let blobs = Blobs::open(&config.blobs, cache, self.directory.listing().identity, self.nats.vault.clone())?;
        Ok(blobs.backed_by(Box::new(self.files.clone()), settings.attachment_cache_bytes))
    }

    /// Writes the cluster's key for Web Push where a single server would keep its own.
    pub async fn fetch_vapid_key(&self, folder: &Path) -> Result<(), ClusterError> {
        let new = new_vapid_key()?;
        let key = self.directory.edit(|listing| listing.vapid_key.get_or_insert_with(|| new.clone()).clone()).await?;
        Ok(fs::write(folder.join(VAPID_KEY_FILE), key)?)
    }
}
