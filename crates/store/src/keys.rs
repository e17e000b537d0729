//! Which keys the folder is under, and moving all its values to the newest.

use std::{
    ops::Bound,
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::Mutex;
use waypost_vault::{InUse, KeyRing, Vault};

use crate::{
    Store, StoreError, layout,
    pieces::{PIECE_BYTES, Pieces},
    purge,
    table::Table,
};

pub struct Keys {
    pub vault: Arc<Vault>,
    path: PathBuf,
    state: Mutex<KeyState>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyState {
    pub in_use: InUse,
    /// No rotation is due.
    pub is_settled: bool,
    /// How often the newest key has changed since the start.
    switches: u64,
}

impl Keys {
    /// It writes nothing.
    pub fn check(folder: &Path, is_new: bool, ring: KeyRing) -> Result<Self, StoreError> {
        let path = folder.join("keys");
        let listed = InUse::read(&path).map_err(StoreError::at(&path))?;
        let in_use = if is_new { InUse::settled(&ring) } else { listed.unwrap_or(InUse::any_of(&ring)).with(&ring)? };
        let (vault, is_settled) = (Arc::new(Vault::default()), in_use == InUse::settled(&ring));
        vault.set(ring, &in_use);
        Ok(Self { vault, path, state: Mutex::new(KeyState { in_use, is_settled, switches: 0 }) })
    }

    /// Before anything is sealed.
    pub fn record(&self) -> Result<(), StoreError> {
        let in_use = &self.state.lock().in_use;
        if in_use.keys.is_empty() { Ok(()) } else { in_use.write(&self.path).map_err(StoreError::at(&self.path)) }
    }

    fn change(&self, state: &mut KeyState, ring: KeyRing, in_use: InUse) -> Result<(), StoreError> {
        in_use.write(&self.path).map_err(StoreError::at(&self.path))?;
        state.switches += u64::from(ring.ids().next() != self.vault.current());
        state.is_settled = in_use == InUse::settled(&ring);
        self.vault.set(ring, &in_use);
        state.in_use = in_use;
        Ok(())
    }
}

impl Store {
    pub fn vault(&self) -> &Arc<Vault> {
        &self.keys.vault
    }

    pub fn key_state(&self) -> KeyState {
        self.keys.state.lock().clone()
    }

    /// What is written from now on is under the ring's first key. It must hold all that are in use.
    pub fn switch_keys(&self, ring: KeyRing) -> Result<(), StoreError> {
        let mut state = self.keys.state.lock();
        let in_use = state.in_use.with(&ring)?;
        self.keys.change(&mut state, ring, in_use)
    }

    /// Once the values and the attachments have been resealed, by a pass that began in that state.
    pub fn retire_old_keys(&self, began_in: &KeyState) -> Result<(), StoreError> {
        let (mut state, ring) = (self.keys.state.lock(), self.keys.vault.ring());
        if state.switches != began_in.switches {
            return Ok(());
        }
        let in_use = InUse::settled(&ring);
        self.keys.change(&mut state, ring, in_use)
    }

    /// Seals every value with the newest key, and makes the older copies leave the files, while commits go on.
    /// Returns false if it was told to stop first.
    pub fn reseal(&self, should_stop: impl Fn() -> bool) -> Result<bool, StoreError> {
        let mut expired_bytes = self.expired_bytes.lock();
        self.checkpoint()?;
        for table in [&self.database.rows, &self.database.threads, &self.database.inboxes] {
            let mut start = Some(Bound::Unbounded);
            while let Some(from) = start {
                if should_stop() {
                    return Ok(false);
                }
                start = self.reseal_piece(table, from)?.map(Bound::Excluded);
            }
        }
        purge::rewrite_files(&self.database, &self.folder.database_path())?;
        *expired_bytes = 0;
        Ok(true)
    }

    /// Returns the last key that it looked at, unless that was the end.
    fn reseal_piece(&self, table: &Table, from: Bound<Vec<u8>>) -> Result<Option<Vec<u8>>, StoreError> {
        // A checkpoint's new page must not be overwritten with the old one.
        let _no_checkpoint = self.hold_checkpoints()?;
        let (mut pieces, mut bytes, mut last) = (Pieces::new(&self.database), 0, None);
        for entry in table.keyspace.range((from, Bound::Excluded(layout::stamp_key(0)))) {
            let (key, stored) = entry.into_inner()?;
            bytes += key.len() + stored.len();
            if !self.keys.vault.is_under_current_key(&stored) {
                pieces.insert(table, key.to_vec(), &table.open(&key, stored)?)?;
            }
            if bytes >= PIECE_BYTES {
                last = Some(key.to_vec());
                break;
            }
        }
        pieces.write().map(|()| last)
    }
}
