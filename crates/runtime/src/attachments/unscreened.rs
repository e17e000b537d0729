//! Members' files from format 1, which were stored with their metadata. The stored file is left as it is, and is
//! cleaned each time another user reads it.

use std::{ops::Range, time::Duration};

use bytes::Bytes;
use futures_util::TryStreamExt;
use tokio::sync::OwnedSemaphorePermit;
use waypost_model::{Code, Refusal};

use super::{Attachments, unreachable};

/// The memory that all such reads may hold together. A larger file is read alone.
pub(super) const MEMORY_BYTES: usize = 128 << 20;
const WAIT_FOR_MEMORY: Duration = Duration::from_secs(10);

/// A cleaned file, which counts against the memory limit until the client has received it.
struct CountedBytes {
    bytes: Vec<u8>,
    _memory: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for CountedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Attachments {
    /// Reads a range of a file without its metadata. Cleaning keeps the length, so ranges match those of the original.
    pub async fn read_cleaned(&self, name: &str, length: u64, range: Range<u64>) -> Result<Bytes, Refusal> {
        let claim = self.cleaning_memory.clone().acquire_many_owned(length.min(MEMORY_BYTES as u64) as u32);
        let Ok(Ok(memory)) = tokio::time::timeout(WAIT_FOR_MEMORY, claim).await else {
            return Err(Refusal::new(Code::Unavailable, "the server has too many downloads under way"));
        };
        let (mut chunks, mut bytes) =
            (self.blobs.read(name, length, 0..length).await.map_err(unreachable)?, Vec::new());
        while let Some(chunk) = chunks.try_next().await.map_err(unreachable)? {
            bytes.extend_from_slice(&chunk);
        }
        let bytes = self.clean_other(bytes).await.map_err(|refusal| match refusal.code {
            Code::UnusableFile => Refusal::forbidden("the file may hold a location, so only its uploader may read it"),
            _ => refusal,
        })?;
        Ok(Bytes::from_owner(CountedBytes { bytes, _memory: memory }).slice(range.start as usize..range.end as usize))
    }
}
