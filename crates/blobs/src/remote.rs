//! Files in a remote store that can't be read by range, with a cache of whole files on this server's disk.

use std::{collections::BTreeMap, fs, io, path::PathBuf, time::Instant};

use async_trait::async_trait;
use parking_lot::Mutex;
use tempfile::NamedTempFile;
use tokio::{fs::File, sync::Semaphore};

use crate::BlobError;

const FETCHES_AT_ONCE: usize = 16;

/// A store of whole files that several servers share.
#[async_trait]
pub trait RemoteFiles: Send + Sync {
    async fn put(&self, name: &str, file: &mut File) -> Result<(), BlobError>;

    /// Writes the file's bytes to `out`. Returns whether the file exists.
    async fn get(&self, name: &str, out: &mut File) -> Result<bool, BlobError>;

    async fn names_in(&self, folder: &str) -> Result<Vec<String>, BlobError>;

    async fn remove(&self, name: &str) -> Result<(), BlobError>;

    /// Removes what is left of a file's earlier versions.
    async fn remove_replaced(&self, name: &str) -> Result<(), BlobError>;
}

pub struct RemoteCache {
    pub objects: Box<dyn RemoteFiles>,
    folder: PathBuf,
    limit_bytes: u64,
    cache: Mutex<CacheIndex>,
    fetches: Semaphore,
}

#[derive(Default)]
struct CacheIndex {
    /// The time of last use and the length of each cached file, by name.
    files: BTreeMap<String, (Instant, u64)>,
    bytes: u64,
}

impl RemoteCache {
    pub fn new(objects: Box<dyn RemoteFiles>, folder: PathBuf, limit_bytes: u64) -> Self {
        Self { objects, folder, limit_bytes, cache: Mutex::default(), fetches: Semaphore::new(FETCHES_AT_ONCE) }
    }

    /// Uploads a file that has just been written to the folder.
    pub async fn send(&self, name: &str) -> Result<(), BlobError> {
        let mut file = File::open(self.folder.join(name)).await?;
        self.add_to_cache(name, file.metadata().await?.len());
        self.objects.put(name, &mut file).await
    }

    /// Downloads a file into the folder, unless it is cached.
    pub async fn fetch(&self, name: &str) -> Result<(), BlobError> {
        if self.mark_used(name) {
            return Ok(());
        }
        let _turn = self.fetches.acquire().await;
        if self.mark_used(name) {
            return Ok(());
        }
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        let draft = NamedTempFile::new_in(&self.folder)?;
        if !self.objects.get(name, &mut draft.reopen()?.into()).await? {
            return Err(BlobError::Missing);
        }
        self.add_to_cache(name, draft.persist(path).map_err(io::Error::from)?.metadata()?.len());
        Ok(())
    }

    fn mark_used(&self, name: &str) -> bool {
        self.cache.lock().files.get_mut(name).map(|(used_at, _)| *used_at = Instant::now()).is_some()
    }

    /// Adds a file to the index. Over the limit, the least recently used files are evicted until a tenth of the cache
    /// is free.
    fn add_to_cache(&self, name: &str, bytes: u64) {
        let cache = &mut *self.cache.lock();
        cache.bytes -= cache.files.remove(name).map_or(0, |(_, bytes)| bytes);
        if cache.bytes + bytes > self.limit_bytes {
            let mut by_use = Vec::from_iter(cache.files.iter().map(|(name, (used_at, _))| (*used_at, name.clone())));
            by_use.sort_unstable();
            for (_, old) in by_use {
                if cache.bytes + bytes > self.limit_bytes - self.limit_bytes / 10 {
                    self.drop_file(cache, &old);
                }
            }
        }
        cache.files.insert(name.to_owned(), (Instant::now(), bytes));
        cache.bytes += bytes;
    }

    pub fn forget(&self, start: &str) {
        let cache = &mut *self.cache.lock();
        let names = cache.files.range(start.to_owned()..).map(|(name, _)| name.clone());
        for name in Vec::from_iter(names.take_while(|name| name.starts_with(start))) {
            self.drop_file(cache, &name);
        }
    }

    fn drop_file(&self, cache: &mut CacheIndex, name: &str) {
        cache.bytes -= cache.files.remove(name).map_or(0, |(_, bytes)| bytes);
        // A reader that has the file open can still finish.
        _ = fs::remove_file(self.folder.join(name));
    }
}
