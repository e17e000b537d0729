//! Attachments' files, in a folder, an S3 bucket or a [`RemoteFiles`], sealed if there is a key. Internal to Waypost.

mod reading;
mod remote;
mod settings;
mod writing;

use std::{
    fs, io,
    path::{Path as LocalPath, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use futures_util::{Stream, TryStreamExt};
use object_store::{ObjectStore, ObjectStoreExt, path::Path};

use waypost_vault::{KeyError, Vault};

use self::remote::RemoteCache;
pub use remote::RemoteFiles;
pub use settings::BlobSettings;
pub use writing::Writer;

#[derive(Debug, thiserror::Error)]
pub enum BlobError {
    #[error("{0}")]
    Settings(String),
    #[error("the file is missing")]
    Missing,
    #[error("the file can't be opened: {0}")]
    Key(#[from] KeyError),
    #[error(transparent)]
    Store(object_store::Error),
    #[error(transparent)]
    Disk(#[from] io::Error),
    /// A [`RemoteFiles`] has no room. The text says so to the client.
    #[error("{0}")]
    Full(String),
    /// Any other error of a [`RemoteFiles`].
    #[error(transparent)]
    Remote(Box<dyn std::error::Error + Send + Sync>),
}

impl BlobError {
    /// Whether the file is missing or damaged, so that a retry will not help.
    pub fn is_loss(&self) -> bool {
        matches!(self, Self::Missing | Self::Key(KeyError::Forged))
    }
}

impl From<object_store::Error> for BlobError {
    fn from(error: object_store::Error) -> Self {
        if matches!(error, object_store::Error::NotFound { .. }) { Self::Missing } else { Self::Store(error) }
    }
}

/// The storage of attachments' files. A file's name is a relative path of letters, digits and dots. No file is empty.
pub struct Blobs {
    store: Arc<dyn ObjectStore>,
    /// The prefix of all names. It includes the store's identity, so that servers which share a bucket never remove
    /// each other's files.
    root: String,
    /// The path of `root` on the disk. `None` if the files are in a bucket.
    folder: Option<PathBuf>,
    /// A cluster's shared storage. If it is set, `folder` is only its cache.
    remote: Option<Arc<RemoteCache>>,
    vault: Arc<Vault>,
}

impl Blobs {
    pub fn open(
        settings: &BlobSettings,
        data: &LocalPath,
        identity: u64,
        vault: Arc<Vault>,
    ) -> Result<Self, BlobError> {
        let root = format!("attachments/{identity:016x}");
        let folder = settings.s3_bucket.is_none().then(|| data.join(&root));
        Ok(Self { store: settings.store(data)?, root, folder, remote: None, vault })
    }

    /// Keeps the files in `objects`, with up to `cache_bytes` of them cached in the folder. Has no effect if the files
    /// are in a bucket.
    pub fn backed_by(self, objects: Box<dyn RemoteFiles>, cache_bytes: u64) -> Self {
        Self {
            remote: self.folder.clone().map(|folder| Arc::new(RemoteCache::new(objects, folder, cache_bytes))),
            ..self
        }
    }

    fn path(&self, name: &str) -> Path {
        Path::from(format!("{}/{name}", self.root))
    }

    /// The names of all files. For a single server only, since it does not list remote storage.
    pub fn names(&self) -> impl Stream<Item = Result<String, BlobError>> + use<> {
        self.list(&Path::from(&*self.root))
    }

    pub async fn names_in(&self, folder: &str) -> Result<Vec<String>, BlobError> {
        match &self.remote {
            Some(remote) => remote.objects.names_in(folder).await,
            None => self.list(&self.path(folder)).try_collect().await,
        }
    }

    fn list(&self, folder: &Path) -> impl Stream<Item = Result<String, BlobError>> + use<> {
        let (skipped, listing) = (self.root.len() + 1, self.store.list(Some(folder)));
        listing.map_ok(move |object| object.location.as_ref().get(skipped..).unwrap_or_default().to_owned()).err_into()
    }

    /// Drops the cached copies of the files whose names begin with `start`.
    pub fn forget(&self, start: &str) {
        self.remote.iter().for_each(|remote| remote.forget(start));
    }

    pub async fn remove(&self, name: &str) -> Result<(), BlobError> {
        if let Some(remote) = &self.remote {
            remote.forget(name);
            return remote.objects.remove(name).await;
        }
        match self.store.delete(&self.path(name)).await.map_err(BlobError::from) {
            Err(BlobError::Missing) => Ok(()),
            removed => removed,
        }
    }

    /// Removes the partly written files from before that time, which a crash left in the folder. No listing shows them.
    pub async fn remove_partial_files(&self, before: SystemTime) -> Result<(), BlobError> {
        let Some(folder) = self.folder.clone().filter(|folder| folder.exists()) else { return Ok(()) };
        Ok(tokio::task::spawn_blocking(move || remove_drafts(&folder, before)).await.map_err(io::Error::other)??)
    }
}

fn remove_drafts(folder: &LocalPath, before: SystemTime) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_old = || entry.metadata().and_then(|facts| facts.modified()).is_ok_and(|modified| modified < before);
        if entry.file_type()?.is_dir() {
            remove_drafts(&entry.path(), before)?;
        } else if entry.file_name().as_encoded_bytes().contains(&b'#') && is_old() {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
