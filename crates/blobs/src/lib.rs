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

use self::remote::Depot;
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
    /// The file is missing or damaged, and no later try will read it.
    pub fn is_loss(&self) -> bool {
        matches!(self, Self::Missing | Self::Key(KeyError::Forged))
    }
}

impl From<object_store::Error> for BlobError {
    fn from(error: object_store::Error) -> Self {
        if matches!(error, object_store::Error::NotFound { .. }) { Self::Missing } else { Self::Store(error) }
    }
}

/// A file's name is a relative path of letters, digits and dots. No file is empty.
pub struct Blobs {
    store: Arc<dyn ObjectStore>,
    /// It names the data folder, so that servers which share a bucket never remove each other's files.
    root: String,
    /// Where that is, unless it is in a bucket.
    folder: Option<PathBuf>,
    /// If it is there, the folder is only its cache.
    depot: Option<Arc<Depot>>,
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
        Ok(Self { store: settings.store(data)?, root, folder, depot: None, vault })
    }

    /// Unless the files are in a bucket, they are kept in these objects, and this much of them in the folder too.
    pub fn backed_by(self, objects: Box<dyn RemoteFiles>, cache_bytes: u64) -> Self {
        Self { depot: self.folder.clone().map(|folder| Arc::new(Depot::new(objects, folder, cache_bytes))), ..self }
    }

    fn path(&self, name: &str) -> Path {
        Path::from(format!("{}/{name}", self.root))
    }

    /// Of a single server's files.
    pub fn names(&self) -> impl Stream<Item = Result<String, BlobError>> + use<> {
        self.list(&Path::from(&*self.root))
    }

    pub async fn names_in(&self, folder: &str) -> Result<Vec<String>, BlobError> {
        match &self.depot {
            Some(depot) => depot.objects.names_in(folder).await,
            None => self.list(&self.path(folder)).try_collect().await,
        }
    }

    fn list(&self, folder: &Path) -> impl Stream<Item = Result<String, BlobError>> + use<> {
        let (skipped, listing) = (self.root.len() + 1, self.store.list(Some(folder)));
        listing.map_ok(move |object| object.location.as_ref().get(skipped..).unwrap_or_default().to_owned()).err_into()
    }

    /// Drops this node's own copies of the files whose names begin so.
    pub fn forget(&self, start: &str) {
        self.depot.iter().for_each(|depot| depot.forget(start));
    }

    pub async fn remove(&self, name: &str) -> Result<(), BlobError> {
        if let Some(depot) = &self.depot {
            depot.forget(name);
            return depot.objects.remove(name).await;
        }
        match self.store.delete(&self.path(name)).await.map_err(BlobError::from) {
            Err(BlobError::Missing) => Ok(()),
            removed => removed,
        }
    }

    /// Removes the halves of files that a crash before that time left in the folder. No listing shows them.
    pub async fn remove_litter(&self, before: SystemTime) -> Result<(), BlobError> {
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
