//! Writes, copies and reseals files.

use std::sync::Arc;

use bytes::{Bytes, BytesMut};
use futures_util::TryStreamExt;
use object_store::buffered::BufWriter;
use tokio::io::AsyncWriteExt;
use waypost_vault::FileSeal;

use crate::{BlobError, Blobs, remote::RemoteCache};

/// The smallest part that S3 accepts. A smaller file is sent in one request.
const PART_BYTES: usize = 5 << 20;
const SEGMENT_BYTES: usize = FileSeal::SEGMENT_BYTES as usize;

/// Writes one file, which appears complete and durable at [`finish`](Self::finish). A writer that is dropped before
/// that leaves nothing.
pub struct Writer {
    /// `None` once the file is finished.
    out: Option<BufWriter>,
    seal: Option<FileSeal>,
    unsealed: BytesMut,
    segments: u32,
    /// The remote storage to upload to, and the file's name.
    remote: Option<(Arc<RemoteCache>, String)>,
}

impl Blobs {
    pub fn write(&self, name: &str) -> Writer {
        let out = BufWriter::with_capacity(self.store.clone(), self.path(name), PART_BYTES).with_max_concurrency(1);
        let remote = self.remote.clone().map(|remote| (remote, name.to_owned()));
        Writer { out: Some(out), seal: self.vault.seal_file(name), unsealed: BytesMut::new(), segments: 0, remote }
    }

    /// Re-encrypts a file of this length with the current key, unless it already uses that key.
    pub async fn reseal(&self, name: &str, length: u64) -> Result<(), BlobError> {
        self.forget(name);
        self.fetch(name).await?;
        let seal = match self.inspect(name, length).await {
            Ok((seal, _)) => seal,
            Err(error) => return Err(self.diagnose(error, name, length).await),
        };
        if seal.map(|seal| seal.key()) == self.vault.current() {
            let Some(remote) = &self.remote else { return Ok(()) };
            return remote.objects.remove_replaced(name).await;
        }
        self.copy(name, length, self.write(name)).await
    }

    /// Whether a file of unknown length is not under the current key. True for a plain file, and false for one that is
    /// not complete yet.
    pub async fn is_under_old_key(&self, name: &str) -> Result<bool, BlobError> {
        match self.fetch(name).await.and(self.inspect(name, 0).await) {
            Ok((seal, _)) => Ok(seal.map(|seal| seal.key()) != self.vault.current()),
            Err(BlobError::Key(_)) => Ok(true),
            Err(BlobError::Missing) => Ok(false),
            Err(error) => Err(error),
        }
    }

    pub async fn copy(&self, name: &str, length: u64, mut new: Writer) -> Result<(), BlobError> {
        let mut old = self.read(name, length, 0..length).await?;
        while let Some(bytes) = old.try_next().await? {
            new.push(bytes).await?;
        }
        new.finish().await
    }
}

impl Writer {
    pub async fn push(&mut self, bytes: Bytes) -> Result<(), BlobError> {
        if self.seal.is_none() {
            return self.put(bytes).await;
        }
        self.unsealed.extend_from_slice(&bytes);
        // Keep one full segment back, since it may be the last, which is sealed differently.
        while self.unsealed.len() > SEGMENT_BYTES {
            self.put_segment(false).await?;
        }
        Ok(())
    }

    pub async fn finish(mut self) -> Result<(), BlobError> {
        self.put_segment(true).await?;
        if let Some(mut out) = self.out.take() {
            out.shutdown().await?;
        }
        if let Some((remote, name)) = &self.remote { remote.send(name).await } else { Ok(()) }
    }

    async fn put_segment(&mut self, is_last: bool) -> Result<(), BlobError> {
        let Some(seal) = &self.seal else { return Ok(()) };
        let sealed = seal.seal(self.segments, is_last, &self.unsealed.split_to(self.unsealed.len().min(SEGMENT_BYTES)));
        let bytes = if self.segments == 0 { [seal.header(), sealed].concat() } else { sealed };
        self.segments += 1;
        self.put(bytes.into()).await
    }

    async fn put(&mut self, bytes: Bytes) -> Result<(), BlobError> {
        if let Some(out) = &mut self.out {
            out.put(bytes).await?;
        }
        Ok(())
    }
}

/// Aborts an unfinished upload. A bucket would otherwise keep the parts that were sent, and charge for them.
impl Drop for Writer {
    fn drop(&mut self) {
        if let (Some(mut out), Ok(runtime)) = (self.out.take(), tokio::runtime::Handle::try_current()) {
            runtime.spawn(async move { _ = out.abort().await });
        }
    }
}
