//! The commit log: the commits that no checkpoint covers yet, in numbered segment files.
//!
//! Each start and each checkpoint begins a new segment. A checkpoint removes the older ones once the tables hold
//! their commits. Commits are numbered from 1 without holes, so a lost record or segment shows.

mod record;
mod segment;

use std::{
    fs::{self, OpenOptions},
    path::PathBuf,
    sync::Arc,
};

use minicbor::decode;
use waypost_model::SpaceKey;
use waypost_vault::Vault;

use self::record::Record;
pub use self::segment::Segment;
use crate::{StoreError, folder::files};

const SUFFIX: &str = ".log";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    Synced,
    Unsynced,
}

pub struct Log {
    folder: PathBuf,
    vault: Arc<Vault>,
    durability: Durability,
}

/// What [`Log::replay`] found.
pub struct LogEnd {
    pub last_commit: u64,
    /// Each segment's number, and its length up to its last replayed commit. That is 0 if none of it is needed.
    segments: Vec<(u64, u64)>,
}

impl Log {
    pub fn new(folder: PathBuf, vault: Arc<Vault>, durability: Durability) -> Self {
        Self { folder, vault, durability }
    }

    /// Gives `each` the batches of the commits after `checkpointed`, in order. It writes nothing.
    ///
    /// `answered` is the last commit that `head` names. With `None`, the log ends at its first bad record.
    pub fn replay(
        &self,
        checkpointed: u64,
        answered: Option<u64>,
        mut each: impl FnMut(SpaceKey, &[u8]) -> Result<(), decode::Error>,
    ) -> Result<LogEnd, StoreError> {
        let damaged = |cause| Err(StoreError::Damaged(cause));
        let (mut last_commit, mut segments) = (checkpointed, Vec::new());
        for number in files::numbered_entries(&self.folder, SUFFIX)? {
            let path = self.segment_path(number);
            let bytes = fs::read(&path).map_err(StoreError::at(&path))?;
            let (mut unread, mut needed_bytes) = (&bytes[..], 0);
            while let Some((record, rest)) = Record::split_first(unread) {
                if !record.is_intact {
                    // A record is written only once the one before it is synced, so only the last can be torn.
                    let next = Record::split_first(rest).filter(|(next, _)| next.is_intact);
                    if answered.is_some() && next.is_some_and(|(next, _)| next.commit > checkpointed) {
                        return damaged(format!("the file `log/{number}{SUFFIX}` fails its check"));
                    }
                    break;
                }
                if record.commit > checkpointed {
                    if record.commit != last_commit + 1 {
                        return damaged(format!("commit {} is missing", last_commit + 1));
                    }
                    record.for_each_batch(&self.vault, &mut each)?;
                    (last_commit, needed_bytes) = (record.commit, (bytes.len() - rest.len()) as u64);
                }
                unread = rest;
            }
            segments.push((number, needed_bytes));
        }
        match answered {
            Some(_) if segments.is_empty() => damaged(format!("the log, `log/*{SUFFIX}`, is missing")),
            Some(answered) if answered > last_commit => {
                damaged(format!("commit {answered} was answered, but the log ends at commit {last_commit}"))
            }
            _ => Ok(LogEnd { last_commit, segments }),
        }
    }

    /// Begins a new segment after a replay, and drops all that the replay did not use, such as a torn write.
    pub fn resume(&self, end: &LogEnd) -> Result<Segment, StoreError> {
        let segment = self.create_segment(end.segments.last().map_or(1, |(number, _)| number + 1))?;
        for &(number, needed_bytes) in &end.segments {
            let path = self.segment_path(number);
            // The sync matters too: a killed server may have written a commit that it never synced.
            let cut = || {
                let file = OpenOptions::new().write(true).open(&path)?;
                file.set_len(needed_bytes).and_then(|()| file.sync_all())
            };
            if needed_bytes == 0 { fs::remove_file(&path) } else { cut() }.map_err(StoreError::at(&path))?;
        }
        self.sync_folder().map(|()| segment)
    }

    pub fn create_segment(&self, number: u64) -> Result<Segment, StoreError> {
        fs::create_dir_all(&self.folder).map_err(StoreError::at(&self.folder))?;
        let segment = Segment::create(&self.segment_path(number), number, self.vault.clone(), self.durability)?;
        self.sync_folder().map(|()| segment)
    }

    /// The removal is synced, so that a power cut can't bring erased data back.
    pub fn remove_segments_before(&self, first_kept: u64) -> Result<(), StoreError> {
        for number in files::numbered_entries(&self.folder, SUFFIX)?.into_iter().filter(|number| *number < first_kept) {
            let path = self.segment_path(number);
            fs::remove_file(&path).map_err(StoreError::at(&path))?;
        }
        self.sync_folder()
    }

    pub fn disk_bytes(&self) -> Result<u64, StoreError> {
        let numbers = files::numbered_entries(&self.folder, SUFFIX)?;
        // A checkpoint may remove a segment meanwhile.
        Ok(numbers.into_iter().flat_map(|number| self.segment_path(number).metadata()).map(|file| file.len()).sum())
    }

    fn segment_path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("{number}{SUFFIX}"))
    }

    fn sync_folder(&self) -> Result<(), StoreError> {
        if self.durability == Durability::Synced { files::sync(&self.folder) } else { Ok(()) }
    }
}
