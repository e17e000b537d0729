//! Opens a copy of the database, so that a damaged one is refused as it was found: fjall cuts and deletes files as it
//! recovers. Table files never change, so they are linked and only the rest is copied.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use fjall::JournalRecoveryError;
use waypost_vault::Vault;

use crate::{
    StoreError,
    database::{Database, Mode},
    journals::{self, used_length},
};

/// The copy. Dropping it removes it.
pub struct Trial {
    original: PathBuf,
    copy: PathBuf,
    /// The newest journal, and the length that cuts off a write which a power cut tore.
    torn: Option<(PathBuf, u64)>,
}

impl Trial {
    pub fn new(original: PathBuf, copy: PathBuf) -> Result<Self, StoreError> {
        let trial = Self { original, copy, torn: None };
        copy_tree(&trial.original, &trial.copy).map_err(StoreError::at(&trial.copy))?;
        Ok(trial)
    }

    pub fn open(&mut self, vault: &Arc<Vault>) -> Result<Database, StoreError> {
        let (newest, sealed) = journals::names(&self.original)?;
        let database = match Database::recover(&self.copy, Mode::Inspect) {
            // A power cut may keep a write's end and lose its middle. Without its last byte fjall takes it as
            // unfinished. If it was answered after all, the comparison with `head` says so.
            Err(fjall::Error::JournalRecovery(JournalRecoveryError::ChecksumMismatch)) => {
                let length = used_length(&self.original.join(&newest)).map_err(StoreError::at(&newest))?;
                let length = length.saturating_sub(1);
                cut(&self.copy.join(&newest), length)?;
                self.torn = Some((newest, length));
                Database::recover(&self.copy, Mode::Inspect)?
            }
            opened => opened?,
        };
        for name in sealed {
            let length = |folder: &Path| used_length(&folder.join(&name));
            // One that is missing from the copy had been flushed to tables already.
            if length(&self.copy).is_ok_and(|kept| length(&self.original).is_ok_and(|whole| kept < whole)) {
                return Err(StoreError::Damaged(format!(
                    "the journal `db/{}` can't be read to its end",
                    name.display()
                )));
            }
        }
        Database::new(database, &self.copy, Mode::Inspect, vault)
    }

    /// The copy was sound, so what was done to it may be done to the original.
    pub fn accept(self) -> Result<(), StoreError> {
        self.torn.as_ref().map_or(Ok(()), |(name, length)| cut(&self.original.join(name), *length))
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        if let Err(error) = fs::remove_dir_all(&self.copy) {
            tracing::warn!(%error, "could not remove the scratch copy of the database");
        }
    }
}

fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    let holds_tables = from.ends_with("tables");
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (source, target) = (entry.path(), to.join(entry.file_name()));
        if entry.file_type()?.is_dir() {
            copy_tree(&source, &target)?;
        } else if !(holds_tables && fs::hard_link(&source, &target).is_ok()) {
            copy_sparse(&source, &target)?;
        }
    }
    Ok(())
}

/// A journal is mostly a hole, which a nearly full disk has no room to fill.
fn copy_sparse(from: &Path, to: &Path) -> io::Result<()> {
    let (source, mut target) = (File::open(from)?, File::create(to)?);
    io::copy(&mut (&source).take(used_length(from)?), &mut target)?;
    target.set_len(source.metadata()?.len())
}

fn cut(path: &Path, length: u64) -> Result<(), StoreError> {
    let file = OpenOptions::new().write(true).open(path);
    file.and_then(|file| file.set_len(length).and_then(|()| file.sync_all())).map_err(StoreError::at(path))
}
