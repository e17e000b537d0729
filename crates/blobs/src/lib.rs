//! Attachments' files, in a folder or an S3 bucket, sealed if there is a key. Internal to Waypost.

mod reading;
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
        Ok(Self { store: settings.store(data)?, root, folder, vault })
    }

    fn path(&self, name: &str) -> Path {
        Path::from(format!("{}/{name}", self.root))
    }

    pub fn names(&self) -> impl Stream<Item = Result<String, BlobError>> + use<> {
        let skipped = self.root.len() + 1;
        let listing = self.store.list(Some(&Path::from(&*self.root)));
        listing.map_ok(move |object| object.location.as_ref().get(skipped..).unwrap_or_default().to_owned()).err_into()
    }

    pub async fn remove(&self, name: &str) -> Result<(), BlobError> {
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
