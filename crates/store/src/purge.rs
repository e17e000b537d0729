//! Makes what was deleted leave the files. Its bytes stay in the journal until that is replaced, and in a table until
//! that is compacted.

use std::{io, ops::Range, path::Path};

use crate::{
    StoreError,
    database::Database,
    folder::sync_dir,
    journals, layout,
    pieces::{PIECE_BYTES, Pieces},
};

/// fjall starts a new journal only at a flush that finds the old one past this size.
const JOURNAL_ROTATION_BYTES: u64 = 64_000_000;
/// A rewrite holds up flushes, and in the end commits, so larger tables are left to fjall.
const RECLAIMED_BYTES: Range<u64> = 4 << 20..1 << 30;

pub fn rewrite_files(database: &Database, path: &Path) -> Result<(), StoreError> {
    let journal = path.join(journals::names(path)?.0);
    fill_journal(database, &journal)?;
    outlast_readers(database)?;
    for keyspace in database.keyspaces() {
        keyspace.major_compact()?;
    }
    outlast_readers(database)?;
    if journal.exists() {
        return Err(StoreError::at(journal)(io::Error::other("the journal was not replaced by the purge")));
    }
    // fjall does not sync a removal, so a power cut could bring the old files back.
    database.keyspaces().iter().try_for_each(|keyspace| sync_dir(&keyspace.path().join("tables")))?;
    sync_dir(path)
}

/// fjall merges tables by their sizes, and a deletion is small. So what has expired would lie in the lowest level until
/// ten times as much had come. Returns whether it was worth rewriting them.
pub fn reclaim_inboxes(database: &Database, expired_bytes: u64) -> Result<bool, StoreError> {
    let table_bytes = database.inboxes.keyspace.disk_space();
    let is_worthwhile = RECLAIMED_BYTES.contains(&table_bytes) && expired_bytes >= table_bytes / 2;
    if is_worthwhile {
        outlast_readers(database)?;
        database.inboxes.keyspace.major_compact()?;
        outlast_readers(database)?;
    }
    Ok(is_worthwhile)
}

fn fill_journal(database: &Database, journal: &Path) -> Result<(), StoreError> {
    let used = match journals::used_length(journal) {
        // A checkpoint has just had it replaced.
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        used => used.map_err(StoreError::at(journal))?,
    };
    let (mut pieces, padding) = (Pieces::new(database), vec![0; PIECE_BYTES]);
    for _ in (used..=JOURNAL_ROTATION_BYTES).step_by(PIECE_BYTES) {
        pieces.insert(&database.meta, layout::PADDING.into(), &padding)?;
        pieces.write()?;
    }
    pieces.remove(&database.meta, layout::PADDING)?;
    pieces.write()
}

/// Flushes until every read that is under way has ended, and once more. fjall keeps old values and old tables for
/// such reads, and lets go of them, and of old journals, only as it flushes.
fn outlast_readers(database: &Database) -> Result<(), StoreError> {
    let present = database.inner.seqno();
    loop {
        let outlasted = database.inner.supervisor.snapshot_tracker.get_seqno_safe_to_gc() >= present;
        database.write_stamped(database.synced_batch(), 0)?;
        database.flush()?;
        database.wait_for_flushes(0)?;
        if outlasted {
            return Ok(());
        }
    }
}
