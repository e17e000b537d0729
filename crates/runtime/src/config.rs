//! The settings that the runtime reads. The server's flags describe each of them.

use std::{path::PathBuf, time::Duration};

use waypost_blobs::BlobSettings;
use waypost_engine::Quotas;
use waypost_store::Store;
use waypost_vault::{KeyError, KeyRing};

use crate::error::OpenError;

#[derive(Clone)]
pub struct Config {
    /// The data folder.
    pub data: PathBuf,
    /// Whether the store is only a cache of data that is kept elsewhere, as on a cluster's node.
    pub is_cache: bool,
    pub key_file: Option<PathBuf>,
    pub blobs: BlobSettings,
    /// `None` if the server keeps a token of its own in the data folder.
    pub admin_token: Option<String>,
    pub checkpoint_bytes: usize,
    pub sweep_interval: Duration,
    pub purge_interval: Duration,
    pub audit_retention_s: f64,
    pub quotas: Quotas,
    pub limits: Limits,
}

/// The limits that the runtime enforces. The engine enforces the [`Quotas`].
#[derive(Clone, Copy)]
pub struct Limits {
    pub max_queued_commands: usize,
    pub max_attachment_bytes: usize,
    pub max_image_pixels: usize,
    pub member_image_pixels: usize,
    pub member_streams: usize,
    pub member_queries: usize,
    pub member_work_ms_per_s: u32,
    pub members_work_ms_per_s: u32,
}

impl Config {
    pub fn key_ring(&self) -> Result<KeyRing, KeyError> {
        self.key_file.as_deref().map_or(Ok(KeyRing::default()), KeyRing::read)
    }

    /// The folder of the store and the attachments. A cache is emptied at each start.
    pub fn store_folder(&self) -> PathBuf {
        if self.is_cache { self.data.join("cache") } else { self.data.clone() }
    }

    /// Checks that this release and these keys can open the store. It writes and locks nothing.
    pub fn check_store(&self, ring: KeyRing) -> Result<(), OpenError> {
        if self.is_cache {
            return Ok(());
        }
        Store::check_suits(&self.data, ring).map_err(|error| OpenError::Store(self.data.clone(), error))
    }
}
