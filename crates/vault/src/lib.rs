//! Keys, and the sealing of values and files with XChaCha20-Poly1305. Internal to Waypost.
//!
//! `docs/encryption.md` describes the formats.

mod files;
mod in_use;
mod ring;
mod values;

use parking_lot::RwLock;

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
    /// Once all is sealed, a plain value can only have been planted.
    refuses_plain: bool,
}

impl Vault {
    pub fn set(&self, ring: KeyRing, in_use: &InUse) {
        *self.0.write() = State { ring, refuses_plain: !in_use.has_plain };
    }

    pub fn ring(&self) -> KeyRing {
        self.0.read().ring.clone()
    }

    /// What new values and files are sealed with.
    pub fn current(&self) -> Option<KeyId> {
        self.0.read().ring.current().map(|key| key.id)
    }

    pub fn admit_plain(&self) -> Result<(), KeyError> {
        if self.0.read().refuses_plain { Err(KeyError::Forged) } else { Ok(()) }
    }
}
