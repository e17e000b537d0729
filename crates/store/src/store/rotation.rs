//! Key rotation: switch to a new key, reseal what is stored, and retire the old keys.

use std::sync::Arc;

use waypost_vault::{KeyRing, Vault};

use super::Store;
use crate::{KeyState, StoreError};

impl Store {
    pub fn vault(&self) -> &Arc<Vault> {
        &self.keys.vault
    }

    pub fn key_state(&self) -> KeyState {
        self.keys.state()
    }

    /// What is written from now on is sealed with the ring's first key. The ring must hold every key in use.
    pub fn switch_keys(&self, ring: KeyRing) -> Result<(), StoreError> {
        self.keys.switch(ring)
    }

    /// Seals every value with the newest key, and removes the older copies from the files, while commits go on.
    /// Returns false if it was told to stop first.
    pub fn reseal(&self, should_stop: impl Fn() -> bool) -> Result<bool, StoreError> {
        let mut expired_bytes = self.sweeping.lock();
        self.checkpoint()?;
        let is_done = self.tables.rewrite(should_stop)?;
        if is_done {
            *expired_bytes = 0;
        }
        Ok(is_done)
    }

    /// Call it once the values and the attachments have been resealed, with the state in which that began. It does
    /// nothing if the keys were switched again meanwhile.
    pub fn retire_old_keys(&self, began_in: &KeyState) -> Result<(), StoreError> {
        self.keys.retire_old(began_in)
    }
}
