//! Keys, and the sealing of values and files with XChaCha20-Poly1305. Internal to Waypost.
//!
//! `docs/guides/encryption.md` describes the formats.

mod files;
mod in_use;
mod ring;
mod values;

use std::sync::Arc;

use parking_lot::RwLock;

use self::ring::Key;
pub use files::FileSeal;
pub use in_use::InUse;
pub use ring::{KeyId, KeyRing};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum KeyError {
    #[error("it is encrypted with the key {0}, and no key file was given; name one with --key-file")]
    NoKeyFile(KeyId),
    #[error("it is encrypted with the key {0}, which the key file does not hold")]
    Missing(KeyId),
    #[error("it fails its authentication")]
    Forged,
    #[error("the key file {path}: {cause}")]
    File { path: String, cause: String },
}

/// The keys of a running server, which a rotation changes. With none, all is plain.
#[derive(Default)]
pub struct Vault(RwLock<State>);

#[derive(Default)]
struct State {
    ring: KeyRing,
    current: Option<Arc<Key>>,
    /// Set once all data is sealed. From then on, a plain value can only have been planted.
    refuses_plain: bool,
}

impl Vault {
    /// From now on the vault seals with the ring's first key.
    pub fn set(&self, ring: KeyRing, in_use: &InUse) {
        *self.0.write() = State { current: ring.current().cloned(), ring, refuses_plain: !in_use.has_plain };
    }

    /// For data that several servers share, who must all hold a key before one writes with it.
    pub fn set_writing_with(&self, ring: KeyRing, in_use: &InUse, current: Option<KeyId>) -> Result<(), KeyError> {
        in_use.with(&ring)?;
        let current = current.map(|id| ring.find(id).cloned()).transpose()?;
        *self.0.write() = State { current, ring, refuses_plain: !in_use.has_plain };
        Ok(())
    }

    pub fn ring(&self) -> KeyRing {
        self.0.read().ring.clone()
    }

    pub fn has_keys(&self) -> bool {
        self.0.read().ring.current().is_some()
    }

    /// What new values and files are sealed with.
    pub fn current(&self) -> Option<KeyId> {
        self.0.read().current.as_ref().map(|key| key.id)
    }

    pub fn admit_plain(&self) -> Result<(), KeyError> {
        if self.0.read().refuses_plain { Err(KeyError::Forged) } else { Ok(()) }
    }
}
