//! Attachments' bytes. The catalog says which exist, and a file that it does not name is removed.

mod strays;
mod unscreened;
mod upload;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use foldhash::HashSet;
use parking_lot::Mutex;
use tokio::sync::Semaphore;
use waypost_blobs::{BlobError, Blobs};
use waypost_cluster::ClusterError;
use waypost_model::{AttachmentRow, Code, FileFacts, Id, Refusal};
use waypost_store::Store;

use crate::{Settings, StartError};
pub use strays::{collect, remove_strays};
pub use unscreened::{needs_cleaning, read_cleaned};
pub use upload::{LONGEST_UPLOAD, Upload};

/// What all the uploads under way may hold in memory, unless one alone may be larger.
const UPLOAD_MEMORY_BYTES: usize = 256 << 20;
const THUMBNAIL: &str = ".thumb";

pub struct Files {
    pub blobs: Blobs,
    /// Their files may be there before their rows are.
    uploading: Mutex<HashSet<Id>>,
    memory: Arc<Semaphore>,
    /// For reads of files that were stored without being cleaned.
    cleaning_memory: Arc<Semaphore>,
    started_at: Instant,
}

impl Files {
    pub fn new(blobs: Blobs, max_attachment_bytes: usize) -> Self {
        let memory = Arc::new(Semaphore::new(UPLOAD_MEMORY_BYTES.max(max_attachment_bytes)));
        let cleaning_memory = Arc::new(Semaphore::new(unscreened::MEMORY_BYTES));
        Self { blobs, uploading: Mutex::default(), memory, cleaning_memory, started_at: Instant::now() }
    }

    /// Ends when those that are under way now have.
    pub async fn outlast_uploads(&self) {
        let present = self.uploading.lock().clone();
        while !self.uploading.lock().is_disjoint(&present) {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }
}

/// A single server's.
pub fn own_blobs(settings: &Settings, store: &Store) -> Result<Blobs, StartError> {
    let identity = store.identity(rand::random_range(1..=u64::MAX));
    let identity = identity.map_err(|error| StartError::Store(store.path().to_owned(), error))?;
    Ok(Blobs::open(&settings.blobs, store.path(), identity, store.vault().clone())?)
}

/// Ids are random, so their first letters spread the files over folders.
fn name_of(space: u64, id: &Id) -> String {
    format!("{space}/{}/{id}", id.get(..2).unwrap_or_default())
}

/// The space's number, and the attachment's id.
pub fn parse_name(name: &str) -> Option<(u64, &str)> {
    let [space, _, id] = name.trim_end_matches(THUMBNAIL).split('/').collect::<Vec<_>>()[..] else { return None };
    Some((space.parse().ok()?, id))
}

/// The file's name and facts, and then its thumbnail's if it has one.
pub fn parts_of(space: u64, row: &AttachmentRow) -> Vec<(String, FileFacts)> {
    let name = name_of(space, &row.id);
    let thumbnail = row.record.image.as_ref().map(|image| (format!("{name}{THUMBNAIL}"), image.thumbnail.clone()));
    [(name, row.record.file.clone())].into_iter().chain(thumbnail).collect()
}

pub fn unreachable(error: BlobError) -> Refusal {
    tracing::error!(%error, "the attachments' storage failed");
    if error.is_loss() {
        return Refusal::new(Code::Internal, "the attachment's file is missing or damaged");
    }
    if matches!(error, BlobError::Nats(ClusterError::Full)) {
        return Refusal::new(Code::Unavailable, error.to_string());
    }
    Refusal::new(Code::Unavailable, "the server cannot reach its attachments")
}
