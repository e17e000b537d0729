//! A sealed file is a header and then segments, so that a range can be read without the rest.
//!
//! It is the STREAM construction: a nonce holds the segment's number and whether it is the last, so none can be moved,
//! dropped or added.

use std::sync::Arc;

use chacha20poly1305::{
    XNonce,
    aead::{Aead, Payload},
};

use crate::{KeyError, KeyId, Vault, ring::Key};

const MAGIC: &[u8; 4] = b"WPS1";

pub struct FileSeal {
    key: Arc<Key>,
    salt: [u8; 19],
    name: String,
}

impl Vault {
    /// `None` if files are kept plain.
    pub fn seal_file(&self, name: &str) -> Option<FileSeal> {
        Some(FileSeal { key: self.0.read().current.clone()?, salt: rand::random(), name: name.to_owned() })
    }

    pub fn open_file(&self, name: &str, header: &[u8]) -> Result<FileSeal, KeyError> {
        let (id, salt) = header.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or(KeyError::Forged)?;
        let (key, salt) =
            (self.0.read().ring.find(KeyId(*id))?.clone(), salt.try_into().map_err(|_| KeyError::Forged)?);
        Ok(FileSeal { key, salt, name: name.to_owned() })
    }
}

impl FileSeal {
    pub const HEADER_BYTES: u64 = 27;
    /// Of plain text. Only the last is shorter.
    pub const SEGMENT_BYTES: u64 = 64 << 10;
    pub const TAG_BYTES: u64 = 16;

    pub fn key(&self) -> KeyId {
        self.key.id
    }

    pub fn header(&self) -> Vec<u8> {
        [&MAGIC[..], &self.key.id.0, &self.salt].concat()
    }

    pub fn seal(&self, number: u32, is_last: bool, segment: &[u8]) -> Vec<u8> {
        let payload = Payload { msg: segment, aad: self.name.as_bytes() };
        self.key.cipher.encrypt(&self.nonce(number, is_last), payload).expect("a segment is small")
    }

    pub fn open(&self, number: u32, is_last: bool, sealed: &[u8]) -> Result<Vec<u8>, KeyError> {
        let payload = Payload { msg: sealed, aad: self.name.as_bytes() };
        self.key.cipher.decrypt(&self.nonce(number, is_last), payload).map_err(|_| KeyError::Forged)
    }

    fn nonce(&self, number: u32, is_last: bool) -> XNonce {
        let mut nonce = [u8::from(is_last); 24];
        nonce[..19].copy_from_slice(&self.salt);
        nonce[19..23].copy_from_slice(&number.to_be_bytes());
        nonce.into()
    }
}
