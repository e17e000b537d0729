//! The file `head`, which says how far the log and the tables have been written.
//!
//! A log that was cut short looks like one whose last write a crash tore, and tables that lost their last write look
//! like older tables. `head` tells them apart. It is written after each sync and is not synced itself, so it may lag
//! but is never ahead.

use std::{
    fs::{self, File, OpenOptions},
    io,
    os::unix::fs::FileExt,
    path::Path,
};

use super::files;
use crate::StoreError;

pub const HEAD: &str = "head";
/// A number is followed by its complement.
const NUMBER_BYTES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub last_commit: u64,
    /// The number of the last write to the tables. The `head` of formats 1 and 2 has none, which reads as 0.
    pub last_table_write: u64,
}

pub struct Head(File);

impl Head {
    /// `None` if the file is missing or empty.
    pub fn read(data: &Path) -> Result<Option<Progress>, StoreError> {
        let path = data.join(HEAD);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(StoreError::at(&path))?,
        };
        match Vec::from_iter(bytes.chunks(NUMBER_BYTES).map(decode))[..] {
            [] => Ok(None),
            [Some(last_commit)] => Ok(Some(Progress { last_commit, last_table_write: 0 })),
            [Some(last_commit), Some(last_table_write)] => Ok(Some(Progress { last_commit, last_table_write })),
            _ => Err(StoreError::Damaged("the file `head` fails its check".into())),
        }
    }

    /// Writes the file, and syncs it and its name.
    pub fn open(data: &Path, progress: Progress) -> Result<Self, StoreError> {
        let path = data.join(HEAD);
        let write = || {
            let file = OpenOptions::new().write(true).create(true).truncate(false).open(&path)?;
            file.write_all_at([progress.last_commit, progress.last_table_write].map(encode).as_flattened(), 0)?;
            file.sync_all().map(|()| file)
        };
        let file = write().map_err(StoreError::at(&path))?;
        files::sync(data).map(|()| Self(file))
    }

    pub fn set_last_commit(&self, commit: u64) -> Result<(), StoreError> {
        self.0.write_all_at(&encode(commit), 0).map_err(StoreError::Disk)
    }

    pub fn set_last_table_write(&self, write: u64) -> Result<(), StoreError> {
        self.0.write_all_at(&encode(write), NUMBER_BYTES as u64).map_err(StoreError::Disk)
    }
}

fn encode(number: u64) -> [u8; NUMBER_BYTES] {
    (u128::from(number) << 64 | u128::from(!number)).to_be_bytes()
}

fn decode(bytes: &[u8]) -> Option<u64> {
    bytes.first_chunk().map(|number| u64::from_be_bytes(*number)).filter(|number| bytes == encode(*number))
}
