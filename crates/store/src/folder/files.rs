//! File system steps that the log, the tables and a start share.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use crate::StoreError;

/// The folder `scratch/`, where tables are built or checked before they are used. Dropping this removes it.
pub struct Scratch(PathBuf);

impl Scratch {
    /// Removes whatever a crash left there.
    pub fn create(data: &Path) -> Result<Self, StoreError> {
        let path = data.join("scratch");
        remove_tree(&path)?;
        fs::create_dir(&path).map_err(StoreError::at(&path))?;
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Err(error) = remove_tree(&self.0) {
            tracing::warn!(%error, "could not remove the scratch folder");
        }
    }
}

/// Syncs a file's bytes, or a folder's list of names.
pub fn sync(path: &Path) -> Result<(), StoreError> {
    File::open(path).and_then(|file| file.sync_all()).map_err(StoreError::at(path))
}

/// Syncs a folder and everything in it.
pub fn sync_tree(path: &Path) -> Result<(), StoreError> {
    if path.is_dir() {
        list(path)?.iter().try_for_each(|entry| sync_tree(entry))?;
    }
    sync(path)
}

/// Removes a folder, if it exists.
pub fn remove_tree(path: &Path) -> Result<(), StoreError> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(StoreError::at(path)(error)),
        _ => Ok(()),
    }
}

/// Copies a folder. A file of `link_from_bytes` or more gets a hard link instead, where the file system allows it.
pub fn copy_tree(from: &Path, to: &Path, link_from_bytes: u64) -> Result<(), StoreError> {
    fs::create_dir_all(to).map_err(StoreError::at(to))?;
    for source in list(from)? {
        let target = to.join(source.file_name().unwrap_or_default());
        let metadata = fs::metadata(&source).map_err(StoreError::at(&source))?;
        if metadata.is_dir() {
            copy_tree(&source, &target, link_from_bytes)?;
        } else if metadata.len() < link_from_bytes || fs::hard_link(&source, &target).is_err() {
            fs::copy(&source, &target).map_err(StoreError::at(&target))?;
        }
    }
    Ok(())
}

/// The numbers, in order, of a folder's entries that are named `NUMBER` + `suffix`. A missing folder has none.
pub fn numbered_entries(folder: &Path, suffix: &str) -> Result<Vec<u64>, StoreError> {
    let entries = if folder.try_exists().map_err(StoreError::at(folder))? { list(folder)? } else { Vec::new() };
    let number = |entry: &PathBuf| entry.file_name()?.to_str()?.strip_suffix(suffix)?.parse().ok();
    let mut numbers: Vec<u64> = entries.iter().filter_map(number).collect();
    numbers.sort_unstable();
    Ok(numbers)
}

fn list(folder: &Path) -> Result<Vec<PathBuf>, StoreError> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    entries.map_err(StoreError::at(folder))
}
