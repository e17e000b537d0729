//! The file `keys`, which lists the encryption keys that the folder's data may be under.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::Mutex;
use waypost_vault::{InUse, KeyRing, Vault};

use crate::StoreError;

pub struct Keys {
    pub vault: Arc<Vault>,
    path: PathBuf,
    state: Mutex<KeyState>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyState {
    pub in_use: InUse,
    /// All data is under the newest key, so no rotation is due.
    pub is_settled: bool,
    /// How often the newest key has changed since the start.
    switches: u64,
}

impl Keys {
    /// Checks that the ring holds every key in use. It writes nothing.
    pub fn check(data: &Path, ring: KeyRing) -> Result<Self, StoreError> {
        let path = data.join("keys");
        let listed = InUse::read(&path).map_err(StoreError::at(&path))?;
        let in_use = match super::has_data(data) {
            true => listed.unwrap_or(InUse::any_of(&ring)).with(&ring)?,
            false => InUse::settled(&ring),
        };
        let (vault, is_settled) = (Arc::new(Vault::default()), in_use == InUse::settled(&ring));
        vault.set(ring, &in_use);
        Ok(Self { vault, path, state: Mutex::new(KeyState { in_use, is_settled, switches: 0 }) })
    }

    /// Writes the file. It must be called before the folder holds anything that is sealed with a new key.
    pub fn record(&self) -> Result<(), StoreError> {
        let in_use = &self.state.lock().in_use;
        if in_use.keys.is_empty() { Ok(()) } else { in_use.write(&self.path).map_err(StoreError::at(&self.path)) }
    }

    pub fn state(&self) -> KeyState {
        self.state.lock().clone()
    }

    pub fn switch(&self, ring: KeyRing) -> Result<(), StoreError> {
        let mut state = self.state.lock();
        let in_use = state.in_use.with(&ring)?;
        self.change(&mut state, ring, in_use)
    }

    pub fn retire_old(&self, began_in: &KeyState) -> Result<(), StoreError> {
        let (mut state, ring) = (self.state.lock(), self.vault.ring());
        if state.switches != began_in.switches {
            return Ok(());
        }
        let in_use = InUse::settled(&ring);
        self.change(&mut state, ring, in_use)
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
