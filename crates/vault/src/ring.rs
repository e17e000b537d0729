//! The key file: a key on each line, the newest first.

use std::{
    fmt,
    fs::{self, File, OpenOptions},
    io::{self, Read, Write},
    os::unix::fs::OpenOptionsExt,
    path::Path,
    sync::Arc,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use minicbor::{Decode, Encode};
use sha2::{Digest, Sha256};

use crate::KeyError;

const MAX_FILE_BYTES: u64 = 64 << 10;

/// The start of a key's hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
#[cbor(transparent)]
pub struct KeyId(#[cbor(n(0), with = "minicbor::bytes")] pub(crate) [u8; 4]);

impl fmt::Display for KeyId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:08x}", u32::from_be_bytes(self.0))
    }
}

pub(crate) struct Key {
    pub id: KeyId,
    pub cipher: XChaCha20Poly1305,
}

impl Key {
    fn new(bytes: [u8; 32]) -> Self {
        let hash = Sha256::new().chain_update("waypost key id").chain_update(bytes).finalize();
        Self { id: KeyId(std::array::from_fn(|index| hash[index])), cipher: XChaCha20Poly1305::new(&bytes.into()) }
    }
}

#[derive(Clone, Default)]
pub struct KeyRing(Vec<Arc<Key>>);

fn failed(path: &Path, cause: impl fmt::Display) -> KeyError {
    KeyError::File { path: path.display().to_string(), cause: cause.to_string() }
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

impl KeyRing {
    pub fn read(path: &Path) -> Result<Self, KeyError> {
        let ring =
            Self::parse(&read_text(path).map_err(|error| failed(path, error))?).map_err(|cause| failed(path, cause))?;
        if ring.0.is_empty() { Err(failed(path, "it holds no key; add one with `waypost keys add`")) } else { Ok(ring) }
    }

    /// An error never quotes a line.
    pub fn parse(text: &str) -> Result<Self, String> {
        let lines = (1..).zip(text.lines().map(|line| line.split('#').next().unwrap_or_default().trim()));
        let key = |(number, line): (usize, &str)| {
            let bytes = BASE64_STANDARD.decode(line).ok().and_then(|bytes| bytes.try_into().ok());
            Ok(Arc::new(Key::new(bytes.ok_or_else(|| format!("line {number} is not 32 bytes in base64"))?)))
        };
        lines.filter(|(_, line)| !line.is_empty()).map(key).collect::<Result<_, _>>().map(Self)
    }

    /// Puts a new key at the top of the file, which it makes if there is none. A crash leaves the old file or the new.
    pub fn add_to(path: &Path) -> Result<KeyId, KeyError> {
        let old = match read_text(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            read => read.map_err(|error| failed(path, error))?,
        };
        Self::parse(&old).map_err(|cause| failed(path, cause))?;
        let bytes: [u8; 32] = rand::random();
        let id = Key::new(bytes).id;
        replace(path, &format!("{}  # {id}\n{old}", BASE64_STANDARD.encode(bytes)))
            .map_err(|error| failed(path, error))?;
        Ok(id)
    }

    pub fn ids(&self) -> impl Iterator<Item = KeyId> {
        self.0.iter().map(|key| key.id)
    }

    pub(crate) fn current(&self) -> Option<&Arc<Key>> {
        self.0.first()
    }

    pub(crate) fn find(&self, id: KeyId) -> Result<&Arc<Key>, KeyError> {
        let missing = if self.0.is_empty() { KeyError::NoKeyFile(id) } else { KeyError::Missing(id) };
        self.0.iter().find(|key| key.id == id).ok_or(missing)
    }
}

/// Replaces a file's text in one durable step. A file that was there keeps its owner and its mode, so its readers keep their access.
pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let draft = path.with_added_extension("new");
    let mut file = OpenOptions::new().write(true).create(true).truncate(true).mode(0o600).open(&draft)?;
    if let Ok(old) = fs::metadata(&path) {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(&file, Some(old.uid()), Some(old.gid()))?;
        file.set_permissions(old.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    fs::rename(&draft, &path)?;
    path.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_key_goes_first_and_a_bad_line_is_named_but_not_quoted() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("keys.txt");
        let added = [(); 2].map(|()| KeyRing::add_to(&path).unwrap());
        fs::write(&path, format!("\u{feff}# ours\r\n\r\n{}", read_text(&path).unwrap().replace('\n', "\r\n"))).unwrap();
        assert_eq!(Vec::from_iter(KeyRing::read(&path).unwrap().ids()), [added[1], added[0]]);

        fs::write(&path, "\nhunter2\n").unwrap();
        assert!(KeyRing::add_to(&path).unwrap_err().to_string().ends_with("line 2 is not 32 bytes in base64"));
        assert_eq!(read_text(&path).unwrap(), "\nhunter2\n");
    }
}
