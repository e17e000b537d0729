//! The files of attachments. The catalog lists the attachments, and any file that it does not list is removed.

mod cleaning;
mod orphans;
mod unscreened;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use foldhash::HashSet;
use parking_lot::Mutex;
use tokio::sync::Semaphore;
use waypost_blobs::{BlobError, Blobs};
use waypost_model::{AttachmentRow, Code, FileFacts, Id, Refusal};
use waypost_store::Store;

use crate::{
    config::Config,
    error::OpenError,
    host::{BlockingPool, Host, cores},
};

/// The memory that all uploads may hold together. It is raised to the limit on one attachment if that is larger.
const UPLOAD_MEMORY_BYTES: usize = 256 << 20;
pub(crate) const THUMBNAIL: &str = ".thumb";
/// Each cleaner may hold a whole decoded image.
const MAX_CLEANERS: usize = 4;

pub struct Attachments {
    host: Arc<Host>,
    pub blobs: Blobs,
    /// The ids of the uploads in progress. Their files may exist before their rows do.
    pub(crate) uploading: Mutex<HashSet<Id>>,
    /// One permit for each byte that uploads may hold in memory.
    pub(crate) memory: Arc<Semaphore>,
    /// One permit for each byte held by reads of files that were stored without being cleaned.
    cleaning_memory: Arc<Semaphore>,
    cleaners: BlockingPool,
    started_at: Instant,
}

impl Attachments {
    pub fn new(host: &Arc<Host>, blobs: Blobs) -> Self {
        Self {
            host: host.clone(),
            blobs,
            uploading: Mutex::default(),
            memory: Arc::new(Semaphore::new(UPLOAD_MEMORY_BYTES.max(host.config.limits.max_attachment_bytes))),
            cleaning_memory: Arc::new(Semaphore::new(unscreened::MEMORY_BYTES)),
            cleaners: BlockingPool::new((cores() / 2).clamp(1, MAX_CLEANERS)),
            started_at: Instant::now(),
        }
    }

    /// Waits until the uploads that are now in progress have ended.
    pub async fn wait_for_uploads(&self) {
        let present = self.uploading.lock().clone();
        while !self.uploading.lock().is_disjoint(&present) {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }
}

/// Opens a single server's attachment storage: its data folder, or its bucket.
pub fn own_blobs(config: &Config, store: &Store) -> Result<Blobs, OpenError> {
    let identity = store.identity(rand::random_range(1..=u64::MAX));
    let identity = identity.map_err(|error| OpenError::Store(store.path().to_owned(), error))?;
    Ok(Blobs::open(&config.blobs, store.path(), identity, store.vault().clone())?)
}

/// The name of an attachment's file. Ids are random, so their first letters spread the files over folders.
pub(crate) fn name_of(space: u64, id: &Id) -> String {
    format!("{space}/{}/{id}", id.get(..2).unwrap_or_default())
}

/// Splits a file's name into the space's number and the attachment's id.
pub fn parse_name(name: &str) -> Option<(u64, &str)> {
    let [space, _, id] = name.trim_end_matches(THUMBNAIL).split('/').collect::<Vec<_>>()[..] else { return None };
    Some((space.parse().ok()?, id))
}

/// The name and facts of an attachment's file, followed by those of its thumbnail if it has one.
pub fn parts_of(space: u64, row: &AttachmentRow) -> Vec<(String, FileFacts)> {
    let name = name_of(space, &row.id);
    let thumbnail = row.record.image.as_ref().map(|image| (format!("{name}{THUMBNAIL}"), image.thumbnail.clone()));
    [(name, row.record.file.clone())].into_iter().chain(thumbnail).collect()
}

/// Logs an error of the attachment storage, and returns the refusal for the client.
pub fn unreachable(error: BlobError) -> Refusal {
    tracing::error!(%error, "the attachments' storage failed");
    if error.is_loss() {
        return Refusal::new(Code::Internal, "the attachment's file is missing or damaged");
    }
    if matches!(error, BlobError::Full(_)) {
        return Refusal::new(Code::Unavailable, error.to_string());
    }
    Refusal::new(Code::Unavailable, "the server cannot reach its attachments")
}
