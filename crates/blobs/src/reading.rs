//! Reads a range of a file, and decrypts it if it is sealed.

use std::ops::Range;

use bytes::{Bytes, BytesMut};
use futures_util::{
    StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
use object_store::{Error::Precondition, GetOptions, ObjectMeta, ObjectStoreExt};
use waypost_vault::{FileSeal, KeyError};

use crate::{BlobError, Blobs};

type Chunks = BoxStream<'static, Result<Bytes, BlobError>>;

const SEALED_SEGMENT_BYTES: u64 = FileSeal::SEGMENT_BYTES + FileSeal::TAG_BYTES;

fn sealed_length(length: u64) -> u64 {
    FileSeal::HEADER_BYTES + length + length.div_ceil(FileSeal::SEGMENT_BYTES) * FileSeal::TAG_BYTES
}

impl Blobs {
    /// Streams a range of a file. `length` is the file's length before sealing. `range` must lie within it, and not be
    /// empty.
    pub async fn read(&self, name: &str, length: u64, range: Range<u64>) -> Result<Chunks, BlobError> {
        match self.read_once(name, length, range.clone()).await {
            // A key rotation replaced the file between the two requests.
            Err(BlobError::Store(Precondition { .. })) => {}
            Err(error @ BlobError::Store(_)) => return Err(self.diagnose(error, name, length).await),
            // The cache has just dropped the file, or holds a copy from before a key rotation.
            Err(BlobError::Missing | BlobError::Key(_)) if self.remote.is_some() => self.forget(name),
            read => return read,
        }
        self.read_once(name, length, range).await
    }

    /// Reports a store's error as damage if the file has the wrong length. A store fails a range past the end of a
    /// truncated file as if the store itself were at fault.
    pub(crate) async fn diagnose(&self, error: BlobError, name: &str, length: u64) -> BlobError {
        let is_wrong = |found: ObjectMeta| ![length, sealed_length(length)].contains(&found.size);
        if matches!(error, BlobError::Store(_)) && self.store.head(&self.path(name)).await.is_ok_and(is_wrong) {
            return KeyError::Forged.into();
        }
        error
    }

    pub(crate) async fn fetch(&self, name: &str) -> Result<(), BlobError> {
        if let Some(remote) = &self.remote { remote.fetch(name).await } else { Ok(()) }
    }

    async fn read_once(&self, name: &str, length: u64, range: Range<u64>) -> Result<Chunks, BlobError> {
        self.fetch(name).await?;
        let (seal, if_match) = if self.vault.has_keys() { self.inspect(name, length).await? } else { (None, None) };
        let segments = range.start / FileSeal::SEGMENT_BYTES..range.end.div_ceil(FileSeal::SEGMENT_BYTES);
        let offset =
            |segment: u64| (FileSeal::HEADER_BYTES + segment * SEALED_SEGMENT_BYTES).min(sealed_length(length));
        let stored = if seal.is_some() { offset(segments.start)..offset(segments.end) } else { range.clone() };
        let options = GetOptions { if_match, range: Some(stored.into()), ..GetOptions::default() };
        let found = self.store.get_opts(&self.path(name), options).await?;
        if found.meta.size != if seal.is_some() { sealed_length(length) } else { length } {
            return Err(KeyError::Forged.into());
        }
        let chunks = found.into_stream().err_into().boxed();
        let Some(seal) = seal else { return Ok(chunks) };
        let opener = Opener { seal, chunks, sealed: BytesMut::new(), length, wanted: range };
        Ok(stream::try_unfold(opener, async |mut opener| Ok(opener.next().await?.map(|bytes| (bytes, opener)))).boxed())
    }

    /// The file's seal, if it has one, and its ETag. A plain file may start with any bytes, so it is recognised by its
    /// length.
    pub(crate) async fn inspect(
        &self,
        name: &str,
        length: u64,
    ) -> Result<(Option<FileSeal>, Option<String>), BlobError> {
        let options = GetOptions { range: Some((0..FileSeal::HEADER_BYTES).into()), ..GetOptions::default() };
        let start = self.store.get_opts(&self.path(name), options).await?;
        let version = start.meta.e_tag.clone();
        if start.meta.size == length {
            self.vault.admit_plain()?;
            return Ok((None, version));
        }
        Ok((Some(self.vault.open_file(name, &start.bytes().await?)?), version))
    }
}

struct Opener {
    seal: FileSeal,
    chunks: Chunks,
    /// Bytes received but not yet decrypted, from the start of a segment.
    sealed: BytesMut,
    length: u64,
    /// The part of the range that has not been returned yet.
    wanted: Range<u64>,
}

impl Opener {
    async fn next(&mut self) -> Result<Option<Bytes>, BlobError> {
        if self.wanted.is_empty() {
            return Ok(None);
        }
        let number = self.wanted.start / FileSeal::SEGMENT_BYTES;
        let start = number * FileSeal::SEGMENT_BYTES;
        let end = self.length.min(start + FileSeal::SEGMENT_BYTES);
        let sealed_bytes = (end - start + FileSeal::TAG_BYTES) as usize;
        while self.sealed.len() < sealed_bytes {
            self.sealed.extend_from_slice(&self.chunks.try_next().await?.ok_or(KeyError::Forged)?);
        }
        let plain =
            Bytes::from(self.seal.open(number as u32, end == self.length, &self.sealed.split_to(sealed_bytes))?);
        let from = std::mem::replace(&mut self.wanted.start, end);
        Ok(Some(plain.slice((from - start) as usize..(end.min(self.wanted.end) - start) as usize)))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use waypost_vault::{InUse, KeyRing, Vault};

    use super::*;
    use crate::BlobSettings;

    const SEGMENT: u64 = FileSeal::SEGMENT_BYTES;

    async fn read(blobs: &Blobs, length: u64, range: Range<u64>) -> Result<Vec<u8>, BlobError> {
        Ok(blobs.read("a/file", length, range).await?.try_collect::<Vec<_>>().await?.concat())
    }

    #[tokio::test]
    async fn any_range_reads_the_same_plain_sealed_and_sealed_again() {
        let [old, new] = ["A", "E"].map(|letter| format!("{}=\n", letter.repeat(43)));
        let settings = BlobSettings {
            s3_bucket: None,
            s3_endpoint: None,
            s3_region: String::new(),
            s3_access_key_id: None,
            s3_secret_access_key: None,
        };
        for length in [1, SEGMENT, SEGMENT + 1, 2 * SEGMENT + 9] {
            let (folder, vault) = (tempfile::tempdir().unwrap(), Arc::new(Vault::default()));
            let blobs = Blobs::open(&settings, folder.path(), 7, vault.clone()).unwrap();
            let (bytes, mut writer) = (Vec::from_iter((0..length).map(|at| (at % 251) as u8)), blobs.write("a/file"));
            writer.push(bytes.clone().into()).await.unwrap();
            writer.finish().await.unwrap();
            let (path, mut versions) = (folder.path().join("attachments/0000000000000007/a/file"), Vec::new());
            for keys in [String::new(), old.clone(), format!("{new}{old}")] {
                let ring = KeyRing::parse(&keys).unwrap();
                vault.set(ring.clone(), &InUse::any_of(&ring));
                blobs.reseal("a/file", length).await.unwrap();
                for range in [0..length, 0..1, length - 1..length, length / 3..length - length / 3] {
                    let expected = &bytes[range.start as usize..range.end as usize];
                    assert!(read(&blobs, length, range).await.unwrap() == expected);
                }
                versions.push(std::fs::read(&path).unwrap());
            }
            assert!(versions[0] == bytes && versions[1][4..8] != versions[2][4..8]);
            *versions[2].last_mut().unwrap() ^= 1;
            std::fs::write(&path, &versions[2]).unwrap();
            assert!(matches!(read(&blobs, length, 0..length).await, Err(BlobError::Key(KeyError::Forged))));
            std::fs::write(&path, "").unwrap();
            assert!(read(&blobs, length, 0..length).await.unwrap_err().is_loss());
            assert!(blobs.reseal("a/file", length).await.unwrap_err().is_loss());
            // A missing key is not a loss, since the right key file would open the file.
            std::fs::write(&path, &versions[1]).unwrap();
            let ring = KeyRing::parse(&new).unwrap();
            vault.set(ring.clone(), &InUse::any_of(&ring));
            assert!(!read(&blobs, length, 0..length).await.unwrap_err().is_loss());
        }
    }
}
