//! A sealed file is a header and then segments, so that a range can be read without the rest.
//!
//! The segments are sealed with the STREAM construction. Each nonce holds the segment's number and whether it is the
//! last, so no segment can be moved, dropped or added.

use aead_stream::{NewStream, StreamBE32, StreamPrimitive};
use chacha20poly1305::{XChaCha20Poly1305, aead::Payload};

use crate::{KeyError, KeyId, Vault, ring::Key};

const MAGIC: &[u8; 4] = b"WPS1";

/// Seals or opens the segments of one file. They open only under the same name.
pub struct FileSeal {
    key: KeyId,
    stream: StreamBE32<XChaCha20Poly1305>,
    salt: [u8; 19],
    name: String,
}

impl Vault {
    /// `None` if files are kept plain.
    pub fn seal_file(&self, name: &str) -> Option<FileSeal> {
        Some(FileSeal::new(self.0.read().current.as_ref()?, rand::random(), name))
    }

    pub fn open_file(&self, name: &str, header: &[u8]) -> Result<FileSeal, KeyError> {
        let (id, salt) = header.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or(KeyError::Forged)?;
        let key = self.0.read().ring.find(KeyId(*id))?.clone();
        Ok(FileSeal::new(&key, salt.try_into().map_err(|_| KeyError::Forged)?, name))
    }
}

impl FileSeal {
    pub const HEADER_BYTES: u64 = 27;
    /// A segment's size before it is sealed. Only the last segment is shorter.
    pub const SEGMENT_BYTES: u64 = 64 << 10;
    pub const TAG_BYTES: u64 = 16;

    fn new(key: &Key, salt: [u8; 19], name: &str) -> Self {
        let stream = StreamBE32::from_aead(key.cipher.clone(), &salt.into());
        Self { key: key.id, stream, salt, name: name.to_owned() }
    }

    pub fn key(&self) -> KeyId {
        self.key
    }

    pub fn header(&self) -> Vec<u8> {
        [&MAGIC[..], &self.key.0, &self.salt].concat()
    }

    pub fn seal(&self, number: u32, is_last: bool, segment: &[u8]) -> Vec<u8> {
        let payload = Payload { msg: segment, aad: self.name.as_bytes() };
        self.stream.encrypt(number, is_last, payload).expect("a segment is small")
    }

    pub fn open(&self, number: u32, is_last: bool, sealed: &[u8]) -> Result<Vec<u8>, KeyError> {
        let payload = Payload { msg: sealed, aad: self.name.as_bytes() };
        self.stream.decrypt(number, is_last, payload).map_err(|_| KeyError::Forged)
    }
}

#[cfg(test)]
mod tests {
    use chacha20poly1305::aead::Aead;

    use super::*;
    use crate::KeyRing;

    #[test]
    fn a_segments_nonce_is_the_salt_its_number_and_whether_it_is_the_last() {
        let ring = KeyRing::parse(&format!("{}=", "A".repeat(43))).unwrap();
        let key = ring.current().unwrap();
        for is_last in [false, true] {
            let nonce: [u8; 24] = [&[7; 19][..], &[1, 2, 3, 4, is_last.into()]].concat().try_into().unwrap();
            let expected = key.cipher.encrypt(&nonce.into(), Payload { msg: b"text", aad: b"name" }).unwrap();
            assert_eq!(FileSeal::new(key, [7; 19], "name").seal(0x0102_0304, is_last, b"text"), expected);
        }
    }
}
