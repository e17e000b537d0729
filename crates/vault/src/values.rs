//! A sealed value is a mark, its key's id, a random nonce, and the ciphertext with its tag.

use chacha20poly1305::aead::{Aead, Payload};

use crate::{KeyError, KeyId, Vault};

/// No CBOR starts with it, so a plain value never does.
const MARK: u8 = 0xff;

impl Vault {
    /// `None` if values are kept plain. It opens only under the same `name`, so it can't be moved.
    pub fn seal(&self, name: &[u8], value: &[u8]) -> Option<Vec<u8>> {
        let key = self.0.read().current.clone()?;
        let nonce: [u8; 24] = rand::random();
        let sealed = key.cipher.encrypt(&nonce.into(), Payload { msg: value, aad: name });
        Some([&[MARK][..], &key.id.0, &nonce, &sealed.expect("a value is far below 256 GiB")].concat())
    }

    /// `None` if it was plain.
    pub fn open(&self, name: &[u8], stored: &[u8]) -> Result<Option<Vec<u8>>, KeyError> {
        let [MARK, rest @ ..] = stored else { return self.admit_plain().map(|()| None) };
        let (id, rest) = rest.split_first_chunk().ok_or(KeyError::Forged)?;
        let (nonce, sealed) = rest.split_first_chunk::<24>().ok_or(KeyError::Forged)?;
        let key = self.0.read().ring.find(KeyId(*id))?.clone();
        key.cipher.decrypt(&(*nonce).into(), Payload { msg: sealed, aad: name }).map(Some).map_err(|_| KeyError::Forged)
    }

    pub fn is_under_current_key(&self, stored: &[u8]) -> bool {
        self.current().is_none_or(|id| stored.strip_prefix(&[MARK]).is_some_and(|rest| rest.starts_with(&id.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{InUse, KeyRing};

    #[test]
    fn a_value_opens_only_whole_and_in_its_place() {
        let (vault, ring) = (Vault::default(), KeyRing::parse(&format!("{}=", "A".repeat(43))).unwrap());
        assert_eq!((vault.seal(b"here", b"text"), vault.open(b"here", b"text")), (None, Ok(None)));
        vault.set(ring.clone(), &InUse::settled(&ring));
        let sealed = vault.seal(b"here", b"text").unwrap();
        assert_eq!(vault.open(b"here", &sealed), Ok(Some(b"text".to_vec())));
        assert_ne!(vault.seal(b"here", b"text").unwrap(), sealed);
        assert_eq!(
            [vault.open(b"there", &sealed), vault.open(b"here", b"text")],
            [Err(KeyError::Forged), Err(KeyError::Forged)]
        );
        for at in 0..sealed.len() {
            let mut changed = sealed.clone();
            changed[at] ^= 1;
            assert!(vault.open(b"here", &changed).is_err() && vault.open(b"here", &sealed[..at]).is_err());
        }
    }
}
