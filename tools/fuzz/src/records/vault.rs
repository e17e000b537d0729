//! Sealed values and files, and the key file.

use std::sync::LazyLock;

use waypost_vault::{FileSeal, InUse, KeyRing, Vault};

pub const KEY_FILE: &str = "# ours\nAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=  # new\r\n\n";
const NAME: &str = "here";
const PLAIN: &[u8] = b"text";

pub static VAULT: LazyLock<Vault> = LazyLock::new(|| {
    let (vault, ring) = (Vault::default(), KeyRing::parse(KEY_FILE).expect("it is a key file"));
    vault.set(ring.clone(), &InUse::settled(&ring));
    vault
});

/// Nothing opens but what was sealed.
pub fn value(stored: &[u8]) -> Option<()> {
    assert_eq!(VAULT.open(NAME.as_bytes(), stored).ok()?.as_deref(), Some(PLAIN));
    Some(())
}

pub fn values() -> Vec<Vec<u8>> {
    vec![VAULT.seal(NAME.as_bytes(), PLAIN).expect("there is a key")]
}

pub fn file(stored: &[u8]) -> Option<()> {
    let (header, segment) = stored.split_at(stored.len().min(FileSeal::HEADER_BYTES as usize));
    assert_eq!(VAULT.open_file(NAME, header).ok()?.open(0, true, segment).ok()?, PLAIN);
    Some(())
}

pub fn files() -> Vec<Vec<u8>> {
    let seal = VAULT.seal_file(NAME).expect("there is a key");
    vec![[seal.header(), seal.seal(0, true, PLAIN)].concat()]
}

pub fn key_file(text: &[u8]) -> Option<()> {
    KeyRing::parse(str::from_utf8(text).ok()?).ok()?.ids().next().map(drop)
}
