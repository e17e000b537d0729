//! The data folder itself: its lock, its format's number, and the small files beside the log and the tables.

pub mod files;
pub mod head;
pub mod keys;

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io::{self, Read},
    os::unix::fs::{DirBuilderExt, FileExt},
    path::{Path, PathBuf},
};

use crate::{FORMAT, StoreError};

pub const LOG: &str = "log";
pub const TABLES: &str = "tables";
/// Formats 1 and 2 kept the commits and the tables together in this fjall database.
pub const OLD_DATABASE: &str = "db";

const FORMAT_FILE: &str = "format";
const FORMAT_PREFIX: &str = "waypost format ";

/// A data folder that this process has locked.
pub struct Folder {
    path: PathBuf,
    /// The lock is held on this file.
    format_file: File,
    format: u32,
}

impl Folder {
    /// Makes the folder if there is none, and locks it. A folder that has data is not written to.
    pub fn lock(path: &Path) -> Result<Self, StoreError> {
        create_private_dir(path).map_err(StoreError::at(path))?;
        let format_path = path.join(FORMAT_FILE);
        let is_new = !has_data(path);
        let opened = OpenOptions::new().read(true).write(true).create(is_new).truncate(false).open(&format_path);
        let format_file = opened.map_err(|error| unopened(&format_path, error))?;
        format_file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse,
            TryLockError::Error(error) => StoreError::at(&format_path)(error),
        })?;
        let format = read_format(path, &format_file)?;
        let mut folder = Self { path: path.to_owned(), format_file, format };
        if !has_data(path) {
            folder.write_format()?;
        }
        Ok(folder)
    }

    /// Checks that this release reads the folder's format. It takes no lock and makes nothing.
    pub fn check_format(path: &Path) -> Result<(), StoreError> {
        let format_path = path.join(FORMAT_FILE);
        match File::open(&format_path) {
            Ok(file) => read_format(path, &file).map(drop),
            Err(error) if error.kind() == io::ErrorKind::NotFound && !has_data(path) => Ok(()),
            Err(error) => Err(unopened(&format_path, error)),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn format(&self) -> u32 {
        self.format
    }

    /// Gives the folder this release's format number, durably. Only one byte changes, so a crash can't tear it.
    pub fn write_format(&mut self) -> Result<(), StoreError> {
        let written = self.format_file.write_all_at(format!("{FORMAT_PREFIX}{FORMAT}\n").as_bytes(), 0);
        written.and_then(|()| self.format_file.sync_all()).map_err(StoreError::at(self.path.join(FORMAT_FILE)))?;
        self.format = FORMAT;
        files::sync(&self.path)
    }
}

/// Whether a store of any format has been made in the folder.
pub fn has_data(path: &Path) -> bool {
    [TABLES, LOG, head::HEAD, OLD_DATABASE].iter().any(|name| path.join(name).exists())
}

fn unopened(format_path: &Path, error: io::Error) -> StoreError {
    match error.kind() {
        io::ErrorKind::NotFound => StoreError::Damaged("the file `format` is missing".into()),
        _ => StoreError::at(format_path)(error),
    }
}

fn read_format(path: &Path, file: &File) -> Result<u32, StoreError> {
    let mut bytes = Vec::new();
    file.take(64).read_to_end(&mut bytes).map_err(StoreError::at(path.join(FORMAT_FILE)))?;
    match str::from_utf8(&bytes).ok().and_then(|text| text.strip_prefix(FORMAT_PREFIX)?.trim_end().parse().ok()) {
        Some(format @ 1..=FORMAT) => Ok(format),
        Some(newer) if newer > FORMAT => Err(StoreError::NewerFormat(newer)),
        None if bytes.is_empty() && !has_data(path) => Ok(FORMAT),
        _ => Err(StoreError::Damaged("the file `format` does not name a format".into())),
    }
}

/// The folder will hold where people are, so only its owner may look in.
fn create_private_dir(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Ok(());
    }
    fs::DirBuilder::new().mode(0o700).recursive(true).create(path)?;
    File::open(path.join(".."))?.sync_all()
}
